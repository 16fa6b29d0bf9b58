#include "GraphBuilder.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace floatclean::fp64 {
namespace {

/// A method goes by the name of its class.
StringRef libraryNameOf(const FunctionDecl &Callee) {
  const NamedDecl *Named = &Callee;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Callee))
    Named = Method->getParent();
  return Named->getIdentifier() ? Named->getName() : "";
}

/// Whether overload resolution picked the double version of a math function.
bool takesDouble(const CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  return Callee && llvm::any_of(Callee->parameters(), [](const ParmVarDecl *P) {
           return isDouble(P->getType().getNonReferenceType());
         });
}

/// Whether float arguments would make every double of `Callee`'s signature a
/// float.
bool deducesItsPrecision(const Expr &Call, const FunctionDecl &Callee) {
  const FunctionTemplateDecl *Template = Callee.getPrimaryTemplate();
  if (!Template || hasExplicitTemplateArguments(Call))
    return false;
  const FunctionDecl &Written = *Template->getTemplatedDecl();
  auto IsDouble = [](QualType T) { return isDouble(T.getNonReferenceType()); };
  auto IsDoubleParameter = [&](const ParmVarDecl *Parameter) {
    return IsDouble(Parameter->getType());
  };
  return !IsDouble(Written.getReturnType()) &&
         llvm::none_of(Written.parameters(), IsDoubleParameter) &&
         llvm::any_of(Callee.parameters(), IsDoubleParameter) &&
         llvm::none_of(Callee.parameters(), [&](const ParmVarDecl *Parameter) {
           return !IsDoubleParameter(Parameter) &&
                  involvesDouble(Parameter->getType());
         });
}

} // namespace

Value *GraphBuilder::call(const Expr &Call) {
  bool IsDouble = Typing.isDoubleValued(Call);
  const FunctionDecl *Callee = nullptr;
  ArrayRef<const Expr *> Arguments;
  if (const auto *Plain = dyn_cast<CallExpr>(&Call)) {
    const MathFunction *Math = mathFunctionOf(*Plain);
    if (Math && (IsDouble || takesDouble(*Plain))) {
      Value *Result = mathCall(*Plain, *Math);
      if (!IsDouble)
        Draft.addSink(destinationOf(Call.getType()), Result, Call.getType());
      return Result;
    }
    if (IsDouble)
      if (std::optional<double> Number = constantOf(Call, AST))
        return Draft.addLeaf(Op::Constant, Call, Number);
    Callee = Plain->getDirectCallee();
    Arguments = {Plain->getArgs(), Plain->getNumArgs()};
    operand(Plain->getCallee());
    // A member operator lists its object among the arguments.
    if (isa<CXXOperatorCallExpr>(Plain) &&
        isa_and_nonnull<CXXMethodDecl>(Callee) &&
        Arguments.size() > Callee->getNumParams())
      operand(Arguments.consume_front());
  } else {
    const auto &Construction = cast<CXXConstructExpr>(Call);
    Callee = Construction.getConstructor();
    Arguments = {Construction.getArgs(), Construction.getNumArgs()};
  }

  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  if (Method && Arguments.size() == 1 &&
      isHalf(AST.getCanonicalTagType(Method->getParent())) &&
      Typing.isDoubleValued(*Arguments[0])) {
    flowInto(*Arguments[0], Call.getType());
  } else if (const FunctionDecl *Definition =
                 Callee ? Callee->getDefinition() : nullptr;
             const Graph *Inside =
                 Definition ? GraphOf(*Definition) : nullptr) {
    if (Value *Result = helperCall(Call, *Definition, *Inside, Arguments))
      return Result;
  } else {
    opaqueCall(Call, Callee, Arguments);
  }
  return IsDouble ? Draft.addLeaf(Op::DoubleData, Call) : nullptr;
}

Value *GraphBuilder::mathCall(const CallExpr &Call, const MathFunction &Math) {
  SmallVector<Value *, 3> Operands;
  for (auto [Role, Argument] : llvm::zip(Math.Parameters, Call.arguments())) {
    if (Role == 'r')
      Operands.push_back(valueOf(*Argument));
    else
      operand(Argument);
  }
  Value *Result = Draft.addOperation(Op::MathCall, Call, Operands, &Math);
  if (Math.Parameters.contains('p'))
    Draft.addSink(Destination::Double, Result);
  // `std::max<double>` asks for double as plainly as a cast does.
  if (hasExplicitTemplateArguments(Call))
    return Draft.addOperation(Op::Cast, Call, {Result});
  return Result;
}

Value *GraphBuilder::helperCall(const Expr &Call, const FunctionDecl &Callee,
                                const Graph &Inside,
                                ArrayRef<const Expr *> Arguments) {
  bool IsGeneric = deducesItsPrecision(Call, Callee);
  const Region *Returned = Inside.Ports.lookup(&Callee);
  SmallVector<Value *, 3> Operands;
  llvm::SmallDenseMap<const Region *, const Value *> FirstArgument;
  for (auto [Index, Argument] : llvm::enumerate(Arguments)) {
    const ParmVarDecl *Parameter =
        Index < Callee.getNumParams() ? Callee.getParamDecl(Index) : nullptr;
    const Region *Entered = Inside.Ports.lookup(Parameter);
    if (!Entered) {
      operand(Argument);
      continue;
    }
    Value *Passed = valueOf(*Argument);
    Draft.addHelperUse(Passed,
                       {&Call, Entered, IsGeneric ? nullptr : Parameter});
    // The arguments of a template must keep one type, whatever it does.
    const Region *Group = IsGeneric ? Returned : Entered;
    Draft.connect(Passed,
                  FirstArgument.try_emplace(Group, Passed).first->second);
    if (Returned && Group == Returned)
      Operands.push_back(Passed);
    else
      Draft.addSink(Destination::Helper, Passed);
  }
  if (!Returned)
    return nullptr;
  Value *Result = Draft.addOperation(
      IsGeneric ? Op::GenericCall : Op::HelperCall, Call, Operands);
  Draft.addHelperUse(Result, {&Call, Returned, IsGeneric ? nullptr : &Callee});
  return Result;
}

void GraphBuilder::opaqueCall(const Expr &Call, const FunctionDecl *Callee,
                              ArrayRef<const Expr *> Arguments) {
  for (auto [Index, Argument] : llvm::enumerate(Arguments)) {
    if (Callee && Index >= Callee->getNumParams() &&
        Typing.isDoubleValued(*Argument))
      Draft.addSink(Destination::Variadic, valueOf(*Argument));
    else
      operand(Argument);
  }
  if (!Callee || !isLibraryCode(*Callee) || Callee->isTrivial())
    return;
  const auto *Member = dyn_cast<CXXMemberCallExpr>(&Call);
  StringRef Name = nameIfHidesFp64(libraryNameOf(*Callee));
  if (!Name.empty() || involvesDouble(Call.getType()) ||
      (Member && involvesDouble(Member->getObjectType())) ||
      llvm::any_of(Arguments, [](const Expr *Argument) {
        return involvesDouble(Argument->getType());
      }))
    Draft.addLibraryUse(Call, Name);
}

} // namespace floatclean::fp64
