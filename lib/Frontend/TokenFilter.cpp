#include "TokenFilter.h"
#include "Invocation.h"
#include "ProblemLog.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace floatclean {
namespace {

class TokenFilter {
public:
  TokenFilter(Preprocessor &PP, ProblemLog &Log) : PP(PP), Log(Log) {}

  void operator()(const Token &Seen) {
    // This is the parser's own copy, and Clang offers no other way to it.
    auto &Next = const_cast<Token &>(Seen);
    if (Next.isOneOf(tok::comma, tok::semi, tok::l_brace, tok::r_brace))
      RunLength = 0;
    else if (++RunLength > MaxExpressionTokens)
      stopAt(Next);

    InAssembly = Next.is(tok::kw_asm) || (InAssembly && Next.isNot(tok::semi));
    if (InAssembly && AfterParenthesis && Next.is(tok::string_literal))
      insertCommaBefore(Next);
    AfterParenthesis = Next.is(tok::r_paren);
  }

private:
  void stopAt(Token &Next) {
    if (!Log.hasFailed())
      Log.failForLongExpression(Next.getLocation());
    Next.setKind(tok::eof);
  }

  void insertCommaBefore(Token &Next) {
    PP.EnterToken(Next, /*IsReinject=*/true);
    Next.setKind(tok::comma);
  }

  Preprocessor &PP;
  ProblemLog &Log;
  unsigned RunLength = 0;
  bool InAssembly = false;
  bool AfterParenthesis = false;
};

} // namespace

void filterTokens(Preprocessor &PP, ProblemLog &Log) {
  PP.setTokenWatcher(TokenFilter(PP, Log));
}

} // namespace floatclean
