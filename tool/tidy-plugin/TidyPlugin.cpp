// Offers each check to clang-tidy as floatclean-NAME.

#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "floatclean/Checks/Checks.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/YAMLParser.h"

using namespace clang;
using namespace clang::tidy;

namespace floatclean {
namespace {

constexpr StringRef NamePrefix = "floatclean-";

/// Runs all checks once for the unit, whichever of them are switched on.
class UnitFindings {
public:
  ArrayRef<Finding> of(ASTContext &AST) {
    if (!Found)
      Found = AST.getLangOpts().CUDA ? analyse(AST) : std::vector<Finding>();
    return *Found;
  }

private:
  static std::vector<Finding> analyse(ASTContext &AST) {
    CheckOptions Options;
    // When Clang compiles for the device, its CPU is the GPU's architecture.
    Options.TheTarget.Architecture =
        GpuArch::parse(AST.getTargetInfo().getTargetOpts().CPU)
            .value_or(GpuArch());
    // `floatclean compile-commands` writes --use_fast_math as -ffast-math.
    if (AST.getLangOpts().ApproxFunc)
      Options.TheTarget.Codegen = {.FastMath = true,
                                   .FlushToZero = true,
                                   .PreciseDivision = false,
                                   .PreciseSqrt = false};
    std::vector<Decl *> UserCode, Before = AST.getTraversalScope();
    for (Decl *Declared : AST.getTranslationUnitDecl()->decls())
      if (Declared->getLocation().isValid() &&
          !AST.getSourceManager().isInSystemHeader(Declared->getLocation()))
        UserCode.push_back(Declared);
    AST.setTraversalScope(UserCode);
    std::vector<Finding> Findings = runChecks(AST, Options).Findings;
    AST.setTraversalScope(Before);
    return Findings;
  }

  std::optional<std::vector<Finding>> Found;
};

class TidyCheck : public ClangTidyCheck {
public:
  TidyCheck(StringRef Name, ClangTidyContext *Context,
            std::shared_ptr<UnitFindings> Findings)
      : ClangTidyCheck(Name, Context), Findings(std::move(Findings)) {
    // The accessors for bool are templates that GCC and Clang mangle
    // differently, so a clang-tidy that GCC built would not load the plugin.
    StringRef Text = Options.get("UnsafeFixes", "false");
    if (unsigned Number = 0; !Text.getAsInteger(10, Number))
      UnsafeFixes = Number != 0;
    else if (std::optional<bool> Word = llvm::yaml::parseBool(Text))
      UnsafeFixes = *Word;
    else
      configurationDiag("UnsafeFixes must be true or false, not '%0'") << Text;
  }

  void storeOptions(ClangTidyOptions::OptionMap &Stored) override {
    Options.store(Stored, "UnsafeFixes", llvm::toStringRef(UnsafeFixes));
  }

  void registerMatchers(ast_matchers::MatchFinder *Finder) override {
    Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
  }

  void check(const ast_matchers::MatchFinder::MatchResult &Match) override {
    AST = Match.Context;
  }

  /// The traversal scope cannot change while the matchers run.
  void onEndOfTranslationUnit() override {
    if (!AST)
      return;
    for (const Finding &Found : Findings->of(*AST))
      if (Found.Check == getID().drop_front(NamePrefix.size()))
        report(Found);
  }

private:
  SourceLocation startOf(StringRef File) const {
    SourceManager &Sources = AST->getSourceManager();
    OptionalFileEntryRef Entry =
        Sources.getFileManager().getOptionalFileRef(File);
    return Entry ? Sources.getLocForStartOfFile(Sources.translateFile(*Entry))
                 : SourceLocation();
  }

  CharSourceRange rangeOf(const Place &Where) const {
    const SourceManager &Sources = AST->getSourceManager();
    FileID File = Sources.getFileID(startOf(Where.File));
    return CharSourceRange::getCharRange(
        Sources.translateLineCol(File, Where.Line, Where.Column),
        Sources.translateLineCol(File, Where.EndLine, Where.EndColumn));
  }

  void addFix(const Fix &TheFix, const DiagnosticBuilder &Warning) const {
    for (const Edit &Change : TheFix.Edits) {
      SourceLocation Start =
          startOf(Change.File).getLocWithOffset(Change.Offset);
      Warning << FixItHint::CreateReplacement(
          CharSourceRange::getCharRange(Start,
                                        Start.getLocWithOffset(Change.Length)),
          Change.Text);
    }
  }

  void report(const Finding &Found) {
    CharSourceRange Range = rangeOf(Found.Where);
    bool Withheld =
        Found.SuggestedFix && !Found.SuggestedFix->isSafe() && !UnsafeFixes;
    {
      DiagnosticBuilder Warning = diag(Range.getBegin(), "%0");
      Warning << Found.Message << Range;
      if (Found.SuggestedFix && !Withheld)
        addFix(*Found.SuggestedFix, Warning);
    }
    for (const RelatedPlace &Related : Found.Related)
      diag(rangeOf(Related.Where).getBegin(), "%0", DiagnosticIDs::Note)
          << Related.Message;
    if (Withheld)
      diag(Range.getBegin(), "the fix is unsafe: %0", DiagnosticIDs::Note)
          << Found.SuggestedFix->Unsafe->Message;
  }

  std::shared_ptr<UnitFindings> Findings;
  bool UnsafeFixes = false;
  ASTContext *AST = nullptr;
};

class TidyModule : public ClangTidyModule {
public:
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
    // clang-tidy makes new checks for each unit, and the findings die with
    // them.
    auto Current = std::make_shared<std::weak_ptr<UnitFindings>>();
    for (const CheckInfo *Check : allChecks())
      Factories.registerCheckFactory(
          (NamePrefix + Check->Name).str(),
          [Current](StringRef Name, ClangTidyContext *Context) {
            std::shared_ptr<UnitFindings> Findings = Current->lock();
            if (!Findings)
              *Current = Findings = std::make_shared<UnitFindings>();
            return std::make_unique<TidyCheck>(Name, Context, Findings);
          });
  }
};

const ClangTidyModuleRegistry::Add<TidyModule>
    Registration("floatclean",
                 "Finds precision and memory-width mistakes in CUDA code.");

} // namespace
} // namespace floatclean
