#include "Brackets.h"

using namespace llvm;

namespace floatclean::tune {

static int depthChange(const RawToken &Token) {
  using namespace clang::tok;
  return int(is_contained({l_paren, l_square, l_brace}, Token.Kind)) -
         int(is_contained({r_paren, r_square, r_brace}, Token.Kind));
}

TokenRange bracketed(TokenRange Tokens) {
  int Depth = 0;
  for (auto [Index, Token] : enumerate(Tokens)) {
    Depth += depthChange(Token);
    if (Depth <= 0)
      return Tokens.take_front(Index == 0 ? 0 : Index + 1);
  }
  return {};
}

std::vector<TokenRange> splitArguments(TokenRange Parenthesised) {
  std::vector<TokenRange> Arguments;
  int Depth = 0;
  size_t Start = 1;
  for (auto [Index, Token] : enumerate(Parenthesised)) {
    Depth += depthChange(Token);
    if (Depth == 0 || (Depth == 1 && Token.Kind == clang::tok::comma)) {
      Arguments.push_back(Parenthesised.slice(Start, Index - Start));
      Start = Index + 1;
    }
  }
  return Arguments;
}

std::vector<RawToken> outsideBrackets(TokenRange Tokens) {
  std::vector<RawToken> Outside;
  int Depth = 0;
  for (const RawToken &Token : Tokens) {
    int Change = depthChange(Token);
    Depth += Change;
    if (Depth == 0 && Change == 0)
      Outside.push_back(Token);
  }
  return Outside;
}

} // namespace floatclean::tune
