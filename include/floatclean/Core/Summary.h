// What one compile job yields. Summaries cross process boundaries and are
// cached, so they hold plain data and do not depend on the selected paths.

#ifndef FLOATCLEAN_CORE_SUMMARY_H
#define FLOATCLEAN_CORE_SUMMARY_H

#include "floatclean/Core/Finding.h"
#include <cstdint>

namespace floatclean {

/// Ordered from best to worst.
enum class ParseStatus { Complete, Partial, Failed };

/// Why a unit did not parse completely, and what the user can do about it.
struct ParseProblem {
  /// `File` is empty when the problem has no place in the source.
  Place Where;
  std::string Cause;
  std::string Cure;
  /// The user's lines that instantiate the template it is in, innermost first.
  std::vector<Place> Via;
};

struct FileStamp {
  /// Absolute, with symbolic links resolved.
  std::string File;
  /// llvm::xxh3_64bits of the bytes on disk.
  uint64_t Hash = 0;
  bool IsSystem = false;
};

/// A path that exists, and where its symbolic links lead.
struct FoundPath {
  std::string Path;
  std::string RealPath;
};

struct ParseReport {
  ParseStatus Status = ParseStatus::Complete;
  std::vector<ParseProblem> Problems;
  /// Every file whose content can have affected the result.
  std::vector<FileStamp> FilesRead;
  /// Paths that were looked for in vain: creating one may change the result.
  std::vector<std::string> FilesAbsent;
  /// Whether the user's code tests `__CUDA_ARCH__` or its kin by value, so
  /// that another architecture may see other code.
  bool DependsOnArchitecture = false;
  /// Paths that were found but are not in `FilesRead` under that name.
  std::vector<FoundPath> PathsFound;
};

/// FP64 in device code that no check reports.
struct SilentRegion {
  enum class Kind {
    /// The user asked for double.
    Deliberate,
    /// A library function uses FP64 on float input, as `sinf` does.
    Library
  };
  Kind Why = Kind::Deliberate;
  Place Where;
  /// For a library region, the function's name.
  std::string Detail;

  auto operator<=>(const SilentRegion &) const = default;
};

/// What the checks learn from one syntax tree.
struct CheckFacts {
  std::vector<Finding> Findings;
  std::vector<SilentRegion> SilentRegions;
  /// Device function templates that have an instantiation here.
  std::vector<Place> InstantiatedTemplates;
};

struct Summary {
  ParseReport Parse;
  CheckFacts Facts;
};

} // namespace floatclean

#endif
