#include "IncludePlan.h"
#include "RecordingFileSystem.h"
#include "floatclean/Support/Paths.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace floatclean {
namespace {

/// A longer plan would cost more than its later steps can save.
constexpr size_t MostSteps = 4096;

class Planner : public PPCallbacks {
public:
  Planner(Preprocessor &PP, IncludePlan &Plan)
      : PP(PP), Sources(PP.getSourceManager()), Plan(Plan) {}

  void run() {
    PP.EnterMainSourceFile();
    Token Next;
    for (PP.Lex(Next); Next.isNot(tok::eof); PP.Lex(Next)) {
      endPlanOfFile();
      if (Open.size() == 1)
        break;
      skipRestOfFile();
    }
    if (!HasSeenCode)
      Plan.StepsBeforeCode = stepCount();
  }

  bool FileNotFound(StringRef) override { return true; }

  void InclusionDirective(SourceLocation, const Token &Directive,
                          StringRef Name, bool, CharSourceRange,
                          OptionalFileEntryRef File, StringRef, StringRef,
                          const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    bool IsLibrary = File && SrcMgr::isSystem(Kind);
    if (IsLibrary && !Sources.isFileOverridden(*File))
      Sources.overrideFileContents(*File, llvm::MemoryBuffer::getMemBuffer(""));
    if (!File || !Directive.getIdentifierInfo()->isStr("include") ||
        Plan.Steps.size() == MostSteps ||
        (IsLibrary ? Name : File->getName()).find_first_of("\"<>\\\r\n") !=
            StringRef::npos)
      endPlanOfFile();
    if (!isPlanning())
      return;
    IncludePlan::Step New{
        .Name = Name.str(), .Parent = Open.back().Step, .End = stepCount() + 1};
    // A link finds its own includes beside itself, so only its folder is
    // resolved.
    if (!IsLibrary) {
      auto [Known, IsNew] = Paths.try_emplace(File->getName());
      if (IsNew)
        Known->second = {joinPath(realPath(File->getDir().getName()),
                                  llvm::sys::path::filename(File->getName())),
                         realPath(File->getName())};
      std::tie(New.Name, New.File) = Known->second;
    }
    Plan.Steps.push_back(std::move(New));
  }

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID,
                        SourceLocation) override {
    if (Reason == LexedFileChangeReason::ExitFile) {
      if (int Step = Open.pop_back_val().Step; Step != IncludePlan::NoStep)
        Plan.Steps[Step].End = stepCount();
      return;
    }
    if (Open.empty())
      return Open.push_back({.IsPlanned = true});
    // The predefined macros are no file.
    if (!isPlanning() || !Sources.getFileEntryRefForID(File))
      return Open.push_back({});
    Plan.Steps.back().IsRead = true;
    Plan.Steps.back().Hash = llvm::xxh3_64bits(Sources.getBufferData(File));
    Open.push_back({stepCount() - 1, /*IsPlanned=*/true});
  }

  void PragmaDirective(SourceLocation Where, PragmaIntroducerKind) override {
    if (wordsOfLine(Where) != SmallVector<StringRef>{"pragma", "once"})
      endPlanOfFile();
  }

  void MacroDefined(const Token &Name, const MacroDirective *) override {
    addUse(Name, /*IsChanged=*/true);
  }
  void MacroUndefined(const Token &Name, const MacroDefinition &,
                      const MacroDirective *) override {
    addUse(Name, /*IsChanged=*/true);
  }
  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *) override {
    addUse(Name);
    for (const Token &Each : Macro.getMacroInfo()->tokens()) {
      addUse(Each);
      // There is no telling which names it makes.
      if (Each.is(tok::hashhash))
        endPlanOfFile();
    }
  }

  using PPCallbacks::Elifdef;
  using PPCallbacks::Elifndef;
  void Ifdef(SourceLocation, const Token &Name,
             const MacroDefinition &) override {
    addUse(Name);
  }
  void Ifndef(SourceLocation, const Token &Name,
              const MacroDefinition &) override {
    addUse(Name);
  }
  void Elifdef(SourceLocation, const Token &Name,
               const MacroDefinition &) override {
    addUse(Name);
  }
  void Elifndef(SourceLocation, const Token &Name,
                const MacroDefinition &) override {
    addUse(Name);
  }
  void If(SourceLocation Where, SourceRange, ConditionValueKind) override {
    addWordsOfLine(Where);
  }
  void Elif(SourceLocation Where, SourceRange, ConditionValueKind,
            SourceLocation) override {
    addWordsOfLine(Where);
  }

