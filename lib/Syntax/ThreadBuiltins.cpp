#include "floatclean/Syntax/ThreadBuiltins.h"
#include "floatclean/Syntax/DeviceCode.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace floatclean {
namespace {

using enum ThreadBuiltin::Kind;

/// `Object.Member`
struct MemberUse {
  const Expr *Object = nullptr;
  const NamedDecl *Member = nullptr;
};

/// nvcc's headers declare the components as fields, and Clang's as properties.
std::optional<MemberUse> memberUseOf(const Expr *Node) {
  if (const auto *Pseudo = dyn_cast<PseudoObjectExpr>(Node))
    Node = Pseudo->getSyntacticForm();
  MemberUse Use;
  if (const auto *Property = dyn_cast<MSPropertyRefExpr>(Node))
    Use = {Property->getBaseExpr(), Property->getPropertyDecl()};
  else if (const auto *Field = dyn_cast<MemberExpr>(Node))
    Use = {Field->getBase(), Field->getMemberDecl()};
  if (const auto *Opaque = dyn_cast_or_null<OpaqueValueExpr>(Use.Object))
    Use.Object = Opaque->getSourceExpr();
  return Use.Object ? std::optional(Use) : std::nullopt;
}

std::optional<ThreadBuiltin::Kind> kindNamed(StringRef Name) {
  return llvm::StringSwitch<std::optional<ThreadBuiltin::Kind>>(Name)
      .Case("threadIdx", ThreadIndex)
      .Case("blockIdx", BlockIndex)
      .Case("blockDim", BlockSize)
      .Case("gridDim", GridSize)
      .Default(std::nullopt);
}

std::optional<unsigned> axisNamed(StringRef Name) {
  return llvm::StringSwitch<std::optional<unsigned>>(Name)
      .Case("x", 0)
      .Case("y", 1)
      .Case("z", 2)
      .Default(std::nullopt);
}

/// OpenCL's functions. HIP 5 has them too, behind `hipThreadIdx_x` and its kin.
std::optional<ThreadBuiltin::Kind> kindOfFunction(StringRef Name) {
  Name.consume_front("__ockl_");
  return llvm::StringSwitch<std::optional<ThreadBuiltin::Kind>>(Name)
      .Case("get_local_id", ThreadIndex)
      .Case("get_group_id", BlockIndex)
      .Cases({"get_local_size", "get_enqueued_local_size"}, BlockSize)
      .Case("get_num_groups", GridSize)
      .Case("get_global_id", GlobalIndex)
      .Case("get_global_size", GlobalSize)
      .Default(std::nullopt);
}

std::optional<ThreadBuiltin> builtinCalledBy(const CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  if (!Callee || !isLibraryCode(*Callee))
    return std::nullopt;
  // In HIP 5 a component is an object that converts to a number, and
  // `gridDim.x * blockDim.x` is an operator of its own.
  if (const auto *Method = dyn_cast<CXXMemberCallExpr>(&Call))
    return isa<CXXConversionDecl>(Callee)
               ? threadBuiltinOf(
                     Method->getImplicitObjectArgument()->IgnoreParenImpCasts())
               : std::nullopt;
  if (Callee->getOverloadedOperator() == OO_Star && Call.getNumArgs() == 2) {
    auto Factor = [&](unsigned Index) {
      return threadBuiltinOf(Call.getArg(Index)->IgnoreUnlessSpelledInSource());
    };
    std::optional<ThreadBuiltin> First = Factor(0);
    return First && Factor(1) && Call.getType()->isIntegerType()
               ? std::optional(ThreadBuiltin{GlobalSize, First->Axis})
               : std::nullopt;
  }
  std::optional<ThreadBuiltin::Kind> What =
      Callee->getIdentifier() && Call.getNumArgs() == 1
          ? kindOfFunction(Callee->getName())
          : std::nullopt;
  const auto *Axis =
      What ? dyn_cast<IntegerLiteral>(Call.getArg(0)->IgnoreParenImpCasts())
           : nullptr;
  if (!What || !Axis || Axis->getValue().ugt(2))
    return std::nullopt;
  return ThreadBuiltin{*What, unsigned(Axis->getValue().getZExtValue())};
}

} // namespace

std::optional<ThreadBuiltin> threadBuiltinOf(const Expr *Node) {
  if (const auto *Call = dyn_cast<CallExpr>(Node))
    return builtinCalledBy(*Call);
  std::optional<MemberUse> Use = memberUseOf(Node);
  const auto *Name =
      Use ? dyn_cast<DeclRefExpr>(Use->Object->IgnoreParens()) : nullptr;
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  if (!Variable || !Variable->isFileVarDecl() || !Variable->getIdentifier() ||
      !Use->Member->getIdentifier())
    return std::nullopt;
  std::optional<ThreadBuiltin::Kind> What = kindNamed(Variable->getName());
  std::optional<unsigned> Axis = axisNamed(Use->Member->getName());
  if (!What || !Axis)
    return std::nullopt;
  return ThreadBuiltin{*What, *Axis};
}

} // namespace floatclean
