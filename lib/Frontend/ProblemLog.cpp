#include "ProblemLog.h"
#include "Invocation.h"
#include "floatclean/Syntax/SourceText.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Initialization.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace floatclean {
namespace {

/// Later errors mostly follow from the first ones.
constexpr size_t MaxErrorsShown = 3;

constexpr const char *SplitOrExclude =
    "split the expression, or leave the file out of the run";

/// Errors in code that nvcc accepts, after which Clang's tree is still whole.
constexpr unsigned Tolerated[] = {
    // A library template whose body was skipped looks undefined.
    diag::err_undefined_internal_type,
    // The toolkit declares <cmath> again, without `constexpr`.
    diag::err_constexpr_redecl_mismatch,
    // `__global__`, repeated, meets the spaces that the prelude forces.
    diag::err_attributes_are_not_compatible,
    diag::err_ref_bad_target,
    diag::err_ref_bad_target_global_initializer,
    // Slips that nvcc at most warns about.
    diag::err_lambda_impcap,
    diag::err_member_extra_qualification,
    diag::err_missing_dependent_template_keyword,
    diag::err_requires_positive_value,
    diag::err_pragma_loop_precedes_nonloop,
    diag::err_switch_into_protected_scope,
    diag::err_template_param_shadow,
    diag::err_variable_object_no_init,
    diag::err_typecheck_ordered_comparison_of_pointer_and_zero,
};

/// Libraries call nvcc's undocumented built-ins, and declare Clang's again.
bool isLibrarysUseOfBuiltin(const Diagnostic &Info) {
  if (!llvm::is_contained(
          {diag::err_undeclared_var_use, diag::err_cuda_ovl_target},
          Info.getID()) ||
      !Info.getSourceManager().isInSystemHeader(Info.getLocation()))
    return false;
  llvm::SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  return Message.str().contains("'_");
}

bool readsStaticThroughObject(const Stmt *Node) {
  if (const auto *Member = dyn_cast_or_null<MemberExpr>(Node))
    if (isa<VarDecl, EnumConstantDecl>(Member->getMemberDecl()))
      return true;
  return Node && any_of(Node->children(), readsStaticThroughObject);
}

/// To nvcc, `grid.Cells` is a constant even if `grid` is a reference.
bool isConstantOnlyForNvcc(const Diagnostic &Info) {
  if (Info.getID() != diag::err_constexpr_var_requires_const_init ||
      Info.getArgKind(0) != DiagnosticsEngine::ak_nameddecl)
    return false;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const auto *Named = reinterpret_cast<const NamedDecl *>(Info.getRawArg(0));
  return readsStaticThroughObject(cast<VarDecl>(Named)->getInit());
}

/// Clang's C++ takes no two variable-length arrays for the same type, so it
/// rejects `double (*a)[n] = (double (*)[n])p;`. The tree keeps both sides.
bool initialisesPointerToVla(const Diagnostic &Info) {
  if (Info.getID() != diag::err_init_conversion_failed ||
      Info.getRawArg(0) != InitializedEntity::EK_Variable)
    return false;
  auto TypeAt = [&](unsigned Index) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    auto *Opaque = reinterpret_cast<void *>(Info.getRawArg(Index));
    return QualType::getFromOpaquePtr(Opaque);
  };
  auto ElementAt = [&](unsigned Index) {
    return TypeAt(Index)
        ->getPointeeOrArrayElementType()
        ->getBaseElementTypeUnsafe()
        ->getCanonicalTypeUnqualified();
  };
  constexpr unsigned To = 1, From = 3;
  return TypeAt(To)->isVariablyModifiedType() &&
         ElementAt(To) == ElementAt(From);
}

bool isTolerated(const Diagnostic &Info) {
  unsigned ID = Info.getID();
  // Clang reads PTX as if it were the host's assembly language.
  return llvm::is_contained(Tolerated, ID) || isLibrarysUseOfBuiltin(Info) ||
         isConstantOnlyForNvcc(Info) || initialisesPointerToVla(Info) ||
         DiagnosticIDs::getCategoryNameFromID(
             DiagnosticIDs::getCategoryNumberForDiag(ID)) ==
             "Inline Assembly Issue";
}

/// One of these is the first header that the C or C++ library is asked for.
constexpr llvm::StringLiteral StandardHeaders[] = {
    "new",      "cmath",  "cstdlib", "bits/c++config.h",
    "stdlib.h", "math.h", "stdio.h", "features.h"};

/// The toolkit that built-in declarations stand in for; empty if none do.
struct MissingToolkit {
  llvm::StringRef Vendor, Whole, Option;
};

MissingToolkit lackingToolkit(const Unit &Source) {
  if (Source.Flags.Lang == Language::Hip)
    return Source.Amd.IncludeDir.empty()
               ? MissingToolkit{"ROCm", "ROCm's headers", "--rocm-path"}
               : MissingToolkit();
  return Source.Cuda || Source.Flags.Lang == Language::OpenCl
             ? MissingToolkit()
             : MissingToolkit{"CUDA", "a CUDA toolkit", "--cuda-path"};
}

} // namespace

