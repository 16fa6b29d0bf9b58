#include "ClangRun.h"
#include "EmbeddedHeaders.h"
#include "ExecutionSpaces.h"
#include "LibraryBodies.h"
#include "OlderToolkits.h"
#include "PragmaMacros.h"
#include "TokenFilter.h"
#include "floatclean/Project/Frameworks.h"
#include "floatclean/Syntax/DeviceCode.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ASTReader.h"
#include "clang/Serialization/ASTWriter.h"

using namespace clang;

namespace floatclean {
namespace {

std::string pathOfLayer(size_t Index) {
  return (EmbeddedRoot + "/" + Twine(Index) + ".pch").str();
}

/// The user's top-level declarations that this compilation itself has parsed.
std::vector<Decl *> parsedUserDeclarations(ASTContext &AST) {
  std::vector<Decl *> Found;
  for (Decl *Declared : AST.getTranslationUnitDecl()->noload_decls())
    if (!Declared->isFromASTFile() && !isLibraryCode(*Declared))
      Found.push_back(Declared);
  return Found;
}

std::vector<Decl *> userDeclarations(CompilerInstance &Compiler,
                                     const Preamble &Start) {
  std::vector<Decl *> Found;
  ASTReader *Reader = Compiler.getASTReader().get();
  for (auto [Index, Each] : llvm::enumerate(Start.Layers)) {
    serialization::ModuleFile *File =
        Reader->getModuleManager().lookupByFileName(pathOfLayer(Index));
    assert(File && "a parse that has a tree has loaded every layer");
    for (uint64_t Number : Each.UserDeclarations)
      Found.push_back(Reader->GetLocalDecl(
          *File, LocalDeclID::get(*Reader, *File, Number)));
  }
  llvm::append_range(Found, parsedUserDeclarations(Compiler.getASTContext()));
  return Found;
}

/// A built-in header lets the parse go on, but the real one may differ.
bool isAssumedConfiguration(StringRef Name, FileEntryRef Found) {
  if (!Found.getName().starts_with(EmbeddedRoot))
    return false;
  const Framework *Owner = frameworkOfHeader(Name);
  return Owner && Owner->generates(Name);
}

/// As opposed to HIP, which Clang counts as CUDA too.
bool imitatesNvcc(const LangOptions &Lang) { return Lang.CUDA && !Lang.HIP; }

/// Whether a macro of this name differs from one GPU to another.
bool tellsArchitecture(StringRef Macro) {
  // NV_IF_TARGET(NV_PROVIDES_SM_80, ...) tests the architecture too.
  return (Macro.starts_with("__CUDA_ARCH") && Macro != "__CUDA_ARCH_LIST__") ||
         Macro.ends_with("_IF_TARGET") || Macro == "NV_IF_ELSE_TARGET" ||
         Macro == "NV_DISPATCH_TARGET" ||
         Macro.starts_with_insensitive("__gfx") ||
         Macro.starts_with("__AMDGCN_WAVEFRONT_SIZE");
}

class AtEndOfUnit : public ASTConsumer {
public:
  explicit AtEndOfUnit(std::function<void(ASTContext &)> Call)
      : Call(std::move(Call)) {}
  void HandleTranslationUnit(ASTContext &AST) override { Call(AST); }

private:
  std::function<void(ASTContext &)> Call;
};

/// Sema asks its external sources once, between the last declaration and the
/// instantiation of function bodies.
class BeforeInstantiation : public ExternalSemaSource {
public:
  explicit BeforeInstantiation(std::function<void()> Call)
      : Call(std::move(Call)) {}
  void ReadPendingInstantiations(
      SmallVectorImpl<std::pair<ValueDecl *, SourceLocation>> &) override {
    Call();
  }

private:
  std::function<void()> Call;
};

class LayerWriter : public PCHGenerator {
public:
  LayerWriter(CompilerInstance &Compiler, ClangRun::Precompiled &Result)
      : PCHGenerator(Compiler.getPreprocessor(), Compiler.getModuleCache(), "",
                     "", std::make_shared<PCHBuffer>(),
                     Compiler.getCodeGenOpts(), {},
                     /*AllowASTWithErrors=*/true, /*IncludeTimestamps=*/false),
        Compiler(Compiler), Result(Result) {
    auto Owned = std::make_unique<LayerWatcher>(Compiler.getPreprocessor());
    Watcher = Owned.get();
    Compiler.getPreprocessor().addPPCallbacks(std::move(Owned));
  }

