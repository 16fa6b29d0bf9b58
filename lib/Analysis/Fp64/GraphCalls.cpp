#include "GraphBuilder.h"
#include "floatclean/Syntax/Constants.h"
#include "floatclean/Syntax/FloatTypes.h"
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

/// False for a namesake of a math function, such as `abs` of a complex number.
bool takesNumbers(const CallExpr &Call) {
  return llvm::none_of(Call.arguments(), [](const Expr *Argument) {
    return Argument->getType()->isRecordType() && !isHalf(Argument->getType());
  });
}

/// The narrow type to which a library function converts each double argument
/// before all else, as `convert_int` and the operators of HIP's `float4` do.
/// Null for any other function.
QualType conversionBy(const Expr &Call, const FunctionDecl &Callee) {
  if (!isLibraryCode(Callee) || involvesDouble(Call.getType()))
    return {};
  if (Callee.getLangOpts().OpenCL &&
      (Callee.getName().starts_with("vstore_half") ||
       Callee.getName().starts_with("vstorea_half")))
    return Callee.getASTContext().HalfTy;
  if (Callee.getLangOpts().OpenCL)
    return Callee.getName().starts_with("convert_") ? Call.getType()
                                                    : QualType();
  return Callee.getIdentifier() ? QualType()
                                : hipVectorElementOf(Call.getType());
}

} // namespace

Value *GraphBuilder::walkCall(const Expr &Call) {
  bool IsDouble = Typing.isDoubleValued(Call);
  const FunctionDecl *Callee = nullptr;
  ArrayRef<const Expr *> Arguments;
  if (const auto *Plain = dyn_cast<CallExpr>(&Call)) {
    const MathFunction *Math = mathFunctionOf(*Plain);
    if (Math && (IsDouble || takesDouble(*Plain)) && takesNumbers(*Plain)) {
      Value *Result = addMathCall(*Plain, *Math);
      if (!IsDouble)
        Draft.addSink(sinkKindOf(Call.getType()), Result, Call.getType());
      return Result;
    }
    if (IsDouble)
      if (std::optional<double> Number = constantOf(Call, AST))
        return Draft.addLeaf(Op::Constant, Call, Number);
    const FunctionDecl *Direct = Plain->getDirectCallee();
    bool Converts = Direct && !conversionBy(Call, *Direct).isNull();
    if (Value *Result = Converts ? nullptr : addPromotedCall(Call)) {
      // An object of doubles that is converted at once does not get here.
      if (!IsDouble)
        Draft.addSink(involvesDouble(Call.getType()) ? SinkKind::Double
                                                     : SinkKind::Float,
                      Result);
      return Result;
    }
    Callee = Plain->getDirectCallee();
    if (Callee && Callee->getIdentifier() &&
        findMathFunction(Callee->getName()))
      Draft.addNarrowCall(*Plain);
    if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Plain);
        Operator && Operator->isAssignmentOp())
      Draft.expectSink(*Plain->getArg(1), Plain->getArg(0));
    Arguments = {Plain->getArgs(), Plain->getNumArgs()};
    walkOperand(Plain->getCallee());
    // A member operator lists its object among the arguments.
    if (isa<CXXOperatorCallExpr>(Plain) &&
        isa_and_nonnull<CXXMethodDecl>(Callee) &&
        Arguments.size() > Callee->getNumParams())
      walkOperand(Arguments.consume_front());
  } else {
    const auto &Construction = cast<CXXConstructExpr>(Call);
    Callee = Construction.getConstructor();
    Arguments = {Construction.getArgs(), Construction.getNumArgs()};
  }

  if (const auto *Constructor = dyn_cast_or_null<CXXConstructorDecl>(Callee);
      Constructor && Constructor->isDefaulted() &&
      Constructor->isDefaultConstructor() && !isLibraryCode(*Constructor) &&
      WalkedDefaults.insert(Constructor).second)
    walkInitializers(*Constructor);
  if (Value *Result = walkArguments(Call, Callee, Arguments))
    return Result;
  return IsDouble ? Draft.addLeaf(Op::DoubleData, Call) : nullptr;
}

Value *GraphBuilder::walkArguments(const Expr &Call, const FunctionDecl *Callee,
                                   ArrayRef<const Expr *> Arguments) {
  if (Callee)
    for (auto [Parameter, Argument] :
         llvm::zip(Callee->parameters(), Arguments))
      Draft.expectSink(*Argument, Parameter);
  // `__half(0.1)` and `h = 0.1` are conversions.
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  if (Method && Arguments.size() == 1 &&
      isHalf(AST.getCanonicalTagType(Method->getParent())) &&
      Typing.isDoubleValued(*Arguments[0])) {
    walkConverted(*Arguments[0], Call.getType());
    return nullptr;
  }
  if (QualType Narrow = Callee ? conversionBy(Call, *Callee) : QualType();
      !Narrow.isNull()) {
    for (const Expr *Argument : Arguments)
      walkConverted(*Argument, Narrow);
    return nullptr;
  }
  if (const FunctionDecl *Definition =
          Callee ? Callee->getDefinition() : nullptr)
    if (const Graph *Inside = GraphOf(*Definition))
      return addHelperCall(Call, *Definition, *Inside, Arguments);
  walkOpaqueCall(Call, Callee, Arguments);
  return nullptr;
}

