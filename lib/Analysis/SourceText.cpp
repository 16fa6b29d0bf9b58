#include "floatclean/Analysis/SourceText.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace floatclean {
namespace {

std::string pathOf(FileID File, const SourceManager &Sources) {
  OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
  return Entry ? Sources.getFileManager().getCanonicalName(*Entry).str() : "";
}

CharSourceRange exactRange(SourceRange Tokens, const ASTContext &AST) {
  return Lexer::makeFileCharRange(CharSourceRange::getTokenRange(Tokens),
                                  AST.getSourceManager(), AST.getLangOpts());
}

/// The innermost macro use, written in a file, that `Token` is part of.
CharSourceRange enclosingUse(SourceLocation Token, const ASTContext &AST) {
  const SourceManager &Sources = AST.getSourceManager();
  SourceRange Use(Token);
  while (Use.getBegin().isMacroID()) {
    if (CharSourceRange Exact = exactRange(Use, AST); Exact.isValid())
      return Exact;
    SourceLocation Begin = Use.getBegin();
    Use = Sources.isMacroArgExpansion(Begin)
              ? SourceRange(Sources.getImmediateSpellingLoc(Begin))
              : Sources.getImmediateExpansionRange(Begin).getAsRange();
  }
  return exactRange(Use, AST);
}

} // namespace

Place placeOf(SourceRange Tokens, const ASTContext &AST) {
  if (Tokens.isInvalid())
    return {};
  const SourceManager &Sources = AST.getSourceManager();
  CharSourceRange Range = exactRange(Tokens, AST);
  if (Range.isInvalid()) {
    Range = enclosingUse(Tokens.getBegin(), AST);
    CharSourceRange Last = enclosingUse(Tokens.getEnd(), AST);
    if (Range.isInvalid())
      return {};
    if (Last.isValid() &&
        Sources.isWrittenInSameFile(Range.getBegin(), Last.getBegin()))
      Range = CharSourceRange::getCharRange(
          std::min(Range.getBegin(), Last.getBegin()),
          std::max(Range.getEnd(), Last.getEnd()));
  }
  auto [File, Begin] = Sources.getDecomposedLoc(Range.getBegin());
  unsigned End = Sources.getFileOffset(Range.getEnd());
  return {pathOf(File, Sources), Sources.getLineNumber(File, Begin),
          Sources.getColumnNumber(File, Begin),
          Sources.getLineNumber(File, End), Sources.getColumnNumber(File, End)};
}

std::optional<TextSpan> spanOf(SourceRange Tokens, const ASTContext &AST) {
  const SourceManager &Sources = AST.getSourceManager();
  if (Tokens.isInvalid())
    return std::nullopt;
  CharSourceRange Range = exactRange(Tokens, AST);
  if (Range.isInvalid() || Sources.isInSystemHeader(Range.getBegin()))
    return std::nullopt;
  auto [File, Offset] = Sources.getDecomposedLoc(Range.getBegin());
  std::string Path = pathOf(File, Sources);
  if (Path.empty())
    return std::nullopt;
  return TextSpan{std::move(Path), Offset,
                  Lexer::getSourceText(Range, Sources, AST.getLangOpts())};
}

} // namespace floatclean
