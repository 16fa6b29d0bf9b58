#include "LayerContents.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace floatclean {

LayerContents LayerWatcher::contents() const {
  LayerContents Result{.ChangedMacros = macrosChangedSince(0),
                       .HasCode = PP.getTokenCount() > 1,
                       .Counter = PP.getCounterValue()};
  Result.Identifiers.reserve(PP.getIdentifierTable().size());
  for (const auto &Identifier : PP.getIdentifierTable())
    Result.Identifiers.push_back(llvm::xxh3_64bits(Identifier.getKey()));
  llvm::sort(Result.Identifiers);
  llvm::append_range(Result.HeaderNames,
                     llvm::map_range(HeaderNames.keys(), [](StringRef Name) {
                       return Name.str();
                     }));
  llvm::sort(Result.HeaderNames);
  return Result;
}

bool LayerWatcher::canBeStored() const {
  return !AsksForIncluder && llvm::none_of(Pushed, [](const auto &Macro) {
    return Macro.second > 0;
  });
}

bool LayerWatcher::canBeReadAhead() const {
  if (AtDirectives.empty() || UserIncludesNext)
    return false;
  Progress Halfway = AtDirectives[AtDirectives.size() / 2];
  return Halfway.Tokens == AtDirectives.back().Tokens &&
         macrosChangedSince(Halfway.Changes).empty();
}

std::vector<uint64_t>
LayerWatcher::macrosChangedSince(size_t FirstChange) const {
  std::vector<uint64_t> Changed;
  llvm::DenseSet<const IdentifierInfo *> Seen;
  for (auto [Name, Old] : llvm::drop_begin(Changes, FirstChange)) {
    if (!Seen.insert(Name).second)
      continue;
    const MacroInfo *New = PP.getMacroInfo(Name);
    if (Old && New ? !Old->isIdenticalTo(*New, PP, /*Syntactically=*/true)
                   : Old != New)
      Changed.push_back(llvm::xxh3_64bits(Name->getName()));
  }
  llvm::sort(Changed);
  return Changed;
}

void LayerWatcher::noteProgress(SourceLocation Where) {
  if (PP.getSourceManager().isWrittenInMainFile(Where))
    AtDirectives.push_back({PP.getTokenCount(), Changes.size()});
}

void LayerWatcher::noteChange(const Token &Name, const MacroInfo *Old) {
  // A plan of the includes has the predefined macros and the flags too.
  if (PP.getSourceManager().getFileID(Name.getLocation()) !=
      PP.getPredefinesFileID())
    Changes.emplace_back(Name.getIdentifierInfo(), Old);
}

void LayerWatcher::InclusionDirective(SourceLocation Where,
                                      const Token &Directive, StringRef Name,
                                      bool, CharSourceRange,
                                      OptionalFileEntryRef, StringRef,
                                      StringRef, const Module *, bool,
                                      SrcMgr::CharacteristicKind) {
  HeaderNames.insert(Name);
  noteProgress(Where);
  UserIncludesNext |= Directive.getIdentifierInfo()->isStr("include_next") &&
                      !PP.getSourceManager().isInSystemHeader(Where);
}

void LayerWatcher::HasInclude(SourceLocation, StringRef Name, bool,
                              OptionalFileEntryRef,
                              SrcMgr::CharacteristicKind) {
  HeaderNames.insert(Name);
}

void LayerWatcher::If(SourceLocation Where, SourceRange, ConditionValueKind) {
  noteProgress(Where);
}

void LayerWatcher::PragmaDirective(SourceLocation Where, PragmaIntroducerKind) {
  // For `_Pragma` too, a lexer stands at the start of the pragma's words.
  const auto *Words = static_cast<const Lexer *>(PP.getCurrentLexer());
  // Clang itself pushes some of its predefined macros.
  if (!Words ||
      PP.getSourceManager().getFileID(Where) == PP.getPredefinesFileID())
    return;
  StringRef Rest = Words->getBuffer().substr(Words->getBufferLocation() -
                                             Words->getBuffer().data());
  auto [Verb, Operand] =
      Rest.take_until([](char C) { return C == '\n'; }).split('"');
  StringRef Macro = Operand.split('"').first;
  if (Verb.contains("push_macro"))
    ++Pushed[Macro];
  else if (Verb.contains("pop_macro") && Pushed.lookup(Macro))
    --Pushed[Macro];
}

void LayerWatcher::MacroExpands(const Token &Name, const MacroDefinition &Macro,
                                SourceRange, const MacroArgs *) {
  AsksForIncluder |= Macro.getMacroInfo()->isBuiltinMacro() &&
                     llvm::is_contained({"__BASE_FILE__", "__INCLUDE_LEVEL__"},
                                        Name.getIdentifierInfo()->getName());
}

void LayerWatcher::MacroDefined(const Token &Name, const MacroDirective *New) {
  const MacroDirective *Old = New->getPrevious();
  noteChange(Name, Old && Old->isDefined() ? Old->getMacroInfo() : nullptr);
}

void LayerWatcher::MacroUndefined(const Token &Name, const MacroDefinition &Old,
                                  const MacroDirective *) {
  noteChange(Name, Old.getMacroInfo());
}

} // namespace floatclean