  void HandleTranslationUnit(ASTContext &AST) override {
    Result.Contents = Watcher->contents();
    if (!Watcher->canBeStored() ||
        !Compiler.getSema().PragmaAttributeStack.empty())
      return;
    Result.CanBeReadAhead = Watcher->canBeReadAhead();
    dropLibraryChores();
    std::vector<Decl *> Declarations = parsedUserDeclarations(AST);
    PCHGenerator::HandleTranslationUnit(AST);
    if (!hasEmittedPCH())
      return;
    Result.Bytes = std::move(getBufferPtr()->Data);
    for (const Decl *Declared : Declarations)
      Result.Contents.UserDeclarations.push_back(
          getWriter().getDeclID(Declared).getRawValue());
  }

private:
  /// Each parse would load these only to prepare for generating code.
  void dropLibraryChores() {
    Sema &Actions = Compiler.getSema();
    Actions.DeclsToCheckForDeferredDiags.remove_if(
        [](const Decl *Function) { return isLibraryCode(*Function); });
    llvm::erase_if(Actions.VTableUses, [](const Sema::VTableUse &Use) {
      return isLibraryCode(*Use.first) &&
             !Use.first->getTemplateInstantiationPattern();
    });
  }

  CompilerInstance &Compiler;
  ClangRun::Precompiled &Result;
  const LayerWatcher *Watcher;
};

} // namespace

class ClangRun::Watcher : public PPCallbacks {
public:
  Watcher(ClangRun &Run, const SourceManager &Sources)
      : Run(Run), Sources(Sources) {}

  // Left to itself, Clang stops instantiating templates after a missing header.
  bool FileNotFound(StringRef) override { return true; }

  void InclusionDirective(SourceLocation, const Token &, StringRef Name, bool,
                          CharSourceRange NameRange, OptionalFileEntryRef File,
                          StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (!File || isAssumedConfiguration(Name, *File))
      Run.Log.addMissingHeader(Name, NameRange.getBegin());
  }

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override {
    if (Reason == LexedFileChangeReason::EnterFile && !SrcMgr::isSystem(Kind))
      if (OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File)) {
        Run.Files->markAsUserFile(Entry->getName());
        Run.Skips.addFile(File);
      }
  }

  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    Run.Skips.addSkipped(Range, Sources);
  }

  void MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    noteUse(Name);
  }
  void Defined(const Token &Name, const MacroDefinition &,
               SourceRange) override {
    noteTest(Name);
  }
  using PPCallbacks::Elifdef;
  void Elifdef(SourceLocation, const Token &Name,
               const MacroDefinition &) override {
    noteTest(Name);
  }
  void Ifdef(SourceLocation, const Token &Name,
             const MacroDefinition &) override {
    noteTest(Name);
  }
  void Ifndef(SourceLocation, const Token &Name,
              const MacroDefinition &) override {
    noteTest(Name);
  }

private:
  void noteUse(const Token &Name) {
    if (tellsArchitecture(Name.getIdentifierInfo()->getName()) &&
        !Sources.isInSystemHeader(Name.getLocation()))
      Run.DependsOnArchitecture = true;
  }
  void noteTest(const Token &Name) {
    if (Name.getIdentifierInfo()->getName() != "__CUDA_ARCH__")
      noteUse(Name);
  }

  ClangRun &Run;
  const SourceManager &Sources;
};

