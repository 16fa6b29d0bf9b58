#include "floatclean/Syntax/DeviceCode.h"
#include "floatclean/Syntax/FloatTypes.h"
#include "floatclean/Syntax/Spaces.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace floatclean {
namespace {

bool runsOnDevice(const FunctionDecl &Function) {
  if (isMarkedForDevice(Function))
    return true;
  if (!isLambdaCallOperator(&Function))
    return false;
  const auto *Outer = dyn_cast_or_null<FunctionDecl>(
      Function.getParent()->getParent()->getNonTransparentContext());
  return Outer && runsOnDevice(*Outer);
}

/// Lists the function definitions in the user's code, with instantiations.
class DefinitionFinder : public DynamicRecursiveASTVisitor {
public:
  llvm::SetVector<const FunctionDecl *> Definitions;
  /// Members that nothing calls, of class templates that are instantiated.
  /// Each is the instance's declaration, which has no body.
  std::vector<const FunctionDecl *> UnusedMembers;

  DefinitionFinder() {
    ShouldVisitTemplateInstantiations = true;
    ShouldWalkTypesOfTypeLocs = false;
  }

  bool TraverseDecl(Decl *Declared) override {
    if (!Declared ||
        (!isa<TranslationUnitDecl>(Declared) && isLibraryCode(*Declared)))
      return true;
    return DynamicRecursiveASTVisitor::TraverseDecl(Declared);
  }

  bool VisitFunctionDecl(FunctionDecl *Function) override {
    if (Function->doesThisDeclarationHaveABody() && Function->getBody() &&
        !Function->isDefaulted())
      Definitions.insert(Function);
    else if (const FunctionDecl *Member =
                 Function->getInstantiatedFromMemberFunction();
             Member && Member->getBody())
      UnusedMembers.push_back(Function);
    return true;
  }

  bool VisitLambdaExpr(LambdaExpr *Lambda) override {
    VisitFunctionDecl(Lambda->getCallOperator());
    if (FunctionTemplateDecl *Generic = Lambda->getDependentCallOperator())
      for (FunctionDecl *Instance : Generic->specializations()) {
        VisitFunctionDecl(Instance);
        TraverseStmt(Instance->getBody());
      }
    return true;
  }
};

/// Adds the unmarked functions that device code calls: constexpr functions
/// under `--expt-relaxed-constexpr`, and lambdas defined outside any function.
void addCallees(const Stmt *Node,
                llvm::SetVector<const FunctionDecl *> &Reached) {
  if (!Node || isa<ConstantExpr>(Node))
    return;
  if (const auto *Declaration = dyn_cast<DeclStmt>(Node))
    if (const auto *Variable = dyn_cast<VarDecl>(*Declaration->decl_begin());
        Variable && Variable->isConstexpr())
      return;
  const FunctionDecl *Callee = nullptr;
  if (const auto *Call = dyn_cast<CallExpr>(Node))
    Callee = Call->getDirectCallee();
  else if (const auto *Construction = dyn_cast<CXXConstructExpr>(Node))
    Callee = Construction->getConstructor();
  const FunctionDecl *Definition = nullptr;
  if (Callee && !isLibraryCode(*Callee) && !Callee->isDefaulted() &&
      !isKernel(*Callee) && isCompiledForDevice(*Callee) &&
      Callee->getBody(Definition))
    Reached.insert(Definition);
  for (const Stmt *Child : Node->children())
    addCallees(Child, Reached);
}

bool hasDouble(const TemplateArgumentList *Arguments) {
  return Arguments &&
         llvm::any_of(Arguments->asArray(), [](const TemplateArgument &Each) {
           return Each.getKind() == TemplateArgument::Type &&
                  involvesDouble(Each.getAsType());
         });
}

bool isInClassForDouble(const FunctionDecl &Member) {
  for (const DeclContext *Scope = &Member; Scope; Scope = Scope->getParent())
    if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(Scope);
        Class && hasDouble(&Class->getTemplateArgs()))
      return true;
  return false;
}

/// The kernels that were instantiated for double, or the others, and all that
/// they call.
llvm::SetVector<const FunctionDecl *> reachedFromKernels(const DeviceCode &Code,
                                                         bool ForDouble) {
  llvm::SetVector<const FunctionDecl *> Reached;
  for (const DeviceFunction &Function : Code.Functions)
    if (Function.isKernel() &&
        hasDouble(Function.Decl->getTemplateSpecializationArgs()) == ForDouble)
      Reached.insert(Function.Decl);
  for (size_t Next = 0; Next < Reached.size(); ++Next)
    addCallees(Reached[Next]->getBody(), Reached);
  return Reached;
}

