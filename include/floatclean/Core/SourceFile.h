#ifndef FLOATCLEAN_CORE_SOURCEFILE_H
#define FLOATCLEAN_CORE_SOURCEFILE_H

#include "floatclean/Core/Edit.h"
#include "floatclean/Core/Place.h"

namespace floatclean {

/// By its extension.
bool isOpenClFile(llvm::StringRef Path);

/// What code hosts and editors count columns in.
enum class ColumnUnit { CodePoints, Utf16, Bytes };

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
  /// `Where` with its columns in another unit. A byte that is not UTF-8 is one
  /// character. A byte order mark is no code point, since code hosts hide it.
  Place inColumns(Place Where, ColumnUnit Unit) const;
  /// The span that `Change` replaces.
  Place placeOf(const Edit &Change) const;

private:
  /// A character of several bytes.
  struct WideCharacter {
    unsigned End = 0;
    /// By `ColumnUnit`: how many more bytes than columns there are up to `End`.
    std::array<unsigned, 3> Surplus{};
  };

  void findWideCharacters();

  std::string Bytes;
  std::optional<std::string> Unwrapped;
  uint64_t Hash;
  std::vector<unsigned> LineStarts;
  std::vector<WideCharacter> Wide;
};

} // namespace floatclean

#endif
