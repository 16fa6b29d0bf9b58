#include "floatclean/Core/SourceFile.h"
#include "floatclean/Support/RawTokens.h"
#include "floatclean/Support/Wording.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace floatclean {

bool isOpenClFile(StringRef Path) {
  return Path.ends_with(".cl") || Path.ends_with(".opencl") ||
         Path.ends_with(".ocl");
}

SourceFile::SourceFile(std::string Content, StringRef Path)
    : Bytes(std::move(Content)), Hash(xxh3_64bits(Bytes)), LineStarts{0} {
  if (isOpenClFile(Path))
    Unwrapped = unwrapRawStrings(Bytes);
  const char *Text = Bytes.c_str();
  for (size_t I = 0, Size = Bytes.size(); I < Size; ++I)
    if (Text[I] == '\n' || (Text[I] == '\r' && Text[I + 1] != '\n'))
      LineStarts.push_back(I + 1);
  findWideCharacters();
}

void SourceFile::findWideCharacters() {
  unsigned Mark = Bytes.size() - withoutByteOrderMark(Bytes).size();
  Wide = {{}, {Mark, {Mark, Mark ? Mark - 1 : 0, 0}}};
  const auto *Text = reinterpret_cast<const UTF8 *>(Bytes.data());
  for (unsigned At = Mark; At < Bytes.size(); ++At)
    if (Text[At] >= 0x80 &&
        isLegalUTF8Sequence(Text + At, Text + Bytes.size())) {
      unsigned Size = getNumBytesForUTF8(Text[At]);
      auto [CodePoints, Utf16, Same] = Wide.back().Surplus;
      Wide.push_back(
          {At + Size,
           {CodePoints + Size - 1, Utf16 + Size - (Size == 4 ? 2 : 1), Same}});
    }
}

Place SourceFile::inColumns(Place Where, ColumnUnit Unit) const {
  auto WidthBefore = [&](unsigned Offset) {
    auto After = partition_point(
        Wide, [&](const WideCharacter &Each) { return Each.End <= Offset; });
    return Offset - std::prev(After)->Surplus[to_underlying(Unit)];
  };
  auto Convert = [&](unsigned Line, unsigned &Column) {
    unsigned Start = offsetOf(Line);
    Column = 1 +
             WidthBefore(std::min<unsigned>(offsetOf(Line, Column),
                                            Start + line(Line).size())) -
             WidthBefore(Start);
  };
  Convert(Where.Line, Where.Column);
  Convert(Where.EndLine, Where.EndColumn);
  return Where;
}

StringRef SourceFile::text(const Place &Where) const {
  return text().slice(offsetOf(Where.Line, Where.Column),
                      offsetOf(Where.EndLine, Where.EndColumn));
}

StringRef SourceFile::line(unsigned Number) const {
  return text().slice(offsetOf(Number), offsetOf(Number + 1)).rtrim("\r\n");
}

unsigned SourceFile::offsetOf(unsigned Line, unsigned Column) const {
  if (Line == 0)
    return 0;
  if (Line > lineCount())
    return Bytes.size();
  return std::min<size_t>(LineStarts[Line - 1] + std::max(Column, 1U) - 1,
                          Bytes.size());
}

unsigned SourceFile::lineOf(unsigned Offset) const {
  return upper_bound(LineStarts, Offset) - LineStarts.begin();
}

Place SourceFile::placeOf(const Edit &Change) const {
  unsigned End = Change.Offset + Change.Length;
  unsigned Line = lineOf(Change.Offset);
  unsigned EndLine = lineOf(End);
  return {Change.File, Line, Change.Offset - offsetOf(Line) + 1, EndLine,
          End - offsetOf(EndLine) + 1};
}

} // namespace floatclean