void markDoubleKernels(DeviceCode &Code) {
  auto ForDouble = reachedFromKernels(Code, /*ForDouble=*/true);
  if (ForDouble.empty())
    return;
  auto ForOthers = reachedFromKernels(Code, /*ForDouble=*/false);
  for (DeviceFunction &Function : Code.Functions)
    Function.IsOnlyForDouble =
        ForDouble.contains(Function.Decl) && !ForOthers.contains(Function.Decl);
}

/// Tells for each of `Reached` which template it comes from.
DeviceCode describe(ArrayRef<const FunctionDecl *> Reached,
                    const DefinitionFinder &Finder, ASTContext &AST) {
  // A template and all its instantiations have their body at the same place.
  llvm::DenseMap<SourceLocation, const FunctionDecl *> Patterns;
  llvm::DenseSet<SourceLocation> Instantiated;
  auto BodyOf = [](const FunctionDecl *F) { return F->getBody()->getEndLoc(); };
  for (const FunctionDecl *Function : Finder.Definitions)
    if (Function->isDependentContext())
      Patterns.try_emplace(BodyOf(Function), Function);
    else
      Instantiated.insert(BodyOf(Function));

  // Another unit may call a member that this one does not. It is checked as
  // written, unless its class is only used for double.
  llvm::DenseMap<SourceLocation, bool> IsOnlyForDouble;
  for (const FunctionDecl *Member : Finder.UnusedMembers)
    IsOnlyForDouble
        .try_emplace(BodyOf(Member->getInstantiatedFromMemberFunction()), true)
        .first->second &= isInClassForDouble(*Member);
  for (auto [Body, IsSettled] : IsOnlyForDouble)
    if (IsSettled)
      Instantiated.insert(Body);

  DeviceCode Code{AST};
  for (const FunctionDecl *Function : Reached) {
    const FunctionDecl *Pattern = Patterns.lookup(BodyOf(Function));
    if (!Function->isDependentContext())
      Code.Functions.push_back({Function, Pattern});
    else if (Instantiated.contains(BodyOf(Function)))
      Code.InstantiatedTemplates.push_back(Function);
    else if (Function == Pattern)
      Code.Functions.push_back({Function, nullptr, true});
  }
  return Code;
}

} // namespace

bool DeviceFunction::isKernel() const { return floatclean::isKernel(*Decl); }

bool isLibraryCode(const Decl &Declared) {
  const SourceManager &Sources = Declared.getASTContext().getSourceManager();
  SourceLocation Where = Declared.getLocation();
  if (const auto *Function = dyn_cast<FunctionDecl>(&Declared);
      Function && Function->isImplicit() &&
      (Function->getBuiltinID() || Declared.getLangOpts().OpenCL))
    return true;
  return Where.isInvalid() ||
         Sources.isInSystemHeader(Sources.getExpansionLoc(Where));
}

DeviceCode findDeviceCode(ASTContext &AST) {
  DefinitionFinder Finder;
  Finder.TraverseAST(AST);

  llvm::SetVector<const FunctionDecl *> Reached;
  for (const FunctionDecl *Function : Finder.Definitions)
    if (runsOnDevice(*Function))
      Reached.insert(Function);
  for (size_t Next = 0; Next < Reached.size(); ++Next)
    addCallees(Reached[Next]->getBody(), Reached);

  DeviceCode Code = describe(Reached.getArrayRef(), Finder, AST);
  markDoubleKernels(Code);
  return Code;
}

DeviceCode findIncludedCode(ASTContext &AST) {
  DefinitionFinder Finder;
  Finder.TraverseAST(AST);
  const SourceManager &Sources = AST.getSourceManager();
  std::vector<const FunctionDecl *> Included;
  for (const FunctionDecl *Function : Finder.Definitions)
    if (!Function->isDependentContext() &&
        !Sources.isWrittenInMainFile(
            Sources.getExpansionLoc(Function->getBody()->getEndLoc())))
      Included.push_back(Function);
  return describe(Included, Finder, AST);
}

std::vector<const FunctionDecl *> findCallees(const FunctionDecl &Caller) {
  llvm::SetVector<const FunctionDecl *> Callees;
  addCallees(Caller.getBody(), Callees);
  return {Callees.begin(), Callees.end()};
}

std::vector<const FunctionDecl *> findDefinitions(ASTContext &AST) {
  DefinitionFinder Finder;
  Finder.TraverseAST(AST);
  return {Finder.Definitions.begin(), Finder.Definitions.end()};
}

} // namespace floatclean
