#include "CallEvaluator.h"
#include "Addressing.h"
#include "ExpressionEvaluator.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace floatclean::tracer {
namespace {

enum class Intrinsic { Load, Multiply, Min, Max, AssumeAligned, Hint, Barrier };

constexpr std::pair<llvm::StringRef, Intrinsic> Intrinsics[] = {
    {"__ldg", Intrinsic::Load},
    {"__ldca", Intrinsic::Load},
    {"__ldcg", Intrinsic::Load},
    {"__ldcs", Intrinsic::Load},
    {"__ldlu", Intrinsic::Load},
    {"__mul24", Intrinsic::Multiply},
    {"__umul24", Intrinsic::Multiply},
    {"min", Intrinsic::Min},
    {"max", Intrinsic::Max},
    {"__builtin_assume_aligned", Intrinsic::AssumeAligned},
    {"__builtin_assume", Intrinsic::Hint},
    {"__builtin_expect", Intrinsic::Hint},
    // A function without a result, like `__syncthreads`, is a fence anyway.
    {"__syncthreads_and", Intrinsic::Barrier},
    {"__syncthreads_count", Intrinsic::Barrier},
    {"__syncthreads_or", Intrinsic::Barrier},
    {"clock", Intrinsic::Barrier},
    {"clock64", Intrinsic::Barrier}};

std::optional<Intrinsic> intrinsicOf(const FunctionDecl &Callee) {
  if (!Callee.getIdentifier() || isa<CXXMethodDecl>(Callee))
    return std::nullopt;
  StringRef Called = Callee.getName();
  for (const auto &[Name, Kind] : Intrinsics)
    if (Name == Called && isLibraryCode(Callee))
      return Kind;
  return std::nullopt;
}

/// A number, or one of CUDA's half, vector and complex types.
bool isNumeric(QualType Type) {
  const RecordDecl *Record = Type->getAsRecordDecl();
  if (!Record)
    return Type->isArithmeticType() || Type->isEnumeralType();
  return isLibraryCode(*Record) &&
         Record->getDeclContext()->getRedeclContext()->isTranslationUnit();
}

/// Whether `Callee` copies a whole object and does nothing else.
bool isPlainCopy(const FunctionDecl *Callee) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  if (!Method)
    return false;
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(Method);
  bool Copies = Constructor ? Constructor->isCopyOrMoveConstructor()
                            : Method->isCopyAssignmentOperator() ||
                                  Method->isMoveAssignmentOperator();
  return Copies && (Method->isDefaulted() || isLibraryCode(*Method));
}

/// Whether an overloaded `=` or `+=` acts as the built-in one does.
bool isPlainAssignment(const CXXOperatorCallExpr &Call,
                       const FunctionDecl &Callee) {
  return Call.isAssignmentOp() &&
         (isPlainCopy(&Callee) ||
          (isLibraryCode(Callee) && isNumeric(Call.getArg(0)->getType())));
}

/// The object without the casts that add `const` to it.
const Expr *bareObject(const Expr *Node) {
  const auto *Cast = dyn_cast<ImplicitCastExpr>(Node->IgnoreParens());
  return Cast && Cast->getCastKind() == CK_NoOp ? bareObject(Cast->getSubExpr())
                                                : Node->IgnoreParens();
}

/// The object of a method comes first, as it does in a call of an operator.
llvm::SmallVector<const Expr *, 8> argumentsOf(const CallExpr &Call) {
  llvm::SmallVector<const Expr *, 8> Arguments;
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(&Call))
    if (const Expr *Object = Member->getImplicitObjectArgument())
      Arguments.push_back(Object);
  llvm::append_range(Arguments, Call.arguments());
  return Arguments;
}

/// Whether the callee gets a number that it cannot change.
bool isNumericInput(const Expr &Argument) {
  QualType Type = Argument.getType();
  return isNumeric(Type) && (Argument.isPRValue() || Type.isConstQualified());
}

/// Whether `Passed` is a local number for the callee to fill in, as `sincosf`
/// does.
bool isLocalOutput(const TracedValue &Passed, QualType Type) {
  return Passed.Object && Passed.Object->Space == MemorySpace::Local &&
         isNumeric(Type->isPointerType() ? Type->getPointeeType() : Type);
}

} // namespace

TracedValue CallEvaluator::evaluateCall(const CallExpr *Call) {
  const FunctionDecl *Callee = Call->getDirectCallee();
  auto Arguments = argumentsOf(*Call);
  if (!Callee || Call->containsErrors())
    return evaluateOpaqueCall(Call, Arguments, /*MayBePure=*/false);
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Call);
      Operator && isPlainAssignment(*Operator, *Callee))
    return evaluateObjectAssignment(Operator);
  if (std::optional<TracedValue> Result = evaluateIntrinsic(Call))
    return *Result;
  const DeviceFunction *Inlined = Inliner.admit(Callee);
  if (!Inlined)
    return evaluateOpaqueCall(Call, Arguments, isLibraryCode(*Callee));

  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  if (!Method || !Method->isImplicitObjectMemberFunction() || Arguments.empty())
    return Inliner.inlineCall(*Inlined, Call, std::nullopt, Arguments);
  std::optional<TracedValue> This = Expressions.evaluate(Arguments.front());
  // Inside a lambda, `this` is the one that it captured, not the closure.
  if (isLambdaCallOperator(Method))
    This.reset();
  return Inliner.inlineCall(*Inlined, Call, This,
                            ArgumentList(Arguments).drop_front());
}

