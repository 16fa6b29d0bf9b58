#include "Spelling.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace floatclean::typeflow {

Spelling::Spelling(ASTContext &AST, Preprocessor &PP,
                   const ReadingOptions &Options,
                   std::vector<std::string> &Files)
    : AST(AST), Sources(AST.getSourceManager()), Language(AST.getLangOpts()),
      Macros(PP), Options(Options), Files(Files) {}

unsigned Spelling::fileIndex(FileID File) {
  auto [Known, IsNew] = Indices.try_emplace(File, 0);
  if (!IsNew)
    return Known->second;
  OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
  if (!Entry || Sources.isInSystemHeader(Sources.getLocForStartOfFile(File)))
    return 0;
  StringRef Path = Sources.getFileManager().getCanonicalName(*Entry);
  if (Path == Options.Header) {
    Header = File;
    return 0;
  }
  Known->second = llvm::find(Files, Path) - Files.begin();
  if (Known->second == Files.size()) {
    Files.push_back(Path.str());
    Texts.push_back(Sources.getBufferData(File));
  }
  return Known->second;
}

Span Spelling::bytes(SourceLocation Where, unsigned Length) {
  if (Where.isInvalid())
    return {};
  auto [File, Offset] = Sources.getDecomposedLoc(Where);
  unsigned Index = fileIndex(File);
  return Index ? Span{Index, Offset, Length} : Span{};
}

StringRef Spelling::text(Span Where) const {
  return Texts[Where.File].substr(Where.Offset, Where.Length);
}

Span Spelling::place(SourceLocation Where) {
  return bytes(Sources.getFileLoc(Where), 0);
}

Span Spelling::token(SourceLocation Where) {
  while (Where.isValid()) {
    SourceLocation Spelled = Sources.getSpellingLoc(Where);
    if (Span Found = bytes(Spelled, 0)) {
      Found.Length = Lexer::MeasureTokenLength(Spelled, Sources, Language);
      return Found;
    }
    if (Where.isFileID())
      break;
    Where = Sources.isMacroArgExpansion(Where)
                ? Sources.getImmediateSpellingLoc(Where)
                : Sources.getImmediateExpansionRange(Where).getBegin();
  }
  return {};
}

Span Spelling::soleToken(SourceRange Tokens) {
  Span First = token(Tokens.getBegin());
  return First == token(Tokens.getEnd()) ? First : Span{};
}

/// `Where`, then each macro use or parameter whose expansion it starts or ends.
SmallVector<SourceLocation> Spelling::outerLocations(SourceLocation Where,
                                                     bool AtStart) const {
  SmallVector<SourceLocation> Chain{Where};
  while (Where.isMacroID()) {
    unsigned Length = Lexer::MeasureTokenLength(Sources.getSpellingLoc(Where),
                                                Sources, Language);
    SourceLocation Outer;
    if (AtStart ? !Sources.isAtStartOfImmediateMacroExpansion(Where, &Outer)
                : !Sources.isAtEndOfImmediateMacroExpansion(
                      Where.getLocWithOffset(Length), &Outer))
      break;
    Chain.push_back(Where = Outer);
  }
  return Chain;
}

SmallVector<Span> Spelling::namesOf(SourceRange Tokens) {
  SmallVector<Span> Names;
  SmallVector<SourceLocation> Ends = outerLocations(Tokens.getEnd(), false);
  for (SourceLocation Use : outerLocations(Tokens.getBegin(), true))
    if (is_contained(Ends, Use))
      Names.push_back(token(Use));
  return Names;
}

