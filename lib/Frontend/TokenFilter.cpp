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
  TokenFilter(Preprocessor &PP, ProblemLog &Log, std::vector<ParsedWord> &Words,
              const DoubleOperands &Narrowed)
      : PP(PP), Log(Log), Words(Words) {
    for (auto [First, Last] : Narrowed) {
      ++CastsBefore[First];
      ++CastsEndedBy[Last];
    }
  }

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
    if (!CastsEndedBy.empty())
      addCasts(Next);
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

  /// Puts `(float)(` before `Next`, and `)` after it, where that is asked for.
  void addCasts(Token &Next) {
    auto Take = [&](auto &Counts) {
      unsigned Count = Counts.lookup(Next.getLocation());
      Counts.erase(Next.getLocation());
      return Count;
    };
    llvm::SmallVector<Token> Tokens;
    auto Add = [&](tok::TokenKind Kind) {
      Token &New = Tokens.emplace_back();
      New.startToken();
      New.setKind(Kind);
      New.setLocation(Next.getLocation());
      if (Kind == tok::kw_float)
        New.setIdentifierInfo(PP.getIdentifierInfo("float"));
    };
    for (unsigned Count = Take(CastsBefore); Count > 0; --Count)
      for (auto Kind :
           {tok::l_paren, tok::kw_float, tok::r_paren, tok::l_paren})
        Add(Kind);
    Tokens.push_back(Next);
    for (unsigned Count = Take(CastsEndedBy); Count > 0; --Count)
      Add(tok::r_paren);
    for (const Token &Later : llvm::reverse(llvm::drop_begin(Tokens)))
      PP.EnterToken(Later, /*IsReinject=*/true);
    Next = Tokens.front();
  }

  void insertCommaBefore(Token &Next) {
    PP.EnterToken(Next, /*IsReinject=*/true);
    Next.setKind(tok::comma);
  }

  Preprocessor &PP;
  ProblemLog &Log;
  std::vector<ParsedWord> &Words;
  llvm::DenseMap<SourceLocation, unsigned> CastsBefore, CastsEndedBy;
  unsigned RunLength = 0;
  bool InAssembly = false;
  bool AfterParenthesis = false;
  /// Between `<<<` and `>>>`, how many brackets are open.
  std::optional<int> LaunchDepth;
  bool StartsLaunchArgument = false;
};

} // namespace

void filterTokens(Preprocessor &PP, ProblemLog &Log,
                  std::vector<ParsedWord> &Words,
                  const DoubleOperands &Narrowed) {
  PP.setTokenWatcher(TokenFilter(PP, Log, Words, Narrowed));
}

} // namespace floatclean