private:
  struct OpenFile {
    int Step = IncludePlan::NoStep;
    /// Whether its directives still go into the plan.
    bool IsPlanned = false;
  };

  int stepCount() const { return static_cast<int>(Plan.Steps.size()); }
  bool isPlanning() const { return Open.back().IsPlanned; }

  void endPlanOfFile() {
    if (!std::exchange(Open.back().IsPlanned, false))
      return;
    if (Open.back().Step != IncludePlan::NoStep)
      Plan.Steps[Open.back().Step].HasCode = true;
    if (!std::exchange(HasSeenCode, true))
      Plan.StepsBeforeCode = stepCount();
  }

  void skipRestOfFile() {
    auto *Text = static_cast<Lexer *>(PP.getCurrentFileLexer());
    Text->seek(Text->getBuffer().size(), /*IsAtStartOfLine=*/true);
    // Clang would not recognise a guard whose end it has not seen.
    if (OptionalFileEntryRef File = Text->getFileEntry())
      PP.getHeaderSearchInfo().MarkFileIncludeOnce(*File);
  }

  void addUse(StringRef Name, bool IsChanged) {
    if (isPlanning())
      Plan.Macros.push_back(
          {llvm::xxh3_64bits(Name), IsChanged, Open.back().Step, stepCount()});
  }

  void addUse(const Token &Word, bool IsChanged = false) {
    if (const IdentifierInfo *Name = Word.getIdentifierInfo())
      addUse(Name->getName(), IsChanged);
  }

  /// A name that is no macro here counts as 0, with no callback of its own.
  void addWordsOfLine(SourceLocation Start) {
    for (StringRef Word : wordsOfLine(Start))
      addUse(Word, /*IsChanged=*/false);
  }

  SmallVector<StringRef> wordsOfLine(SourceLocation Start) const {
    auto [File, Offset] = Sources.getDecomposedExpansionLoc(Start);
    StringRef Text = Sources.getBufferData(File);
    Lexer Raw({}, PP.getLangOpts(), Text.begin(), Text.begin() + Offset,
              Text.end());
    Raw.setParsingPreprocessorDirective(true);
    SmallVector<StringRef> Words;
    Token Next;
    for (Raw.LexFromRawLexer(Next); !Next.isOneOf(tok::eod, tok::eof);
         Raw.LexFromRawLexer(Next))
      if (Next.is(tok::raw_identifier))
        Words.push_back(Next.getRawIdentifier());
    return Words;
  }

  Preprocessor &PP;
  SourceManager &Sources;
  IncludePlan &Plan;
  SmallVector<OpenFile> Open;
  /// A step's `Name` and `File`, by the path that Clang found.
  llvm::StringMap<std::pair<std::string, std::string>> Paths;
  bool HasSeenCode = false;
};

class PlanAction : public PreprocessorFrontendAction {
public:
  IncludePlan Plan;

  void ExecuteAction() override {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    auto Owned = std::make_unique<Planner>(PP, Plan);
    Planner &Steps = *Owned;
    PP.addPPCallbacks(std::move(Owned));
    Steps.run();
  }
};

} // namespace

std::string IncludePlan::Step::directive() const {
  return isLibrary() ? "#include <" + Name + ">\n"
                     : "#include \"" + Name + "\"\n";
}

IncludePlan planIncludes(const Unit &Source, const Workspace &Texts,
                         const CompilerInvocation &Invocation) {
  if (!Source.Flags.ForcedIncludes.empty())
    return {};
  auto WithoutPrelude = std::make_shared<CompilerInvocation>(Invocation);
  WithoutPrelude->getPreprocessorOpts().Includes.clear();
  CompilerInstance Compiler(std::move(WithoutPrelude));
  // Not the parse's own file system, which must record only what that reads.
  Compiler.setVirtualFileSystem(
      llvm::makeIntrusiveRefCnt<RecordingFileSystem>(Texts, Source));
  Compiler.createDiagnostics(new IgnoringDiagConsumer);
  PlanAction Action;
  Compiler.ExecuteAction(Action);
  return std::move(Action.Plan);
}

} // namespace floatclean
