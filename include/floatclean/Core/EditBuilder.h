// Collects the edits of a rewrite in any order, and joins those that meet. On
// `f(1.0/x)`, for instance:
//
//   wrap("1.0/x", "T(", ")");  wrap("1.0", "(", ")");  replace("1.0", "1")
//
// gives `f(T((1)/x))`, through edits of which no two conflict.

#ifndef FLOATCLEAN_CORE_EDITBUILDER_H
#define FLOATCLEAN_CORE_EDITBUILDER_H

#include "floatclean/Core/Edit.h"
#include <map>

namespace floatclean {

/// Some bytes of a file.
struct FileRange {
  std::string File;
  unsigned Offset = 0;
  unsigned Length = 0;

  unsigned end() const { return Offset + Length; }
  auto operator<=>(const FileRange &) const = default;
};

/// Several readers of one text may ask for the same thing, so of two requests
/// of one kind for one range, the first stands.
class EditBuilder {
public:
  void replace(FileRange Range, std::string Text);

  /// Puts text around `Range`, and so around all that happens inside it. Of two
  /// wraps of one range, that with the higher `Layer` goes outside.
  void wrap(FileRange Range, std::string Before, std::string After,
            unsigned Layer = 0);

  /// Sorted. They conflict only if two replacements overlap, or if a wrap
  /// starts or ends inside one.
  std::vector<Edit> edits() const;

private:
  std::map<FileRange, std::string> Replacements;
  std::map<std::pair<FileRange, unsigned>, std::pair<std::string, std::string>>
      Wraps;
};

} // namespace floatclean

#endif
