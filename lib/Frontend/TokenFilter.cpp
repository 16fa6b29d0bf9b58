#include "TokenFilter.h"
#include "HostErrors.h"
#include "Invocation.h"
#include "ProblemLog.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace floatclean {
namespace {

class TokenFilter {
public:
  TokenFilter(Preprocessor &PP, ProblemLog &Log, std::vector<ParsedWord> &Words)
      : PP(PP), Log(Log), Words(Words) {}

  void operator()(const Token &Seen) {
    // This is the parser's own copy, and Clang offers no other way to it.
    auto &Next = const_cast<Token &>(Seen);
    if (Next.isOneOf(tok::comma, tok::semi, tok::l_brace, tok::r_brace))
      RunLength = 0;
    else if (++RunLength > MaxExpressionTokens)
      stopAt(Next);

    if (!Next.isAnnotation() &&
        (Next.getIdentifierInfo() || Next.is(tok::lesslessless)))
      Words.push_back({Next.getIdentifierInfo(), Next.getLocation()});

    InAssembly = Next.is(tok::kw_asm) || (InAssembly && Next.isNot(tok::semi));
    if (InAssembly && AfterParenthesis && Next.is(tok::string_literal))
      insertCommaBefore(Next);
    AfterParenthesis = Next.is(tok::r_paren);
    followLaunch(Next);
  }

private:
  void stopAt(Token &Next) {
    if (!Log.hasFailed())
      Log.failForLongExpression(Next.getLocation());
    Next.setKind(tok::eof);
  }

  /// Clang takes no braces for the grid or the block, as in `k<<<n, {8, 8}>>>`.
  void followLaunch(Token &Next) {
    if (StartsLaunchArgument && Next.is(tok::l_brace)) {
      PP.EnterToken(Next, /*IsReinject=*/true);
      Next.setKind(tok::identifier);
      Next.setIdentifierInfo(PP.getIdentifierInfo("dim3"));
      LaunchDepth = 1;
    } else if (Next.is(tok::lesslessless)) {
      LaunchDepth = 0;
    } else if (Next.isOneOf(tok::greatergreatergreater, tok::semi)) {
      LaunchDepth.reset();
    } else if (LaunchDepth) {
      *LaunchDepth += Next.isOneOf(tok::l_paren, tok::l_brace);
      *LaunchDepth -= Next.isOneOf(tok::r_paren, tok::r_brace);
    }
    StartsLaunchArgument =
        LaunchDepth == 0 && Next.isOneOf(tok::lesslessless, tok::comma);
  }

  void insertCommaBefore(Token &Next) {
    PP.EnterToken(Next, /*IsReinject=*/true);
    Next.setKind(tok::comma);
  }

  Preprocessor &PP;
  ProblemLog &Log;
  std::vector<ParsedWord> &Words;
  unsigned RunLength = 0;
  bool InAssembly = false;
  bool AfterParenthesis = false;
  /// Between `<<<` and `>>>`, how many brackets are open.
  std::optional<int> LaunchDepth;
  bool StartsLaunchArgument = false;
};

} // namespace

void filterTokens(Preprocessor &PP, ProblemLog &Log,
                  std::vector<ParsedWord> &Words) {
  PP.setTokenWatcher(TokenFilter(PP, Log, Words));
}

} // namespace floatclean
