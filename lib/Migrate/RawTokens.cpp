#include "RawTokens.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace floatclean {

bool RawToken::isFloatingLiteral() const {
  StringRef Digits = Text.ltrim('.');
  if (Digits.empty() || !isDigit(Digits.front()))
    return false;
  return Text.find_first_of(Text.starts_with_insensitive("0x")
                                ? "pP"
                                : ".eE") != StringRef::npos;
}

StringRef RawLine::directive() const {
  return Tokens.size() > 1 && Tokens[0].Text == "#" ? Tokens[1].Text : "";
}

int RawLine::depthChange() const {
  if (directive().starts_with("if"))
    return 1;
  return directive() == "endif" ? -1 : 0;
}

bool RawLine::mentions(StringRef Token) const {
  return any_of(Tokens, [&](const RawToken &T) { return T.Text == Token; });
}

std::vector<RawLine> lexLines(StringRef Text) {
  clang::LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.LineComment = Language.RawStringLiterals = Language.HexFloats = true;
  clang::Lexer Lexer({}, Language, Text.begin(), Text.begin(), Text.end());
  Lexer.SetCommentRetentionState(true);

  std::vector<RawLine> Lines;
  std::vector<StringRef> CommentsAbove;
  bool InLine = false;
  clang::Token Next;
  for (Lexer.LexFromRawLexer(Next); Next.isNot(clang::tok::eof);
       Lexer.LexFromRawLexer(Next)) {
    unsigned End = Lexer.getCurrentBufferOffset();
    RawToken Token{Text.slice(End - Next.getLength(), End),
                   End - Next.getLength()};
    InLine &= !Next.isAtStartOfLine();
    if (Next.is(clang::tok::comment)) {
      (InLine ? Lines.back().Comments : CommentsAbove).push_back(Token.Text);
    } else {
      if (!std::exchange(InLine, true))
        Lines.emplace_back().Comments = std::exchange(CommentsAbove, {});
      Lines.back().Tokens.push_back(Token);
    }
    if (InLine && Lines.back().End <= End)
      Lines.back().End = std::min(Text.find('\n', End), Text.size() - 1) + 1;
  }
  return Lines;
}

} // namespace floatclean