TracedValue
CallEvaluator::evaluateConstruction(const CXXConstructExpr *Construction) {
  const CXXConstructorDecl *Constructor = Construction->getConstructor();
  llvm::SmallVector<const Expr *, 8> Arguments(Construction->arguments());
  if (isPlainCopy(Constructor) && !Arguments.empty())
    Expressions.fetch(Arguments.front());
  else if (const DeviceFunction *Inlined = Inliner.admit(Constructor))
    Inliner.inlineCall(*Inlined, Construction, State.Objects.makeTemporary(),
                       Arguments);
  else if (!Constructor->isDefaulted())
    evaluateOpaqueCall(Construction, Arguments, isLibraryCode(*Constructor));
  return State.Unknowns.make();
}

TracedValue
CallEvaluator::evaluateObjectAssignment(const CXXOperatorCallExpr *Call) {
  Expressions.evaluateToValue(Call->getArg(1));
  const Expr *Written = bareObject(Call->getArg(0));
  Address Addr = Expressions.evaluate(Written);
  if (Call->getOperator() != OO_Equal)
    State.Memory.load(Written, Addr, Written->getType());
  State.Memory.store(Written, Addr, Written->getType());
  return Addr;
}

/// Unset, with no argument evaluated, if `Call` is not one that is known.
std::optional<TracedValue>
CallEvaluator::evaluateIntrinsic(const CallExpr *Call) {
  std::optional<Intrinsic> Kind = intrinsicOf(*Call->getDirectCallee());
  if (!Kind)
    return std::nullopt;
  auto Operand = [&](unsigned Number) {
    return Expressions.evaluateToValue(Call->getArg(Number));
  };
  bool HasTwoIntegers =
      Call->getNumArgs() == 2 && Call->getType()->isIntegerType();

  switch (*Kind) {
  case Intrinsic::Barrier:
    return evaluateOpaqueCall(Call, argumentsOf(*Call), /*MayBePure=*/false);
  case Intrinsic::Hint:
    return HasTwoIntegers ? Operand(0) : State.Unknowns.make();
  case Intrinsic::AssumeAligned: {
    if (!Call->getNumArgs())
      return std::nullopt;
    Address Pointer = State.Objects.asPointer(Operand(0));
    State.Stack.noteAlignmentTest(Pointer.Object);
    return Pointer;
  }
  case Intrinsic::Load: {
    if (!Call->getNumArgs())
      return std::nullopt;
    Address Addr = dereference(Call, Operand(0), State);
    // nvcc never joins these, whatever their alignment.
    Addr.VisibleAlignment = 1;
    return State.Memory.load(Call, Addr, Call->getType());
  }
  case Intrinsic::Multiply:
  case Intrinsic::Min:
  case Intrinsic::Max: {
    // `std::min` returns a reference.
    if (!HasTwoIntegers || Call->isGLValue())
      return std::nullopt;
    SymbolicValue A = Operand(0).Offset;
    SymbolicValue B = Operand(1).Offset;
    if (Kind == Intrinsic::Multiply)
      return integer(A * B);
    return integer(
        apply(Kind == Intrinsic::Min ? Operation::Min : Operation::Max, A, B));
  }
  }
  llvm_unreachable("every intrinsic is handled");
}

/// A call whose body is not traced is a fence, unless it is a library function
/// (`MayBePure`) that takes only numbers and gives some back.
TracedValue CallEvaluator::evaluateOpaqueCall(const Expr *Call,
                                              ArgumentList Arguments,
                                              bool MayBePure) {
  bool IsPure = MayBePure;
  bool HasResult = !Call->getType()->isVoidType();
  // A library function of no arguments reads a register, like `__activemask`.
  uint8_t Varies = Arguments.empty() ? ByThread : Invariant;
  for (const Expr *Argument : Arguments) {
    if (isNumericInput(*Argument)) {
      Varies |= Expressions.evaluateToValue(Argument).Offset.Varies;
      continue;
    }
    TracedValue Passed = Expressions.evaluate(Argument);
    Varies |= ByThread;
    if (isLocalOutput(Passed, Argument->getType())) {
      // As a `char`, the store may change a value of any type.
      State.Memory.store(Argument, Passed, State.AST.CharTy);
      HasResult = true;
    } else {
      IsPure = false;
    }
  }
  if (!IsPure || !HasResult)
    State.Recorder.recordFence();
  return IsPure ? State.Unknowns.make(Varies | ByTime) : State.Unknowns.make();
}

} // namespace floatclean::tracer
