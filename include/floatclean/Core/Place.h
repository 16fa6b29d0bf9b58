#ifndef FLOATCLEAN_CORE_PLACE_H
#define FLOATCLEAN_CORE_PLACE_H

#include <compare>
#include <string>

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

} // namespace floatclean

#endif
