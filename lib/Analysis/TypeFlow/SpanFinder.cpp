#include "SpanFinder.h"
#include "TypeShapes.h"
#include "floatclean/Syntax/Macros.h"
#include "floatclean/Syntax/SourceText.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace floatclean::typeflow {

SpanFinder::SpanFinder(ASTContext &AST, Preprocessor &PP,
                       const ReadingOptions &Options,
                       std::vector<std::string> &Files)
    : AST(AST), Sources(AST.getSourceManager()), PP(PP), Options(Options),
      Files(Files) {}

unsigned SpanFinder::getFileIndex(FileID File) {
  auto [Known, IsNew] = Indices.try_emplace(File, 0);
  if (!IsNew || !isUserFile(File, Sources))
    return Known->second;
  StringRef Path = pathOf(File, Sources);
  if (isLibraryFile(File, Sources))
    return 0;
  if (is_contained(Options.OtherHeaders, Path)) {
    OtherHeaders.insert(File);
    return 0;
  }
  if (Path == Options.Header) {
    Header = File;
    return 0;
  }
  // A file that is included twice has two IDs and one index.
  Known->second = llvm::find(Files, Path) - Files.begin();
  if (Known->second == Files.size()) {
    Files.push_back(Path.str());
    Texts.push_back(Sources.getBufferData(File));
  }
  return Known->second;
}

Span SpanFinder::bytes(SourceLocation Where, unsigned Length) {
  if (Where.isInvalid())
    return {};
  auto [File, Offset] = Sources.getDecomposedLoc(Where);
  unsigned Index = getFileIndex(File);
  return Index ? Span{Index, Offset, Length} : Span{};
}

Span SpanFinder::bytes(CharSourceRange Range) {
  Span Found = bytes(Range.getBegin(), 0);
  if (Found)
    Found.Length = Sources.getFileOffset(Range.getEnd()) - Found.Offset;
  return Found;
}

StringRef SpanFinder::text(Span Where) const {
  assert(Where.File < Texts.size() && "the span is of this reading");
  return Texts[Where.File].substr(Where.Offset, Where.Length);
}

Span SpanFinder::place(SourceLocation Where) {
  return bytes(Sources.getFileLoc(Where), 0);
}

Span SpanFinder::range(SourceRange Tokens) {
  return bytes(findSpelling(
      Tokens, AST, [&](FileID File) { return getFileIndex(File) != 0; }));
}

Span SpanFinder::token(SourceLocation Where) {
  return bytes(findTokenSpelling(
      Where, AST, [&](FileID File) { return getFileIndex(File) != 0; }));
}

Span SpanFinder::soleToken(SourceRange Tokens) {
  Span First = token(Tokens.getBegin());
  return First == token(Tokens.getEnd()) ? First : Span{};
}

SmallVector<Span> SpanFinder::namesOf(SourceRange Tokens) {
  SmallVector<Span> Names;
  SmallVector<SourceLocation> Ends = expansionsEndingAt(Tokens.getEnd(), AST);
  for (SourceLocation Use : expansionsStartingAt(Tokens.getBegin(), AST))
    if (is_contained(Ends, Use))
      Names.push_back(token(Use));
  return Names;
}

Span SpanFinder::calleeName(const Expr &Call) {
  const auto *Plain = dyn_cast<CallExpr>(&Call);
  const auto *Name =
      Plain ? dyn_cast<DeclRefExpr>(Plain->getCallee()->IgnoreParenImpCasts())
            : nullptr;
  if (!Name)
    return {};
  return Name->hasQualifier() ? range(Name->getSourceRange())
                              : token(Name->getLocation());
}

Span SpanFinder::aliasUse(SourceLocation Where) {
  while (Sources.isMacroArgExpansion(Where))
    Where = Sources.getImmediateSpellingLoc(Where);
  bool IsAllOfMacro = expansionsStartingAt(Where, AST).size() > 1 &&
                      expansionsEndingAt(Where, AST).size() > 1;
  if (!IsAllOfMacro)
    return {};
  CharSourceRange Use = Sources.getImmediateExpansionRange(Where);
  SourceLocation Body = Sources.getSpellingLoc(Where);
  bool TakesArguments = Use.getBegin() != Use.getEnd();
  if (TakesArguments ||
      !(bytes(Body, 0) || Sources.isWrittenInCommandLineFile(Body)))
    return {};
  return token(Use.getBegin());
}

bool SpanFinder::mayBePasted(SourceLocation Where) const {
  return floatclean::mayBePasted(Where, PP);
}

bool SpanFinder::isFromEarlierRun(Span Token) const {
  StringRef Name = text(Token);
  if (Options.Header.empty() || !Name.contains_insensitive(Options.Name))
    return false;
  const MacroInfo *Macro = PP.getMacroInfo(PP.getIdentifierInfo(Name));
  if (!Macro)
    return Name == Options.Name;
  return pathOf(Sources.getFileID(Macro->getDefinitionLoc()), Sources) ==
         Options.Header;
}

bool SpanFinder::isInHeader(SourceLocation Where) {
  if (Where.isInvalid())
    return false;
  FileID File = Sources.getFileID(Sources.getExpansionLoc(Where));
  return getFileIndex(File) == 0 &&
         (File == Header || OtherHeaders.contains(File));
}

Span SpanFinder::macroDefinition(StringRef Name) {
  const MacroInfo *Macro = PP.getMacroInfo(PP.getIdentifierInfo(Name));
  return Macro
             ? range({Macro->getDefinitionLoc(), Macro->getDefinitionEndLoc()})
             : Span{};
}

bool SpanFinder::isKnownName(StringRef Name) const {
  const IdentifierInfo *Identifier = PP.getIdentifierInfo(Name);
  return Identifier->hasMacroDefinition() ||
         !AST.getTranslationUnitDecl()->lookup(Identifier).empty();
}

} // namespace floatclean::typeflow
