// The text of the user's files, read once so that a run sees one version.

#ifndef FLOATCLEAN_CORE_SOURCEFILES_H
#define FLOATCLEAN_CORE_SOURCEFILES_H

#include "floatclean/Core/Finding.h"
#include "llvm/ADT/StringRef.h"
#include <map>

namespace floatclean {

/// Bytes with an index of their lines, which are counted as Clang counts them.
/// Positions beyond the text are clamped to it.
class SourceFile {
public:
  explicit SourceFile(std::string Bytes);

  llvm::StringRef text() const { return Bytes; }
  llvm::StringRef text(const Place &Where) const;
  unsigned lineCount() const { return LineStarts.size(); }
  /// Without its line end.
  llvm::StringRef line(unsigned Number) const;
  unsigned offsetOf(unsigned Line, unsigned Column = 1) const;
  unsigned lineOf(unsigned Offset) const;
  /// The span that `Change` replaces.
  Place placeOf(const Edit &Change) const;

private:
  std::string Bytes;
  std::vector<unsigned> LineStarts;
};

class SourceFiles {
public:
  /// A file that cannot be read is empty.
  const SourceFile &get(const std::string &File);
  /// Stands in for the file on disk from now on.
  void set(const std::string &File, std::string Bytes);

private:
  std::map<std::string, SourceFile> Files;
};

} // namespace floatclean

#endif
