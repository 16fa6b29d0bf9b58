#include "LeadingIncludes.h"
#include "floatclean/Support/RawTokens.h"

using namespace llvm;

namespace floatclean {

std::vector<LeadingInclude> findLeadingIncludes(StringRef Source) {
  std::vector<LeadingInclude> Found;
  RawLexer Lexer(Source);
  std::optional<RawToken> Next = Lexer.next();
  while (Next && Next->Text == "#") {
    Next = Lexer.next();
    if (!Next || Next->Text != "include")
      break;
    std::optional<RawToken> Name = Lexer.nextHeaderName();
    Next = Lexer.next();
    if (!Name || !Next || !Next->StartsLine)
      break;
    Found.push_back({Name->Text, Next->Offset});
  }
  return Found;
}

} // namespace floatclean
