#include "LeadingIncludes.h"
#include "floatclean/Support/RawTokens.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace floatclean {

LeadingIncludes findLeadingIncludes(StringRef Source) {
  const Regex AboutNamespace(
      "^(using namespace|namespace [[:alnum:]_]+ =)( ::| [[:alnum:]_]+)+ $");
  LeadingIncludes Found;
  std::string Statements;
  RawLexer Lexer(Source);
  std::optional<RawToken> Next = Lexer.next();
  while (Next) {
    if (Next->Text != "#") {
      std::string Words;
      for (;
           Next && (Next->isWord() || Next->Text == "::" || Next->Text == "=");
           Next = Lexer.next())
        Words += Next->Text.str() + ' ';
      if (!Next || Next->Text != ";" || !AboutNamespace.match(Words))
        break;
      Statements += Words + ";\n";
      Next = Lexer.next();
      continue;
    }
    if (!Next->StartsLine && Found.Count + Statements.size() > 0)
      break;
    Next = Lexer.next();
    if (!Next || Next->Text != "include")
      break;
    std::optional<RawToken> Name = Lexer.nextHeaderName();
    Next = Lexer.next();
    if (!Name || !Next || !Next->StartsLine)
      break;
    Found.Text +=
        std::exchange(Statements, "") + "#include " + Name->Text.str() + '\n';
    ++Found.Count;
    Found.End = Next->Offset;
  }
  return Found;
}

} // namespace floatclean
