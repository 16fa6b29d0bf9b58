// What a check reports: plain data, with no syntax tree behind it.

#ifndef FLOATCLEAN_CORE_FINDING_H
#define FLOATCLEAN_CORE_FINDING_H

#include <compare>
#include <optional>
#include <string>
#include <vector>

namespace floatclean {

/// A span of source text. `File` is absolute, with symbolic links resolved.
/// Lines and byte columns count from 1; the end column is one past the span.
struct Place {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;
  unsigned EndLine = 0;
  unsigned EndColumn = 0;

  bool overlaps(const Place &Other) const;
  bool coversLine(unsigned Number) const {
    return Line <= Number && Number <= EndLine;
  }
  auto operator<=>(const Place &) const = default;
};

/// Replaces `Length` bytes at `Offset` of the file as it is on disk. The edits
/// of one fix neither overlap nor start at the same offset.
struct Edit {
  std::string File;
  unsigned Offset = 0;
  unsigned Length = 0;
  std::string Text;

  auto operator<=>(const Edit &) const = default;
};

/// Edits that are applied together or not at all.
struct Fix {
  std::vector<Edit> Edits;
  /// What applying it could change beyond float rounding; empty if it is safe.
  std::string Hazard;
  /// Expressions whose new text suits float alone. The fix is unsafe if some
  /// job compiles one of them as deliberate double.
  std::vector<Place> FloatOnly;

  bool isSafe() const { return Hazard.empty(); }
  bool operator==(const Fix &) const = default;
};

/// Sorts `Edits` and drops repeats. Returns false if two of them conflict.
bool tidyEdits(std::vector<Edit> &Edits);

enum class Severity { Note, Warning };

/// Whether nvcc spends FP64 instructions on a region under the job's flags.
enum class Fp64Cost { Folded, Emitted };

struct RelatedPlace {
  Place Where;
  std::string Message;

  auto operator<=>(const RelatedPlace &) const = default;
};

struct Finding {
  std::string Check;
  Severity Level = Severity::Warning;
  std::string Message;
  Place Where;
  /// The qualified name of the enclosing function, without template arguments.
  std::string Function;
  /// Set by the fp64-* checks alone.
  std::optional<Fp64Cost> Fp64;
  /// Set by the memory-* checks of global memory: the bytes that one access
  /// could move.
  unsigned WideBytes = 0;
  std::vector<RelatedPlace> Related;
  std::optional<Fix> Remedy;
  /// Set when the finding comes from a template that its unit never
  /// instantiates: where that template is. Any instantiation supersedes it.
  std::optional<Place> UninstantiatedTemplate;

  bool operator==(const Finding &) const = default;
};

} // namespace floatclean

#endif