/// Tells Sema which library bodies to skip. The next consumer takes the tree.
class ClangRun::Consumer : public SemaConsumer {
public:
  Consumer(ClangRun &Run, CompilerInstance &Compiler, const Preamble &Start)
      : Run(Run), Compiler(Compiler), Start(Start) {}

  void Initialize(ASTContext &AST) override { Run.Log.setTree(&AST); }

  void InitializeSema(Sema &Actions) override {
    // Clang would declare `new` and `delete` once for the host and once for the
    // device, and those would clash with the declarations in <new>.
    if (imitatesNvcc(Actions.getLangOpts())) {
      Actions.GlobalNewDeleteDeclared = true;
      offerDroppedNames(Actions);
    }
    if (Run.Options.SkipLibraryBodies)
      Actions.addExternalSource(llvm::makeIntrusiveRefCnt<BeforeInstantiation>(
          [this] { dropUselessInstantiations(); }));
  }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *Declared : Group)
      offerDroppedMembers(*Declared);
    return true;
  }

  void HandleTranslationUnit(ASTContext &AST) override {
    // HIP's `warpSize` is a constant.
    if (AST.getLangOpts().HIP)
      Run.DependsOnArchitecture |=
          llvm::any_of(Run.Words, [&](const ParsedWord &Word) {
            return Word.Name && Word.Name->isStr("warpSize") &&
                   !AST.getSourceManager().isInSystemHeader(Word.Where);
          });
    if ((AST.getLangOpts().CUDA || AST.getLangOpts().OpenCL) &&
        !Run.Log.hasFailed())
      Run.SkippedKernels =
          Run.Skips.findSkippedKernels(Compiler.getPreprocessor());
  }

  bool shouldSkipFunctionBody(Decl *Function) override {
    return isPlainLibraryFunction(*Function);
  }

  void HandleCXXImplicitFunctionInstantiation(FunctionDecl *Instance) override {
    auto &Pending = Compiler.getSema().PendingInstantiations;
    if (Run.Options.SkipLibraryBodies && !Pending.empty() &&
        Pending.back().first == Instance && !canReachUserCode(*Instance))
      Pending.pop_back();
  }

private:
  void dropUselessInstantiations() {
    if (!offersTemplates(userDeclarations(Compiler, Start)))
      llvm::erase_if(Compiler.getSema().PendingInstantiations,
                     [](const Sema::PendingImplicitInstantiation &Each) {
                       return isa<FunctionDecl>(Each.first) &&
                              isLibraryCode(*Each.first);
                     });
  }

  ClangRun &Run;
  CompilerInstance &Compiler;
  const Preamble &Start;
};

class ClangRun::Action : public ASTFrontendAction {
public:
  Action(ClangRun &Run, const Preamble &Start, bool IsPrefix,
         ConsumerFactory MakeConsumer)
      : Run(Run), Start(Start), IsPrefix(IsPrefix), MakeConsumer(MakeConsumer) {
  }

