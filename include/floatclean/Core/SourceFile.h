#ifndef FLOATCLEAN_CORE_SOURCEFILE_H
#define FLOATCLEAN_CORE_SOURCEFILE_H

#include "floatclean/Core/Edit.h"
#include "floatclean/Core/Place.h"

namespace floatclean {

/// By its extension.
bool isOpenClFile(llvm::StringRef Path);

/// Bytes with an index of their lines, which are counted as Clang counts them.
/// Positions beyond the text are clamped to it.
class SourceFile {
public:
  explicit SourceFile(std::string Bytes, llvm::StringRef Path = "");

  llvm::StringRef text() const { return Bytes; }
  /// The text to lex. It differs only for OpenCL code in raw strings, whose
  /// brackets are blanked.
  llvm::StringRef code() const { return Unwrapped ? *Unwrapped : Bytes; }
  llvm::StringRef text(const Place &Where) const;
  /// As in FileStamp.
  uint64_t hash() const { return Hash; }
  unsigned lineCount() const { return LineStarts.size(); }
  /// Without its line end.
  llvm::StringRef line(unsigned Number) const;
  unsigned offsetOf(unsigned Line, unsigned Column = 1) const;
  unsigned lineOf(unsigned Offset) const;
  /// The span that `Change` replaces.
  Place placeOf(const Edit &Change) const;

private:
  std::string Bytes;
  std::optional<std::string> Unwrapped;
  uint64_t Hash;
  std::vector<unsigned> LineStarts;
};

} // namespace floatclean

#endif
