#include "floatclean/Support/RawTokens.h"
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

static bool isRawString(const RawToken &Token) {
  return clang::tok::isStringLiteral(Token.Kind) &&
         Token.Text.split('"').first.ends_with("R");
}

std::optional<std::string> unwrapRawStrings(StringRef Text) {
  if (!Text.contains("R\""))
    return std::nullopt;
  std::string Result = Text.str();
  auto Blank = [&](size_t Begin, size_t End) {
    for (size_t Index = Begin; Index < End; ++Index)
      if (!isSpace(Result[Index]))
        Result[Index] = ' ';
  };
  bool HasRawString = false;
  for (const RawLine &Line : lexLines(Text))
    for (const RawToken &Token : Line.Tokens)
      if (isRawString(Token)) {
        HasRawString = true;
        Blank(Token.Offset, Token.Offset + Token.Text.find('(') + 1);
        Blank(Token.Offset + Token.Text.rfind(')'), Token.end());
      } else if (Line.directive().empty()) {
        Blank(Token.Offset, Token.end());
      }
  return HasRawString ? std::optional(std::move(Result)) : std::nullopt;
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

static const clang::LangOptions &cxxLanguage() {
  static const clang::LangOptions Options = [] {
    clang::LangOptions Cxx;
    Cxx.CPlusPlus = Cxx.CPlusPlus11 = Cxx.CPlusPlus14 = true;
    Cxx.LineComment = Cxx.RawStringLiterals = Cxx.HexFloats = true;
    return Cxx;
  }();
  return Options;
}

struct RawLexer::State {
  explicit State(StringRef Text)
      : Text(Text), Terminated(Text),
        Lexer({}, cxxLanguage(), Terminated.data(), Terminated.data(),
              Terminated.data() + Terminated.size()) {}

  RawToken convert(const clang::Token &Lexed) {
    unsigned Offset = Lexer.getCurrentBufferOffset() - Lexed.getLength();
    return {Text.substr(Offset, Lexed.getLength()), Offset, Lexed.getKind(),
            Lexed.isAtStartOfLine()};
  }

  StringRef Text;
  /// Clang's lexer needs a null byte after the text.
  std::string Terminated;
  clang::Lexer Lexer;
};

RawLexer::RawLexer(StringRef Text, bool KeepComments)
    : Self(std::make_unique<State>(Text)) {
  Self->Lexer.SetCommentRetentionState(KeepComments);
}

RawLexer::~RawLexer() = default;

std::optional<RawToken> RawLexer::next() {
  clang::Token Next;
  Self->Lexer.LexFromRawLexer(Next);
  if (Next.is(clang::tok::eof))
    return std::nullopt;
  return Self->convert(Next);
}

std::optional<RawToken> RawLexer::nextHeaderName() {
  clang::Token Next;
  Self->Lexer.LexIncludeFilename(Next);
  if (!Next.isOneOf(clang::tok::header_name, clang::tok::string_literal) ||
      Next.isAtStartOfLine())
    return std::nullopt;
  return Self->convert(Next);
}

std::vector<RawToken> lexTokens(StringRef Text) {
  std::vector<RawToken> Tokens;
  RawLexer Lexer(Text);
  while (std::optional<RawToken> Token = Lexer.next())
    Tokens.push_back(*Token);
  return Tokens;
}

std::vector<RawLine> lexLines(StringRef Text) {
  std::vector<RawLine> Lines;
  std::vector<StringRef> CommentsAbove;
  bool InLine = false;
  RawLexer Lexer(Text, /*KeepComments=*/true);
  while (std::optional<RawToken> Token = Lexer.next()) {
    InLine &= !Token->StartsLine;
    if (Token->Kind == clang::tok::comment) {
      (InLine ? Lines.back().Comments : CommentsAbove).push_back(Token->Text);
    } else {
      if (!std::exchange(InLine, true))
        Lines.emplace_back().Comments = std::exchange(CommentsAbove, {});
      Lines.back().Tokens.push_back(*Token);
    }
    if (InLine && Lines.back().End <= Token->end())
      Lines.back().End =
          std::min(Text.find('\n', Token->end()), Text.size() - 1) + 1;
  }
  return Lines;
}

} // namespace floatclean
