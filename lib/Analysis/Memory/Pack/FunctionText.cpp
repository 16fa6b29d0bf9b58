#include "FunctionText.h"
#include "floatclean/Support/RawTokens.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace floatclean::pack {

FileID fileOf(const FunctionDecl &Function) {
  const SourceManager &Sources = Function.getASTContext().getSourceManager();
  return Sources.getFileID(
      Sources.getFileLoc(Function.getBody()->getBeginLoc()));
}

StringRef functionText(const FunctionDecl &Function) {
  const SourceManager &Sources = Function.getASTContext().getSourceManager();
  auto OffsetOf = [&](SourceLocation Where) {
    return Sources.getFileOffset(Sources.getFileLoc(Where));
  };
  return Sources.getBufferData(fileOf(Function))
      .slice(OffsetOf(Function.getLocation()),
             OffsetOf(Function.getBody()->getEndLoc()));
}

bool mayHaveInactiveCode(StringRef Text) {
  StringRef Previous;
  for (const RawLine &Line : lexLines(Text)) {
    if (Line.depthChange() > 0)
      return true;
    for (const RawToken &Token : Line.Tokens) {
      if (Previous == "if" && Token.Text == "constexpr")
        return true;
      Previous = Token.Text;
    }
  }
  return false;
}

bool hasDirective(StringRef Text) {
  // Most texts need no lexing.
  return Text.contains('#') &&
         llvm::any_of(lexLines(Text), [](const RawLine &Line) {
           return !Line.directive().empty() && Line.directive() != "pragma";
         });
}

void addWords(StringRef Text, llvm::StringSet<> &Words) {
  for (const RawToken &Token : lexTokens(Text))
    if (Token.isWord())
      Words.insert(Token.Text);
}

StringRef lineBefore(StringRef Source, unsigned Offset) {
  size_t Break = Source.rfind('\n', Offset);
  return Source.slice(Break == StringRef::npos ? 0 : Break + 1, Offset);
}

StringRef lineAfter(StringRef Source, unsigned Offset) {
  return Source.slice(Offset, Source.find_first_of("\r\n", Offset));
}

/// Extends `Span`, which starts at the name of an attribute, to the `#` of its
/// `#pragma`. Unset if something else stands before the name on its line.
static std::optional<TextSpan> extendToPragma(TextSpan Span) {
  StringRef Leading = lineBefore(Span.FileText, Span.Offset).ltrim();
  if (!Leading.empty() && !Leading.starts_with("#"))
    return std::nullopt;
  unsigned End = Span.end();
  Span.Offset -= Leading.size();
  Span.Text = Span.FileText.slice(Span.Offset, End);
  return Span;
}

std::optional<TextSpan> statementSpan(const Stmt &Statement,
                                      const ASTContext &AST) {
  const SourceManager &Sources = AST.getSourceManager();
  SourceRange Tokens = Statement.getSourceRange();
  const auto *Marked = dyn_cast<AttributedStmt>(&Statement);
  if (Marked)
    Tokens.setBegin(
        Sources.getExpansionLoc(Marked->getAttrs().front()->getLocation()));
  else if (Tokens.getBegin().isMacroID() &&
           Sources.isMacroArgExpansion(Tokens.getBegin()))
    return std::nullopt;
  // Clang's range has the semicolon only for a declaration.
  if (std::optional<Token> Next =
          Lexer::findNextToken(Tokens.getEnd(), Sources, AST.getLangOpts());
      Next && Next->is(tok::semi) && !isa<DeclStmt>(Statement))
    Tokens.setEnd(Next->getLocation());
  std::optional<TextSpan> Span = spanOf(Tokens, AST);
  if (!Span || !(Span->Text.ends_with(";") || Span->Text.ends_with("}")))
    return std::nullopt;
  return Marked ? extendToPragma(std::move(*Span)) : Span;
}

} // namespace floatclean::pack
