#include "ExecutionSpaces.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/ParsedAttrInfo.h"
#include "clang/Sema/ParsedAttr.h"

using namespace clang;

namespace floatclean {
namespace {

constexpr const char *HostMark = "floatclean_host";
constexpr const char *DeviceMark = "floatclean_device";
constexpr const char *SharedMark = "floatclean_shared";
constexpr const char *ConstantMark = "floatclean_constant";

struct SpaceAttribute : ParsedAttrInfo {
  SpaceAttribute() {
    static constexpr Spelling Marks[] = {{ParsedAttr::AS_GNU, HostMark},
                                         {ParsedAttr::AS_GNU, DeviceMark},
                                         {ParsedAttr::AS_GNU, SharedMark},
                                         {ParsedAttr::AS_GNU, ConstantMark}};
    Spellings = Marks;
  }

  AttrHandling handleDeclAttribute(Sema &, Decl *Marked,
                                   const ParsedAttr &Written) const override {
    StringRef Mark = Written.getAttrName()->getName();
    Marked->addAttr(AnnotateAttr::Create(Marked->getASTContext(), Mark, nullptr,
                                         0, Written.getRange()));
    auto *Variable = dyn_cast<VarDecl>(Marked);
    if (Variable && Variable->isLocalVarDecl() &&
        Variable->getStorageClass() == SC_None)
      Variable->setStorageClass(SC_Static);
    return AttributeApplied;
  }
};

const ParsedAttrInfoRegistry::Add<SpaceAttribute>
    Registration("floatclean-spaces", "CUDA's space specifiers");

template <class Space> void restore(Decl &Declared, StringRef Mark) {
  for (const Decl *Other : Declared.redecls())
    for (const auto *Found : Other->specific_attrs<AnnotateAttr>())
      if (Found->getAnnotation() == Mark) {
        Declared.addAttr(
            Space::Create(Declared.getASTContext(), Found->getRange()));
        return;
      }
}

/// Whether a function without specifiers may run wherever it is called.
bool followsItsCaller(const FunctionDecl &Function) {
  return Function.isConstexpr() || Function.isDefaulted() ||
         Function.isImplicit() || isLambdaCallOperator(&Function) ||
         Function.getParentFunctionOrMethod();
}

class Restorer : public DynamicRecursiveASTVisitor {
public:
  Restorer() {
    ShouldVisitTemplateInstantiations = true;
    ShouldVisitImplicitCode = true;
    ShouldWalkTypesOfTypeLocs = false;
  }

  bool VisitFunctionDecl(FunctionDecl *Function) override {
    if (!Function->hasAttrs())
      return true;
    if (!Function->hasAttr<CUDAGlobalAttr>()) {
      restore<CUDAHostAttr>(*Function, HostMark);
      restore<CUDADeviceAttr>(*Function, DeviceMark);
    }
    auto IsSpace = llvm::IsaPred<CUDAHostAttr, CUDADeviceAttr, CUDAGlobalAttr>;
    bool HasSpecifier = any_of(Function->attrs(), [&](const Attr *Each) {
      return IsSpace(Each) && !Each->isImplicit();
    });
    if (HasSpecifier || !followsItsCaller(*Function)) {
      AttrVec Kept = Function->getAttrs();
      erase_if(Kept, [&](const Attr *Each) {
        return IsSpace(Each) && Each->isImplicit();
      });
      Function->dropAttrs();
      if (!Kept.empty())
        Function->setAttrs(Kept);
    }
    return true;
  }

  bool VisitVarDecl(VarDecl *Variable) override {
    restore<CUDADeviceAttr>(*Variable, DeviceMark);
    restore<CUDASharedAttr>(*Variable, SharedMark);
    restore<CUDAConstantAttr>(*Variable, ConstantMark);
    return true;
  }
};

} // namespace

void restoreExecutionSpaces(ASTContext &AST) { Restorer().TraverseAST(AST); }

} // namespace floatclean
