#include "floatclean/Syntax/SourceText.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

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
                  Lexer::getSourceText(Range, Sources, AST.getLangOpts()),
                  Sources.getBufferData(File)};
}

std::optional<TextSpan> spanInMacroBody(SourceRange Tokens,
                                        const ASTContext &AST) {
  const SourceManager &Sources = AST.getSourceManager();
  SourceLocation Begin = Tokens.getBegin(), End = Tokens.getEnd();
  // Step outwards until both ends come from one expansion and are less than all
  // of it.
  while (Begin.isMacroID() && End.isMacroID()) {
    bool Starts = Sources.isAtStartOfImmediateMacroExpansion(Begin);
    bool Ends = Sources.isAtEndOfImmediateMacroExpansion(
        End.getLocWithOffset(static_cast<int>(Lexer::MeasureTokenLength(
            Sources.getSpellingLoc(End), Sources, AST.getLangOpts()))));
    bool Together = Sources.getImmediateExpansionRange(Begin).getBegin() ==
                    Sources.getImmediateExpansionRange(End).getBegin();
    if (Together && Sources.isMacroArgExpansion(Begin)) {
      Begin = Sources.getImmediateSpellingLoc(Begin);
      End = Sources.getImmediateSpellingLoc(End);
    } else if (Together && !(Starts && Ends)) {
      return spanOf(
          {Sources.getSpellingLoc(Begin), Sources.getSpellingLoc(End)}, AST);
    } else if (Starts && (Together || !Ends || End < Begin)) {
      Begin = Sources.getImmediateExpansionRange(Begin).getBegin();
      if (Together)
        End = Sources.getImmediateExpansionRange(End).getEnd();
    } else if (Ends) {
      End = Sources.getImmediateExpansionRange(End).getEnd();
    } else {
      break;
    }
  }
  return std::nullopt;
}

SmallVector<Edit, 2> castTo(StringRef Type, const TextSpan &Span) {
  StringRef Before = Span.before(), Outside = Before.drop_back().rtrim();
  // Parentheses that only group can become the cast's own.
  bool OnlyGroups = Before.ends_with("(") && Span.after().starts_with(")") &&
                    !Outside.empty() &&
                    StringRef("=+-*/<?:,(").contains(Outside.back()) &&
                    !Outside.ends_with("*/");
  if (OnlyGroups)
    return {{Span.File, Span.Offset - 1, 0, Type.str()}};
  if (llvm::all_of(Span.Text, [](char C) {
        return C == '.' || isAsciiIdentifierContinue(C);
      }))
    return {Span.replaceWith((Type + "(" + Span.Text + ")").str())};
  bool Touches = !Before.empty() && isAsciiIdentifierContinue(Before.back());
  return {Span.insertBefore(((Touches ? " " : "") + Type + "(").str()),
          Span.insertAfter(")")};
}

std::string quote(SourceRange Tokens, const ASTContext &AST) {
  constexpr size_t Longest = 40;
  std::optional<TextSpan> Span = spanOf(Tokens, AST);
  if (!Span)
    Span = spanInMacroBody(Tokens, AST);
  StringRef Text =
      Span ? Span->Text
           : Lexer::getSourceText(enclosingUse(Tokens.getBegin(), AST),
                                  AST.getSourceManager(), AST.getLangOpts());
  StringRef Shown = Text.take_front(Longest).take_until(
      [](char C) { return C == '\n' || C == '\r' || !llvm::isASCII(C); });
  return ("'" + Shown.rtrim() + (Shown.size() < Text.size() ? "...'" : "'"))
      .str();
}

} // namespace floatclean
