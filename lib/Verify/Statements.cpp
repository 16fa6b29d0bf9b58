#include "Statements.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace floatclean::verify {

/// In lines. It bounds the search when brackets do not balance.
static constexpr unsigned LongestStatement = 200;

static ArrayRef<RawToken> tokensOn(unsigned Line, const SourceFile &Source,
                                   ArrayRef<RawToken> All) {
  auto FirstFrom = [&](unsigned Number) {
    unsigned Offset = Source.offsetOf(Number);
    return partition_point(
        All, [&](const RawToken &Token) { return Token.Offset < Offset; });
  };
  return {FirstFrom(Line), FirstFrom(Line + 1)};
}

/// Whether a body without braces may follow, as a statement of its own.
static bool startsControl(ArrayRef<RawToken> Line) {
  Line = Line.drop_while([](const RawToken &T) { return T.Text == "}"; });
  return !Line.empty() &&
         is_contained({"if", "else", "for", "while", "case", "default"},
                      Line.front().Text);
}

/// As `CHECK(x)`, which may stand for a statement without a semicolon.
static bool isMacroCall(ArrayRef<RawToken> Line) {
  return Line.size() > 2 && Line[0].isWord() &&
         none_of(Line[0].Text, isLower) && Line[1].Text == "(" &&
         Line.back().Text == ")";
}

static int openedParentheses(ArrayRef<RawToken> Line) {
  int Opened = 0;
  for (const RawToken &Token : Line)
    if (Token.Text == "(")
      ++Opened;
    else if (Token.Text == ")")
      --Opened;
  return Opened;
}

static bool endsStatement(ArrayRef<RawToken> Line, bool IsControl,
                          bool InParentheses) {
  if (Line.empty())
    return false;
  StringRef Last = Line.back().Text;
  // An initialiser goes on. Any other brace opens a block or a lambda, whose
  // statements have lines of their own.
  if (Last == "{")
    return Line.size() == 1 || Line.drop_back().back().Text != "=";
  if (Last == "else")
    return true;
  return !InParentheses && (Last == ";" || Last == "}" ||
                            (IsControl && (Last == ")" || Last == ":")));
}

unsigned StatementFinder::lastLine(const SourceLine &First) {
  const SourceFile &Source = Sources.get(First.File);
  auto [Entry, IsNew] = TokensByFile.try_emplace(First.File);
  std::vector<RawToken> &Tokens = Entry->second;
  if (IsNew)
    Tokens = lexTokens(Source.code());

  ArrayRef<RawToken> Start = tokensOn(First.Line, Source, Tokens);
  if (isMacroCall(Start) && openedParentheses(Start) <= 0)
    return First.Line;
  bool IsControl = startsControl(Start);
  int Depth = 0;
  unsigned Last = First.Line;
  for (; Last < Source.lineCount() && Last - First.Line < LongestStatement;
       ++Last) {
    ArrayRef<RawToken> Line = tokensOn(Last, Source, Tokens);
    Depth += openedParentheses(Line);
    if (endsStatement(Line, IsControl, /*InParentheses=*/Depth > 0))
      break;
  }
  return Last;
}

} // namespace floatclean::verify
