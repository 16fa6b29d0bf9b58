#include "floatclean/Analysis/Memory/BlockWidths.h"
#include "floatclean/Analysis/Memory/VariableUses.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace floatclean {
namespace {

constexpr uint64_t UnknownWidth = UINT64_MAX;
/// It ends the search at a variable that is initialized from itself.
constexpr int MostStepsToWidth = 16;

/// The first component of a `dim3` as it was constructed.
uint64_t widthOf(const Expr *Shape, const ASTContext &AST) {
  for (int Steps = 0; Shape && Steps < MostStepsToWidth; ++Steps) {
    Shape = Shape->IgnoreImplicit()->IgnoreParenCasts();
    if (const auto *Construction = dyn_cast<CXXConstructExpr>(Shape)) {
      Shape = Construction->getNumArgs() ? Construction->getArg(0) : nullptr;
    } else if (const VarDecl *Variable = namedVariable(Shape)) {
      Shape = isa<ParmVarDecl>(Variable) ? nullptr : Variable->getInit();
    } else {
      // A `dim3` that starts with its defaults is filled in later.
      Expr::EvalResult Width;
      bool IsKnown = !Shape->isValueDependent() &&
                     !isa<CXXDefaultArgExpr>(Shape) &&
                     Shape->EvaluateAsInt(Width, AST);
      return IsKnown ? Width.Val.getInt().getLimitedValue() : UnknownWidth;
    }
  }
  return UnknownWidth;
}

class LaunchFinder : public DynamicRecursiveASTVisitor {
public:
  llvm::DenseMap<const FunctionDecl *, uint64_t> Widths;

  LaunchFinder() {
    ShouldVisitTemplateInstantiations = true;
    ShouldWalkTypesOfTypeLocs = false;
  }

  bool VisitCUDAKernelCallExpr(CUDAKernelCallExpr *Launch) override {
    const FunctionDecl *Kernel = Launch->getDirectCallee();
    const CallExpr *Configuration = Launch->getConfig();
    if (!Kernel || !Configuration || Configuration->getNumArgs() < 2)
      return true;
    uint64_t &Widest = Widths[Kernel->getCanonicalDecl()];
    Widest = std::max(
        Widest, widthOf(Configuration->getArg(1), Kernel->getASTContext()));
    return true;
  }
};

} // namespace

BlockWidths::BlockWidths(const DeviceCode &Code, const Target &TheTarget)
    : WarpSize(TheTarget.warpSize()) {
  LaunchFinder Finder;
  Finder.TraverseAST(Code.AST);
  Widths = std::move(Finder.Widths);
}

LaneMask BlockWidths::lanesOf(const DeviceFunction &Kernel) const {
  uint64_t Width =
      Widths.lookup_or(Kernel.Decl->getCanonicalDecl(), UnknownWidth);
  return firstLanes(std::min<uint64_t>(Width, WarpSize));
}

} // namespace floatclean