Value *GraphBuilder::addMathCall(const CallExpr &Call,
                                 const MathFunction &Math) {
  SmallVector<Value *, 3> Operands;
  for (auto [Role, Argument] : llvm::zip(Math.Parameters, Call.arguments())) {
    if (Role == 'r')
      Operands.push_back(addValue(*Argument));
    else
      walkOperand(Argument);
  }
  Value *Result = Draft.addOperation(Op::MathCall, Call, Operands, &Math);
  if (Math.takesPointer())
    Draft.addSink(SinkKind::Double, Result);
  // `std::max<double>` asks for double as plainly as a cast does.
  if (hasExplicitTemplateArguments(Call))
    return Draft.addOperation(Op::Cast, Call, {Result});
  return Result;
}

Value *GraphBuilder::addHelperCall(const Expr &Call, const FunctionDecl &Callee,
                                   const Graph &Inside,
                                   ArrayRef<const Expr *> Arguments) {
  bool IsGeneric = deducesItsPrecision(Call, Callee);
  const Region *Returned = Inside.SignatureRegions.lookup(&Callee);
  SmallVector<Value *, 3> Operands;
  llvm::SmallDenseMap<const Region *, const Value *> FirstArgument;
  for (auto [Index, Argument] : llvm::enumerate(Arguments)) {
    const ParmVarDecl *Parameter =
        Index < Callee.getNumParams() ? Callee.getParamDecl(Index) : nullptr;
    const Region *Entered = Inside.SignatureRegions.lookup(Parameter);
    if (!Entered) {
      walkOperand(Argument);
      continue;
    }
    Value *Passed = addValue(*Argument);
    Draft.addHelperUse(Passed,
                       {&Call, Entered, IsGeneric ? nullptr : Parameter});
    // All arguments of a template join one region, since a fix to some of them
    // would break the deduction.
    const Region *Group = IsGeneric ? Returned : Entered;
    Draft.connect(Passed,
                  FirstArgument.try_emplace(Group, Passed).first->second);
    if (Returned && Group == Returned)
      Operands.push_back(Passed);
    else
      Draft.addSink(SinkKind::Helper, Passed);
  }
  if (!Returned)
    return nullptr;
  Value *Result = Draft.addOperation(
      IsGeneric ? Op::GenericCall : Op::HelperCall, Call, Operands);
  Draft.addHelperUse(Result, {&Call, Returned, IsGeneric ? nullptr : &Callee});
  for (auto [Captured, User] : Inside.Captures)
    if (const auto *Variable = dyn_cast<VarDecl>(Captured);
        User == Returned && Draft.follows(Variable))
      Draft.connect(Result, *Variable);
  return Result;
}

void GraphBuilder::walkOpaqueCall(const Expr &Call, const FunctionDecl *Callee,
                                  ArrayRef<const Expr *> Arguments) {
  for (auto [Index, Argument] : llvm::enumerate(Arguments)) {
    if (Callee && Index >= Callee->getNumParams() &&
        Typing.isDoubleValued(*Argument))
      Draft.addSink(SinkKind::Variadic, addValue(*Argument));
    else if (isa<CXXConstructExpr, CXXOperatorCallExpr>(Call) &&
             Call.getType()->isRecordType() &&
             !involvesDouble(Call.getType()) && isPromotedObject(*Argument))
      Draft.addSink(SinkKind::Float,
                    addPromotedCall(*Argument->IgnoreUnlessSpelledInSource()));
    else
      walkOperand(Argument);
  }
  if (!Callee || !isLibraryCode(*Callee) || Callee->isTrivial())
    return;
  const auto *Member = dyn_cast<CXXMemberCallExpr>(&Call);
  StringRef Name = nameIfHidesFp64(libraryNameOf(*Callee));
  if (!Name.empty() || involvesDouble(Call.getType()) ||
      (Member && involvesDouble(Member->getObjectType())) ||
      llvm::any_of(Arguments, [&](const Expr *Argument) {
        return involvesDouble(Argument->getType()) &&
               !isPromotedObject(*Argument);
      }))
    Draft.addLibraryUse(Call, Name);
}

} // namespace floatclean::fp64
