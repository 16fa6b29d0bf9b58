#include "floatclean/Analysis/Fp64/Fixes.h"
#include "FloatConstants.h"
#include "Hazards.h"
#include "Narrower.h"
#include "floatclean/Syntax/Constants.h"
#include "floatclean/Syntax/Expressions.h"
#include "floatclean/Syntax/FloatTypes.h"
#include "floatclean/Syntax/SourceText.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace floatclean::fp64 {
namespace {

constexpr unsigned KindsOfForms = 3;

Site siteOf(const Expr &Source, const ASTContext &AST) {
  const SourceManager &Sources = AST.getSourceManager();
  return {placeOf(Source.getSourceRange(), AST),
          Sources.getFileOffset(Sources.getSpellingLoc(Source.getBeginLoc()))};
}

/// Whether other code may be made of the same text. A plain function in a
/// source file has other readings only through `#if`, which each fix heeds.
bool mayBeShared(const DeviceFunction &Function) {
  const SourceManager &Sources =
      Function.Decl->getASTContext().getSourceManager();
  SourceLocation Body = Function.Decl->getBody()->getBeginLoc();
  return !Function.Uninstantiated && (Function.Pattern || Body.isMacroID() ||
                                      !Sources.isWrittenInMainFile(Body));
}

std::string describeReading(const FunctionScope &Scope) {
  for (const TypeName &Parameter : Scope.Parameters)
    if (!Parameter.Text.empty() && !isFloatOrHalf(Parameter.Type) &&
        !Parameter.Type->isIntegerType() &&
        llvm::none_of(Scope.Parameters, [](const TypeName &Other) {
          return isDouble(Other.Type);
        }))
      return "this code is also compiled with '" + Parameter.Text + "' as '" +
             Parameter.Type.getAsString(
                 Scope.Function.Decl->getASTContext().getPrintingPolicy()) +
             "'";
  return "this code is also compiled for double";
}

/// The constants that may be floats with no effect, as the 0.5 in `d * 0.5`
/// may: float holds them, and the other operand keeps the operation double.
llvm::SmallPtrSet<const Value *, 8> findExactOperands(const Region &TheRegion) {
  llvm::SmallPtrSet<const Value *, 8> Exact;
  for (const Value *User : TheRegion.Values) {
    // A fix may rewrite a call, whatever its arguments are.
    if (!User->isOperation() || User->Kind >= Op::MathCall ||
        llvm::all_of(User->Operands, [](const Value *Operand) {
          return Operand->IsConstant || Operand->Kind == Op::Widened;
        }))
      continue;
    for (const Value *Operand : User->Operands)
      if (Operand->IsConstant && isExactInFloat(Operand->Known.value_or(0)))
        Exact.insert(Operand);
  }
  return Exact;
}

std::optional<Hazard> hazardWithoutTrial(const Region &TheRegion) {
  std::optional<Hazard> Found = numericHazardOf(TheRegion);
  for (const HelperUse &Use : TheRegion.Helpers)
    if (!Found)
      Found = numericHazardOf(*Use.Inside);
  return Found;
}

/// For a region that reaches beyond what a fix can see; else empty.
std::string whyNoFix(const Region &TheRegion) {
  if (TheRegion.IsInDefault)
    return "a default value serves other functions too; change it where it is "
           "written";
  for (const HelperUse &Use : TheRegion.Helpers) {
    if (isa<LambdaExpr>(Use.Call))
      return "a lambda captures the double, and would compute in float too";
    if (Use.DeclaredDouble)
      return "'" + Use.DeclaredDouble->getNameAsString() +
             "' is declared double in a function that other code may call; "
             "change it there";
  }
  return "";
}

} // namespace

struct Fixes::State {
  const FunctionScope &scopeOf(const DeviceFunction &Function) {
    return Scopes.try_emplace(&Function, Function).first->second;
  }

  const DeviceCode &Code;
  const CodegenMode Mode;
  TypeOrigins Origins{Code.AST};
  Trials Numbers{Code, Mode, Origins};
  std::map<const DeviceFunction *, FunctionScope> Scopes;
};

Fixes::Fixes(const DeviceCode &Code, const Target &TheTarget)
    : Self(new State{Code, TheTarget.Codegen}) {}

Fixes::~Fixes() = default;

