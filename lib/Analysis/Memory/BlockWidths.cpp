#include "floatclean/Analysis/Memory/BlockWidths.h"
#include "VariableUses.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace floatclean {
namespace {

/// The first component of a `dim3` as it was constructed.
uint64_t widthOf(const Expr *Shape, const ASTContext &AST) {
  // The bound ends a variable that is initialized from itself.
  for (int Steps = 0; Shape && Steps < 16; ++Steps) {
    Shape = Shape->IgnoreImplicit()->IgnoreParenCasts();
    if (const auto *Construction = dyn_cast<CXXConstructExpr>(Shape))
      Shape = Construction->getNumArgs() ? Construction->getArg(0) : nullptr;
    else if (const VarDecl *Variable = namedVariable(Shape))
      Shape = isa<ParmVarDecl>(Variable) ? nullptr : Variable->getInit();
    else if (Expr::EvalResult Width; !Shape->isValueDependent() &&
                                     !isa<CXXDefaultArgExpr>(Shape) &&
                                     Shape->EvaluateAsInt(Width, AST))
      return Width.Val.getInt().getLimitedValue(WarpSize);
    else
      break;
  }
  return WarpSize;
}

class LaunchFinder : public DynamicRecursiveASTVisitor {
public:
  llvm::DenseMap<const FunctionDecl *, LaneMask> Lanes;

  LaunchFinder() {
    ShouldVisitTemplateInstantiations = true;
    ShouldWalkTypesOfTypeLocs = false;
  }

  bool VisitCUDAKernelCallExpr(CUDAKernelCallExpr *Launch) override {
    const FunctionDecl *Kernel = Launch->getDirectCallee();
    const CallExpr *Configuration = Launch->getConfig();
    if (Kernel && Configuration && Configuration->getNumArgs() > 1)
      Lanes[Kernel->getCanonicalDecl()] |= llvm::maskTrailingOnes<LaneMask>(
          widthOf(Configuration->getArg(1), Kernel->getASTContext()));
    return true;
  }
};

} // namespace

BlockWidths::BlockWidths(const DeviceCode &Code, const Target &) {
  LaunchFinder Finder;
  Finder.TraverseAST(Code.AST);
  Lanes = std::move(Finder.Lanes);
}

LaneMask BlockWidths::lanesOf(const DeviceFunction &Kernel) const {
  return Lanes.lookup_or(Kernel.Decl->getCanonicalDecl(), AllLanes);
}

} // namespace floatclean
