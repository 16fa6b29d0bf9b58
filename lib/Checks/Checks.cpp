#include "floatclean/Checks/Checks.h"
#include "floatclean/Analysis/Fp64/Fixes.h"
#include "floatclean/Checks/Check.h"
#include "floatclean/Core/Merge.h"
#include "floatclean/Syntax/SourceText.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Mangle.h"

using namespace clang;

namespace floatclean {
namespace {

const std::vector<const Check *> Registry = {
#define FLOATCLEAN_CHECK(Variable) &(Variable),
#include "floatclean/Checks/Checks.def"
};

/// A lambda goes by the name of the function around it.
std::string nameOf(const FunctionDecl &Function) {
  std::string Name;
  for (const DeclContext *Scope = &Function; Scope;
       Scope = Scope->getParent()) {
    const auto *Named = dyn_cast<NamedDecl>(Scope);
    if (!Named || !Named->getDeclName() || isLambdaCallOperator(Scope))
      continue;
    std::string Part = Named->getNameAsString();
    if (isa<CXXConstructorDecl, CXXDestructorDecl>(Named))
      Part = StringRef(Part).split('<').first.str();
    Name.insert(0, Name.empty() ? Part : Part.append("::"));
  }
  return Name;
}

std::vector<KernelInstance> listKernels(const DeviceCode &Code) {
  std::vector<KernelInstance> Kernels;
  if (llvm::none_of(Code.Functions,
                    std::mem_fn(&DeviceFunction::IsOnlyForDouble)))
    return Kernels;
  std::unique_ptr<MangleContext> Mangler(Code.AST.createMangleContext());
  for (const DeviceFunction &Function : Code.Functions) {
    if (!Function.isKernel() || Function.Uninstantiated)
      continue;
    KernelInstance &New = Kernels.emplace_back("", Function.IsOnlyForDouble);
    llvm::raw_string_ostream Symbol(New.Symbol);
    Mangler->mangleName({Function.Decl, KernelReferenceKind::Kernel}, Symbol);
  }
  return Kernels;
}

} // namespace

llvm::ArrayRef<const CheckInfo *> allChecks() {
  static const auto Infos = llvm::to_vector(
      llvm::map_range(Registry, [](const Check *C) { return &C->Info; }));
  return Infos;
}

/// Runs the checks of one family, or all.
static CheckFacts runOn(const DeviceCode &Code, const CheckOptions &Options,
                        std::optional<CheckFamily> Family) {
  CheckContext Context(Code, Options.TheTarget);
  Context.Errors = Options.Errors;
  CheckFacts Facts;
  for (const Check *Current : Registry) {
    if (Family && Current->Info.Family != Family)
      continue;
    Current->Run(Context);
    for (auto &[Function, Found] : Context.takeReported()) {
      if (Found.Where.File.empty())
        continue;
      Found.Check = Current->Info.Name;
      Found.Family = Current->Info.Family;
      Found.Function = nameOf(*Function->Decl);
      if (Function->Uninstantiated)
        Found.UninstantiatedTemplate = bodyOf(*Function->Decl);
      if (hasErrors(*Function->Decl, Options.Errors))
        Found.withdrawFix("the function has compile errors");
      if (Code.AST.getLangOpts().OpenCL)
        Found.dropCxxFixes("the rewrite needs C++");
      Facts.Findings.push_back(std::move(Found));
    }
  }
  const auto &Regions = Context.get<fp64::Regions>();
  const auto &Fixes = Context.get<fp64::Fixes>();
  Facts.SilentRegions = Regions.silentRegions();
  // A declaration with an error may have no symbol.
  if (Options.Errors.empty() && Code.AST.getLangOpts().CPlusPlus)
    Facts.Kernels = listKernels(Code);
  Facts.QuietSites = Fixes.quietSites(Regions);
  if (llvm::any_of(Facts.Findings, [](const Finding &Found) {
        return Found.SuggestedFix && !Found.SuggestedFix->CastRemovals.empty();
      }))
    Facts.HarmlessEdits = Fixes.harmlessEdits();
  for (const FunctionDecl *Template : Code.InstantiatedTemplates)
    Facts.InstantiatedTemplates.push_back(bodyOf(*Template));
  return Facts;
}

CheckFacts runChecks(ASTContext &AST, const CheckOptions &Options) {
  return mergeFacts({runOn(findDeviceCode(AST), Options, std::nullopt)});
}

CheckFacts readForHost(ASTContext &AST, const CheckOptions &Options) {
  DeviceCode Code = findIncludedCode(AST);
  CheckFacts Read = runOn(Code, Options, CheckFamily::Fp64);
  CheckFacts Facts{.QuietSites = std::move(Read.QuietSites),
                   .HostFindings = std::move(Read.Findings)};
  if (!AST.getLangOpts().CPlusPlus)
    for (const DeviceFunction &Function : Code.Functions)
      Facts.BodiesInC.push_back(bodyOf(*Function.Decl));
  return mergeFacts({std::move(Facts)});
}

} // namespace floatclean