Expected<std::vector<Fix>> Fixes::narrow(const Region &TheRegion) const {
  if (std::string Reason = whyNoFix(TheRegion); !Reason.empty())
    return llvm::createStringError(Reason);
  const FunctionScope &Scope = Self->scopeOf(*TheRegion.Function);
  std::optional<Hazard> OtherCode = overloadHazardOf(TheRegion);
  if (!OtherCode)
    OtherCode = otherBuildHazardOf(TheRegion, Self->Origins);
  std::optional<Hazard> Evident = hazardWithoutTrial(TheRegion);
  auto Try = [&](const Change &Numbers) -> std::optional<Hazard> {
    if (OtherCode)
      return OtherCode;
    std::optional<Hazard> Witness = Self->Numbers.run(TheRegion, Numbers);
    return Witness ? Witness : Evident;
  };

  // The spellings all compute alike, so each choice of forms is tried once.
  std::map<size_t, std::optional<Hazard>> ByFormCount;
  std::vector<Fix> Offered;
  std::string Failure;
  // Returns whether the numbers fail in a way that a stable form may cure.
  auto Offer = [&](const Spelling &Type, Forms Wanted) {
    Expected<Narrowed> New =
        Narrower(TheRegion, Type, Wanted, Scope, Self->Mode).run();
    if (!New) {
      Failure = llvm::toString(New.takeError());
      return false;
    }
    auto [Entry, IsNew] = ByFormCount.try_emplace(New->Numbers.Forms.size());
    std::optional<Hazard> &Verdict = Entry->second;
    if (IsNew)
      Verdict = Try(New->Numbers);
    Fix &TheFix = New->Edits;
    if (Verdict)
      TheFix.Unsafe = Verdict;
    New->Numbers.Constants = New->WithoutCasts;
    if (!TheFix.mayBeSafe() ||
        (!New->WithoutCasts.empty() && Try(New->Numbers)))
      TheFix.CastRemovals.clear();
    TheFix.Rank = (TheFix.Rank * KindsOfForms) + static_cast<unsigned>(Wanted);
    // `x * x` for a power is the same in every spelling.
    auto Same = llvm::find_if(
        Offered, [&](const Fix &Known) { return Known.Edits == TheFix.Edits; });
    if (Same == Offered.end())
      Offered.push_back(std::move(TheFix));
    else if (TheFix.TypeName != Same->TypeName &&
             std::pair(TheFix.IsMisfit, TheFix.Rank) <
                 std::pair(Same->IsMisfit, Same->Rank))
      *Same = std::move(TheFix);
    return Verdict && (Verdict->What == Hazard::Kind::Range ||
                       Verdict->What == Hazard::Kind::Cancellation);
  };
  bool HasForms = llvm::any_of(TheRegion.Values, [](const Value *Part) {
    return stableFormOf(*Part).has_value();
  });
  for (const Spelling &Type :
       narrowSpellings(TheRegion, Scope, Self->Origins)) {
    bool Fails = Offer(Type, Forms::None);
    if (!HasForms || !Type.Type.empty())
      continue;
    if (Offer(Type, Forms::AlwaysBetter) && Fails)
      Offer(Type, Forms::All);
  }
  if (Offered.empty())
    return llvm::createStringError(Failure);
  return Offered;
}

Fix Fixes::startWidening(const Region &TheRegion) const {
  return wideSpelling(TheRegion, Self->scopeOf(*TheRegion.Function), Self->Code,
                      Self->Origins);
}

std::vector<Site> Fixes::sitesOf(const Region &TheRegion) const {
  std::vector<Site> Sites;
  for (const Value *Part : TheRegion.Values)
    if (Part->isSite())
      Sites.push_back(siteOf(*Part->Source, Self->Code.AST));
  return Sites;
}

std::vector<QuietSite> Fixes::quietSites(const Regions &All) const {
  std::vector<QuietSite> Quiet;
  auto Add = [&](const Region &TheRegion, bool IsDouble) {
    if (!mayBeShared(*TheRegion.Function) ||
        llvm::none_of(TheRegion.Values, std::mem_fn(&Value::isSite)))
      return;
    const FunctionScope &Scope = Self->scopeOf(*TheRegion.Function);
    QuietSite Each{{},
                   namesOfType(TheRegion, Scope, IsDouble ? isDouble : isFloat),
                   describeReading(Scope)};
    if (!IsDouble) {
      Each.HarmlessTypeNames.emplace_back();
      Each.Reason = "this code is also compiled with other types";
    }
    auto Exact = findExactOperands(TheRegion);
    for (const Value *Part : TheRegion.Values)
      if (Part->isSite()) {
        Quiet.emplace_back(Each).At = siteOf(*Part->Source, Self->Code.AST);
        if (IsDouble && Exact.contains(Part))
          Quiet.back().HarmlessTypeNames.emplace_back();
      }
  };
  for (const Region *TheRegion : All.Deliberate)
    Add(*TheRegion, /*IsDouble=*/true);
  for (const Accident &Found : All.Accidents)
    if (Found.Why == Cause::Declaration)
      Add(*Found.TheRegion, /*IsDouble=*/true);
  for (const Region *TheRegion : All.Trivial)
    Add(*TheRegion, /*IsDouble=*/false);

  // `pow(x, 2)` may be the double function for one type, and a class's own or
  // the float one for another.
  for (const DeviceFunction &Function : Self->Code.Functions) {
    if (!Function.Pattern)
      continue;
    for (const CallExpr *Call : All.narrowCallsOf(Function)) {
      const FunctionScope &Scope = Self->scopeOf(Function);
      QuietSite &Each = Quiet.emplace_back(siteOf(*Call, Self->Code.AST));
      Each.Reason = "for another type " +
                    quote(Call->getSourceRange(), Self->Code.AST) +
                    " calls another function";
      if (!mathFunctionOf(*Call) || !isFloat(Call->getType()))
        continue;
      Each.HarmlessTypeNames.emplace_back();
      for (const TypeName &Name : Scope.namesAt(Call->getBeginLoc()))
        if (isFloat(Name.Type))
          Each.HarmlessTypeNames.push_back(Name.Text);
    }
  }
  return Quiet;
}

std::vector<DefinitionEdit> Fixes::harmlessEdits() const {
  // A macro for float leaves no trace in the type that a constant is made.
  if (llvm::any_of(Self->Origins.inUnit(), [](const TypeOrigin &Origin) {
        return Origin.find(NumberKind::Double);
      }))
    return {};
  return findHarmlessEdits(Self->Code.AST);
}

} // namespace floatclean::fp64