Place ProblemLog::locate(SourceLocation Where) const {
  return AST && Where.isValid() ? placeOf(Where, *AST) : Place();
}

void ProblemLog::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                  const Diagnostic &Info) {
  if (Level == DiagnosticsEngine::Note)
    return addNote(Info);
  NotesBelongToLast = false;
  if (Level < DiagnosticsEngine::Error || isTolerated(Info))
    return;
  Place Where = locate(Info.getLocation());
  if (Info.getID() == diag::err_bracket_depth_exceeded)
    return fail({Where,
                 llvm::formatv("brackets are nested deeper than the limit of "
                               "{0} levels",
                               MaxBracketDepth),
                 SplitOrExclude});

  ErrorPlaces.push_back(Where);
  // The preprocessor may have dropped tokens, and a fatal error ends all
  // instantiation.
  bool FromPreprocessor = Info.getID() >= diag::DIAG_START_LEX &&
                          Info.getID() < diag::DIAG_START_PARSE;
  if (!FromPreprocessor && Level != DiagnosticsEngine::Fatal)
    LocalErrors.push_back(Info.getLocation());
  bool IsFull = FirstErrors.size() == MaxErrorsShown;
  if (IsFull && ErrorsByLine.contains({Where.File, Where.Line}))
    return;
  llvm::SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  ErrorsByLine.try_emplace({Where.File, Where.Line}, Message.str());
  if (IsFull)
    return;
  std::string Help =
      Source.IsHeader && Source.Flags.Lang != Language::OpenCl
          ? "include what the header needs, or check it through a source file "
            "that includes it"
      : Source.Flags.Lang == Language::OpenCl
          ? "if the file compiles, give the options of its clBuildProgram "
            "under 'flags' in the settings or after --"
          : "if the file compiles, give its flags with -p or after --";
  if (MissingToolkit Missing = lackingToolkit(Source);
      !Missing.Vendor.empty() && !Source.IsHeader)
    Help += (", or " + Missing.Whole + " with " + Missing.Option).str();
  FirstErrors.push_back({Where, std::string(Message), Help});
  NotesBelongToLast = true;
}

ArrayRef<SourceLocation> ProblemLog::localErrors() const {
  if (!MissingHeaders.empty() || LocalErrors.size() != ErrorPlaces.size())
    return {};
  return LocalErrors;
}

void ProblemLog::addNote(const Diagnostic &Info) {
  if (!NotesBelongToLast || Info.getLocation().isInvalid() ||
      Info.getSourceManager().isInSystemHeader(Info.getLocation()))
    return;
  llvm::SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  if (Message.ends_with("requested here"))
    FirstErrors.back().Via.push_back(locate(Info.getLocation()));
}

void ProblemLog::addMissingHeader(llvm::StringRef Name, SourceLocation Where) {
  if (llvm::is_contained(StandardHeaders, Name) &&
      Source.Flags.Lang != Language::OpenCl)
    return fail({{},
                 ("the C++ standard headers are not installed ('" + Name +
                  "' was not found)")
                     .str(),
                 "install g++, or put one from conda or a module on PATH"});
  std::string Cause = ("header '" + Name + "' was not found").str();
  if (llvm::is_contained(
          llvm::map_range(MissingHeaders,
                          [](const ParseProblem &Each) { return Each.Cause; }),
          Cause))
    return;
  std::string Help = "give its folder with -p BUILD_DIR or -- -I DIR";
  if (MissingToolkit Missing = lackingToolkit(Source); !Missing.Vendor.empty())
    Help += (", or, if it is part of " + Missing.Vendor + ", a toolkit with " +
             Missing.Option)
                .str();
  MissingHeaders.push_back({locate(Where), Cause, Help, {}, Name.str(), Cause});
}

void ProblemLog::fail(ParseProblem Why) {
  if (!Failure)
    Failure = std::move(Why);
}

void ProblemLog::failForLongExpression(SourceLocation Where) {
  fail({locate(Where),
        llvm::formatv("an expression is longer than the limit of {0} tokens",
                      MaxExpressionTokens),
        SplitOrExclude});
}

void ProblemLog::failForFirstError() {
  fail(FirstErrors.empty()
           ? ParseProblem{{}, "Clang could not start", "check the flags"}
           : FirstErrors.front());
}

void ProblemLog::describeIn(ParseReport &Report) const {
  if (Failure) {
    Report.Status = ParseStatus::Failed;
    Report.Problems = {*Failure};
    return;
  }
  Report.ErrorCount = ErrorPlaces.size();
  Report.ErrorsByLine = ErrorsByLine;
  Report.Problems = MissingHeaders.empty() ? FirstErrors : MissingHeaders;
  Report.Status =
      Report.Problems.empty() ? ParseStatus::Complete : ParseStatus::Partial;
}

} // namespace floatclean
