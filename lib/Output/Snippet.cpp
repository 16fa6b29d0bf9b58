#include "Snippet.h"
#include "floatclean/Output/Text.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/Wording.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace floatclean {
namespace {

constexpr unsigned GutterWidth = 5;
constexpr unsigned TabStop = 8;
constexpr size_t MaxLineBytes = 160;
constexpr unsigned MaxSpanLines = 4;
constexpr unsigned MaxFixLines = 12;

/// A line as a terminal shows it. A long one is cut down to the part around
/// the byte at `Focus`.
class ShownLine {
public:
  ShownLine(StringRef Line, size_t Focus) : Line(Line), End(Line.size()) {
    Begin = Line.size() - withoutByteOrderMark(Line).size();
    if (Line.size() <= MaxLineBytes)
      return;
    if (Focus > MaxLineBytes / 2) {
      Begin = characterStart(Focus - MaxLineBytes / 4);
      Ellipsis = "...";
    }
    End = characterStart(Begin + MaxLineBytes);
  }

  std::string text() const {
    return upTo(End) + (End < Line.size() ? "..." : "");
  }
  unsigned columnOf(size_t Byte) const {
    return widthOf(upTo(std::clamp(Byte, Begin, End)));
  }

private:
  static unsigned widthOf(StringRef Shown) {
    return sys::unicode::columnWidthUTF8(Shown);
  }

  size_t characterStart(size_t Byte) const {
    while (Byte < Line.size() && (Line[Byte] & 0xC0) == 0x80)
      ++Byte;
    return std::min(Byte, Line.size());
  }

  std::string upTo(size_t Byte) const {
    std::string Shown = Ellipsis.str();
    bool AfterTab = false;
    for (StringRef Part : split(Line.slice(Begin, Byte), '\t')) {
      if (std::exchange(AfterTab, true))
        Shown.append(TabStop - widthOf(Shown) % TabStop, ' ');
      Shown += printable(Part);
    }
    return Shown;
  }