Span Spelling::range(SourceRange Tokens) {
  if (Tokens.isInvalid())
    return {};
  SourceLocation Begin = Tokens.getBegin(), End = Tokens.getEnd();
  // Both ends in one use of an argument: the text is at the macro's call.
  if (Sources.isMacroArgExpansion(Begin) && Sources.isMacroArgExpansion(End) &&
      Sources.getImmediateExpansionRange(Begin).getBegin() ==
          Sources.getImmediateExpansionRange(End).getBegin())
    return range({Sources.getImmediateSpellingLoc(Begin),
                  Sources.getImmediateSpellingLoc(End)});

  SmallVector<SourceLocation> Begins = outerLocations(Begin, true);
  SmallVector<SourceLocation> Ends = outerLocations(End, false);
  for (SourceLocation First : llvm::reverse(Begins))
    for (SourceLocation Last : llvm::reverse(Ends)) {
      if (Sources.getFileID(First) != Sources.getFileID(Last))
        continue;
      if (Sources.isMacroArgExpansion(First))
        return range({First, Last});
      Span From = bytes(Sources.getSpellingLoc(First), 0);
      Span To = token(Last);
      if (!From || From.File != To.File || To.Offset < From.Offset)
        continue;
      From.Length = To.end() - From.Offset;
      return From;
    }
  return {};
}

Span Spelling::aliasUse(SourceLocation Where) {
  while (Sources.isMacroArgExpansion(Where))
    Where = Sources.getImmediateSpellingLoc(Where);
  if (Where.isFileID() || outerLocations(Where, true).size() < 2 ||
      outerLocations(Where, false).size() < 2)
    return {};
  CharSourceRange Use = Sources.getImmediateExpansionRange(Where);
  SourceLocation Body = Sources.getSpellingLoc(Where);
  if (Use.getBegin() != Use.getEnd() ||
      !(bytes(Body, 0) || Sources.isWrittenInCommandLineFile(Body)))
    return {};
  return token(Use.getBegin());
}

bool Spelling::mayBePasted(SourceLocation Where) const {
  for (; Sources.isMacroArgExpansion(Where);
       Where = Sources.getImmediateSpellingLoc(Where)) {
    SourceLocation Parameter =
        Sources.getImmediateExpansionRange(Where).getBegin();
    StringRef Name = Lexer::getImmediateMacroName(Parameter, Sources, Language);
    const MacroInfo *Macro =
        Macros
            .getMacroDefinitionAtLoc(Macros.getIdentifierInfo(Name),
                                     Sources.getExpansionLoc(Where))
            .getMacroInfo();
    if (!Macro)
      continue;
    SmallString<32> Buffer;
    const IdentifierInfo *Used = Macros.getIdentifierInfo(Lexer::getSpelling(
        Sources.getSpellingLoc(Parameter), Buffer, Sources, Language));
    ArrayRef<Token> Body = Macro->tokens();
    for (size_t I = 1; I + 1 < Body.size(); ++I)
      if (Body[I].is(tok::hashhash) && Body[I - 1].isNot(tok::comma) &&
          (Body[I - 1].getIdentifierInfo() == Used ||
           Body[I + 1].getIdentifierInfo() == Used))
        return true;
  }
  return false;
}

bool Spelling::isSettled(Span Token) const {
  StringRef Name = text(Token);
  if (Options.Header.empty() || !Name.contains_insensitive(Options.Name))
    return false;
  const MacroInfo *Macro = Macros.getMacroInfo(Macros.getIdentifierInfo(Name));
  if (!Macro)
    return Name == Options.Name;
  OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(
      Sources.getFileID(Macro->getDefinitionLoc()));
  return Entry &&
         Sources.getFileManager().getCanonicalName(*Entry) == Options.Header;
}

bool Spelling::isKnownName(StringRef Name) const {
  const IdentifierInfo *Identifier = Macros.getIdentifierInfo(Name);
  return Identifier->hasMacroDefinition() ||
         !AST.getTranslationUnitDecl()->lookup(Identifier).empty();
}

bool Spelling::isInHeader(SourceLocation Where) {
  if (Where.isInvalid())
    return false;
  FileID File = Sources.getFileID(Sources.getExpansionLoc(Where));
  return !fileIndex(File) && File == Header;
}

} // namespace floatclean::typeflow