  TranslationUnitKind getTranslationUnitKind() override {
    return IsPrefix ? TU_Prefix : TU_Complete;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    Preprocessor &PP = Compiler.getPreprocessor();
    PP.addPPCallbacks(std::make_unique<Watcher>(Run, PP.getSourceManager()));
    filterTokens(PP, Run.Log, Run.Words, Run.Narrowed);
    if (imitatesNvcc(PP.getLangOpts()))
      translatePragmaMacros(PP);
    PP.setCounterValue(Start.Counter);
    if (!IsPrefix)
      PP.setSkipMainFilePreamble(Start.BytesCovered, /*StartOfLine=*/true);
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    Consumers.push_back(std::make_unique<Consumer>(Run, Compiler, Start));
    Consumers.push_back(MakeConsumer(Compiler));
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

  void EndSourceFileAction() override { Run.Log.setTree(nullptr); }

private:
  ClangRun &Run;
  const Preamble &Start;
  bool IsPrefix;
  ConsumerFactory MakeConsumer;
};

ClangRun::ClangRun(const Unit &Source, const Workspace &Texts,
                   const ParseOptions &Options)
    : Texts(Texts), Options(Options),
      Files(llvm::makeIntrusiveRefCnt<RecordingFileSystem>(Texts, Source)),
      Log(Source) {}

void ClangRun::run(std::shared_ptr<CompilerInvocation> Invocation,
                   const Preamble &Start, bool IsPrefix,
                   ConsumerFactory MakeConsumer) {
  Invocation->getFrontendOpts().SkipFunctionBodies = Options.SkipLibraryBodies;
  // The process ends after the unit, and freeing a tree takes time.
  Invocation->getFrontendOpts().DisableFree = !IsPrefix;
  PreprocessorOptions &Preprocessing = Invocation->getPreprocessorOpts();
  // Clang's validation both misses changes and refuses what does not matter.
  Preprocessing.DisablePCHOrModuleValidation =
      DisableValidationForModuleKind::All;
  Preprocessing.AllowPCHWithCompilerErrors = true;
  Preprocessing.WriteCommentListToPCH = false;
  for (auto [Index, Each] : llvm::enumerate(Start.Layers)) {
    Preprocessing.ImplicitPCHInclude = pathOfLayer(Index);
    Files->addUnrecorded(Preprocessing.ImplicitPCHInclude, Each.Bytes);
    Files->addUnrecorded(Each.SourcePath, Each.Source);
  }

  CompilerInstance Compiler(std::move(Invocation));
  Compiler.setVirtualFileSystem(Files);
  Compiler.createDiagnostics(&Log, /*ShouldOwnClient=*/false);
  Action Parser(*this, Start, IsPrefix, MakeConsumer);
  Compiler.ExecuteAction(Parser);
}

void ClangRun::parse(std::shared_ptr<CompilerInvocation> Invocation,
                     const Preamble &Start,
                     llvm::function_ref<void(ParsedUnit &)> Analyse) {
  Invocation->getPreprocessorOpts().DetailedRecord =
      Options.RecordPreprocessing;
  DependsOnArchitecture = Start.DependsOnArchitecture;
  bool Finished = false;
  run(std::move(Invocation), Start, /*IsPrefix=*/false,
      [&](CompilerInstance &Compiler) {
        return std::make_unique<AtEndOfUnit>([&](ASTContext &AST) {
          Finished = true;
          if (Log.hasFailed() || Files->refusal())
            return;
          AST.setTraversalScope(userDeclarations(Compiler, Start));
          if (imitatesNvcc(AST.getLangOpts()))
            restoreExecutionSpaces(AST);
          if (AST.getLangOpts().CUDA)
            HasOnlyHostErrors =
                !Log.localErrors().empty() &&
                errorsSpareDeviceCode(AST, Log.localErrors(), Words);
          ParsedUnit Parsed{AST, Compiler.getPreprocessor(), Log.errorPlaces(),
                            Texts, DependsOnArchitecture};
          Analyse(Parsed);
        });
      });
  if (!Finished)
    Log.failForFirstError();
}

ClangRun::Precompiled
ClangRun::precompile(std::shared_ptr<CompilerInvocation> Invocation,
                     const Preamble &Start) {
  Precompiled Result;
  run(std::move(Invocation), Start, /*IsPrefix=*/true,
      [&](CompilerInstance &Compiler) {
        return std::make_unique<LayerWriter>(Compiler, Result);
      });
  return Result;
}

ParseReport ClangRun::report() {
  if (Files->refusal())
    Log.fail(*Files->refusal());
  ParseReport Report;
  Report.DependsOnArchitecture = DependsOnArchitecture;
  Log.describeIn(Report);
  Report.HasOnlyHostErrors = HasOnlyHostErrors && !Report.hasFailed();
  Report.SkippedKernels = SkippedKernels;
  Files->describeIn(Report);
  return Report;
}

} // namespace floatclean
