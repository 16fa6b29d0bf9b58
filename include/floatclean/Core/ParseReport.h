// How a parse went, and which files it depends on. Reports are cached, so they
// do not depend on the selected paths.

#ifndef FLOATCLEAN_CORE_PARSEREPORT_H
#define FLOATCLEAN_CORE_PARSEREPORT_H

#include "floatclean/Core/Place.h"
#include "llvm/ADT/ArrayRef.h"
#include <cstdint>
#include <map>
#include <vector>

namespace floatclean {

/// Ordered from best to worst.
enum class ParseStatus { Complete, Partial, Failed };

/// Why a unit did not parse completely, and what the user can do about it.
struct ParseProblem {
  /// `File` is empty when the problem has no place in the source.
  Place Where;
  std::string Cause;
  std::string Help;
  /// The user's lines that instantiate the template it is in, innermost first.
  std::vector<Place> Via;
  /// For a header that was not found, its name as spelt.
  std::string Header;
  /// What to mend, such as a framework that is not installed. Problems that
  /// share it are told together. Empty if `Cause` says it all.
  std::string Subject;
};

struct FileStamp {
  /// Absolute, with symbolic links resolved.
  std::string File;
  /// llvm::xxh3_64bits of the bytes that were read.
  uint64_t Hash = 0;
  bool IsSystem = false;
  /// The `fileVersion` from before it was read, or 0. A system header that
  /// still has it is not hashed again.
  uint64_t Version = 0;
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
  /// `Problems` holds only the first few.
  unsigned ErrorCount = 0;
  /// For a partial parse: whether its errors are all in host code, where they
  /// can have cost no launch and no instantiation of device code.
  bool HasOnlyHostErrors = false;
  /// The user's kernels that were not compiled as such, sorted by place.
  std::vector<ParseProblem> SkippedKernels;
  /// The first error of each line that has any, by file and line.
  std::map<std::pair<std::string, unsigned>, std::string> ErrorsByLine;

  bool isComplete() const { return Status == ParseStatus::Complete; }
  /// Enough for the checks. What rewrites host code needs `isComplete`.
  bool coversDeviceCode() const { return isComplete() || HasOnlyHostErrors; }
  bool hasFailed() const { return Status == ParseStatus::Failed; }
};

/// The kernels that each parse skipped that read their file, sorted by place.
std::vector<ParseProblem>
kernelsSkippedByAll(llvm::ArrayRef<const ParseReport *> Parses);

} // namespace floatclean

#endif
