#include "LeadingIncludes.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace floatclean {

std::vector<LeadingInclude> findLeadingIncludes(StringRef Source) {
  LangOptions Lang;
  Lang.LineComment = true;
  Lexer Tokens(SourceLocation(), Lang, Source.begin(), Source.begin(),
               Source.end());
  Token Next;
  auto Advance = [&] {
    Tokens.LexFromRawLexer(Next);
    return Tokens.getCurrentBufferOffset() - Next.getLength();
  };

  std::vector<LeadingInclude> Found;
  Advance();
  while (Next.is(tok::hash)) {
    Advance();
    if (Next.isNot(tok::raw_identifier) || Next.getRawIdentifier() != "include")
      break;
    Tokens.LexIncludeFilename(Next);
    if (!Next.isOneOf(tok::header_name, tok::string_literal) ||
        Next.isAtStartOfLine())
      break;
    StringRef Spelling(Next.getLiteralData(), Next.getLength());
    unsigned End = Advance();
    if (!Next.isAtStartOfLine())
      break;
    Found.push_back({Spelling, End});
  }
  return Found;
}

} // namespace floatclean