  StringRef Line;
  StringRef Ellipsis;
  size_t Begin = 0;
  size_t End;
};

raw_ostream &gutter(raw_ostream &OS, unsigned Line = 0, char Bar = '|') {
  return OS << right_justify(Line ? std::to_string(Line) : "", GutterWidth)
            << ' ' << Bar << ' ';
}

void printGreen(raw_ostream &OS, StringRef Text, bool Bold = false) {
  OS.changeColor(raw_ostream::GREEN, Bold) << Text;
  OS.resetColor() << '\n';
}

/// The bytes from `Begin` to `End` with `Edits`, which lie there, applied.
std::string edited(StringRef Text, unsigned Begin, unsigned End,
                   ArrayRef<Edit> Edits) {
  // The file may have changed since the edits were made for it.
  return expectedToOptional(applyEdits(Text, Edits, Begin, End)).value_or("");
}

/// New text that is shown under the start of what it replaces.
struct Hint {
  unsigned Offset = 0;
  std::string Text;
};

/// Unset unless the edits lie within one line of `Where` and add none. The hint
/// takes in whole words, so that a suffix is shown with its number, and
/// for several edits the whole expression.
std::optional<Hint> hintFor(ArrayRef<Edit> Edits, const Place &Where,
                            const SourceFile &Source) {
  if (Edits.empty() || Where.Line != Where.EndLine ||
      any_of(Edits, [&](const Edit &Change) {
        return Change.File != Where.File ||
               Source.lineOf(Change.Offset) != Where.Line ||
               Source.lineOf(Change.Offset + Change.Length) != Where.Line;
      }))
    return std::nullopt;
  auto IsWordPart = [](char C) { return isAlnum(C) || C == '_' || C == '.'; };
  StringRef Text = Source.text();
  unsigned Begin = std::min<size_t>(Edits.front().Offset, Text.size());
  unsigned End = Edits.back().Offset + Edits.back().Length;
  // The sign of an exponent belongs to its number.
  auto IsExponentSign = [&](unsigned At) {
    return At >= 2 && (Text[At] == '-' || Text[At] == '+') &&
           toLower(Text[At - 1]) == 'e' &&
           (isDigit(Text[At - 2]) || Text[At - 2] == '.');
  };
  while (Begin > 0 &&
         (IsWordPart(Text[Begin - 1]) || IsExponentSign(Begin - 1)))
    --Begin;
  End += Text.substr(End).take_while(IsWordPart).size();
  if (Edits.size() > 1) {
    Begin = std::min(Begin, Source.offsetOf(Where.Line, Where.Column));
    End = std::max(End, Source.offsetOf(Where.Line, Where.EndColumn));
  }
  std::string New = edited(Text, Begin, End, Edits);
  if (New.empty() || StringRef(New).contains('\n'))
    return std::nullopt;
  return Hint{Begin, std::move(New)};
}

/// Prints each line that the edits touch as it would become.
void printFixedLines(raw_ostream &OS, ArrayRef<Edit> Edits,
                     const std::string &ShownFile, const Workspace &Sources) {
  StringRef LastFile = ShownFile;
  unsigned Printed = 0;
  while (!Edits.empty() && Printed < MaxFixLines) {
    const std::string &File = Edits.front().File;
    const SourceFile &Source = Sources.get(File);
    Place Lines = Source.placeOf(Edits.front());
    size_t Count = 1;
    for (; Count < Edits.size() && Edits[Count].File == File &&
           Source.lineOf(Edits[Count].Offset) <= Lines.EndLine;
         ++Count)
      Lines.EndLine = Source.placeOf(Edits[Count]).EndLine;
    if (std::exchange(LastFile, File) != File)
      gutter(OS, 0, '=') << "in " << printable(displayPath(File)) << ":\n";

    unsigned End =
        Source.offsetOf(Lines.EndLine) + Source.line(Lines.EndLine).size();
    SourceFile New(edited(Source.text(), Source.offsetOf(Lines.Line), End,
                          Edits.take_front(Count)));
    for (unsigned I = 1; I <= New.lineCount(); ++I, ++Printed)
      printGreen(gutter(OS, I == 1 ? Lines.Line : 0, '+'),
                 ShownLine(New.line(I), I == 1 ? Lines.Column : 0).text());
    Edits = Edits.drop_front(Count);
  }
  if (!Edits.empty())
    gutter(OS, 0, '=') << "and " << counted(Edits.size(), "more edit") << '\n';
}

} // namespace

void printSnippet(raw_ostream &OS, const Place &Where, const Fix *TheFix,
                  const Workspace &Sources) {
  const SourceFile &Source = Sources.get(Where.File);
  if (Where.Line == 0 || Where.Line > Source.lineCount())
    return;
  std::vector<Edit> Edits = TheFix ? TheFix->Edits : std::vector<Edit>();
  sort(Edits);
  std::optional<Hint> Replacement = hintFor(Edits, Where, Source);

  unsigned LastLine =
      std::clamp(Where.EndLine, Where.Line, Where.Line + MaxSpanLines - 1);
  for (unsigned Number = Where.Line; Number <= LastLine; ++Number) {
    StringRef Line = Source.line(Number);
    bool IsFirst = Number == Where.Line;
    size_t Begin = IsFirst ? std::max(Where.Column, 1U) - 1
                           : Line.size() - Line.ltrim().size();
    size_t End = Number == Where.EndLine ? std::max(Where.EndColumn, 1U) - 1
                                         : Line.size();
    ShownLine Shown(Line, Begin);
    gutter(OS, Number) << Shown.text() << '\n';

    unsigned Column = Shown.columnOf(Begin);
    std::string Marks(std::max(Shown.columnOf(End), Column + 1) - Column, '~');
    if (IsFirst)
      Marks.front() = '^';
    printGreen(gutter(OS).indent(Column), Marks, /*Bold=*/true);
    if (Replacement)
      printGreen(gutter(OS).indent(Shown.columnOf(Replacement->Offset -
                                                  Source.offsetOf(Number))),
                 ShownLine(Replacement->Text, 0).text());
  }
  if (!Replacement)
    printFixedLines(OS, Edits, Where.File, Sources);
}

} // namespace floatclean
