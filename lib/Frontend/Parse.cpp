#include "floatclean/Frontend/Parse.h"
#include "ExecutionSpaces.h"
#include "Invocation.h"
#include "ProblemLog.h"
#include "RecordingFileSystem.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"

using namespace clang;

namespace floatclean {
namespace {

struct Session {
  RecordingFileSystem &Files;
  ProblemLog &Log;
  ParseReport &Report;
  llvm::function_ref<void(ParsedUnit &)> Analyse;
};

class Watcher : public PPCallbacks {
public:
  Watcher(Session &State, const SourceManager &Sources)
      : State(State), Sources(Sources) {}

  // Left to itself, Clang stops instantiating templates after a missing header.
  bool FileNotFound(StringRef) override { return true; }

  void InclusionDirective(SourceLocation, const Token &, StringRef Name, bool,
                          CharSourceRange NameRange, OptionalFileEntryRef File,
                          StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (!File)
      State.Log.addMissingHeader(Name, NameRange.getBegin());
  }

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override {
    if (Reason == LexedFileChangeReason::EnterFile && !SrcMgr::isSystem(Kind))
      if (OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File))
        State.Files.markAsUserFile(Entry->getName());
  }

  void MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    if (Name.getIdentifierInfo()->getName().starts_with("__CUDA_ARCH") &&
        !Sources.isInSystemHeader(Name.getLocation()))
      State.Report.DependsOnArchitecture = true;
  }

private:
  Session &State;
  const SourceManager &Sources;
};

class Consumer : public SemaConsumer {
public:
  Consumer(Session &State, Preprocessor &PP) : State(State), PP(PP) {}

  void Initialize(ASTContext &AST) override { State.Log.setTree(&AST); }

  void InitializeSema(Sema &Actions) override {
    // Clang's own, one for each side, would clash with those of <new>.
    if (Actions.getLangOpts().CUDA)
      Actions.GlobalNewDeleteDeclared = true;
  }

  bool shouldSkipFunctionBody(Decl *Function) override {
    return !Function->isTemplated() &&
           !Function->getAsFunction()->isTemplateInstantiation() &&
           PP.getSourceManager().isInSystemHeader(Function->getLocation());
  }

  void HandleTranslationUnit(ASTContext &AST) override {
    if (State.Log.hasFailed() || State.Files.refusal())
      return;
    std::vector<Decl *> Scope;
    for (Decl *Declared : AST.getTranslationUnitDecl()->noload_decls())
      if (Declared->getLocation().isValid() &&
          !AST.getSourceManager().isInSystemHeader(Declared->getLocation()))
        Scope.push_back(Declared);
    AST.setTraversalScope(Scope);
    if (AST.getLangOpts().CUDA)
      restoreExecutionSpaces(AST);
    ParsedUnit Parsed{AST, PP, State.Log.errorPlaces()};
    State.Analyse(Parsed);
  }

private:
  Session &State;
  Preprocessor &PP;
};

class Action : public ASTFrontendAction {
public:
  explicit Action(Session &State) : State(State) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    Preprocessor &PP = Compiler.getPreprocessor();
    PP.addPPCallbacks(std::make_unique<Watcher>(State, PP.getSourceManager()));
    return std::make_unique<Consumer>(State, PP);
  }

  void EndSourceFileAction() override { State.Log.setTree(nullptr); }

private:
  Session &State;
};

} // namespace

ParseReport parse(const Job &Work, const ParseOptions &Options,
                  llvm::function_ref<void(ParsedUnit &)> Analyse) {
  ParseReport Report;
  auto Files = llvm::makeIntrusiveRefCnt<RecordingFileSystem>(Options.Overlay);
  ProblemLog Log(Work.Source);
  Session State{*Files, Log, Report, Analyse};
  if (auto Main = Files->openFileForRead(Work.Source.File); !Main) {
    Log.fail(Files->refusal().value_or(ParseProblem{
        {},
        "cannot read '" + Work.Source.File + "': " + Main.getError().message(),
        "check the path and its permissions"}));
  } else if (auto Invocation = makeInvocation(Work); !Invocation) {
    Log.fail({{}, toString(Invocation.takeError()), "correct the flags"});
  } else {
    (*Invocation)->getPreprocessorOpts().DetailedRecord =
        Options.RecordPreprocessing;
    (*Invocation)->getFrontendOpts().SkipFunctionBodies =
        Options.SkipLibraryBodies;
    CompilerInstance Compiler(std::move(*Invocation));
    Compiler.setVirtualFileSystem(Files);
    Compiler.createDiagnostics(&Log, /*ShouldOwnClient=*/false);
    Action Parser(State);
    Compiler.ExecuteAction(Parser);
    if (Files->refusal())
      Log.fail(*Files->refusal());
  }
  Log.describeIn(Report);
  Files->describeIn(Report);
  return Report;
}

} // namespace floatclean
