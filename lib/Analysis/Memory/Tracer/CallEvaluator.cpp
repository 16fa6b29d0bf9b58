#include "CallEvaluator.h"
#include "Addressing.h"
#include "ExpressionEvaluator.h"
#include "floatclean/Analysis/Memory/PlainTypes.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace floatclean::tracer {
namespace {

enum class Intrinsic {
  Load,
  Multiply,
  Min,
  Max,
  AssumeAligned,
  Hint,
  Barrier,
  Copy,
  FailedAssertion
};

constexpr std::pair<llvm::StringRef, Intrinsic> Intrinsics[] = {
    {"__ldg", Intrinsic::Load},
    {"__ldca", Intrinsic::Load},
    {"__ldcg", Intrinsic::Load},
    {"__ldcs", Intrinsic::Load},
    {"__ldlu", Intrinsic::Load},
    {"__mul24", Intrinsic::Multiply},
    {"__umul24", Intrinsic::Multiply},
    {"mul24", Intrinsic::Multiply},
    {"min", Intrinsic::Min},
    {"max", Intrinsic::Max},
    {"__builtin_assume_aligned", Intrinsic::AssumeAligned},
    {"__builtin_assume", Intrinsic::Hint},
    {"__builtin_expect", Intrinsic::Hint},
    {"memcpy", Intrinsic::Copy},
    {"__builtin_memcpy", Intrinsic::Copy},
    {"__assert_fail", Intrinsic::FailedAssertion},
    {"__trap", Intrinsic::FailedAssertion},
    {"__builtin_trap", Intrinsic::FailedAssertion},
    {"__builtin_unreachable", Intrinsic::FailedAssertion},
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

/// Whether an overloaded `=` or `+=` acts as the built-in one does.
bool isPlainAssignment(const CXXOperatorCallExpr &Call,
                       const FunctionDecl &Callee) {
  return Call.isAssignmentOp() &&
         (isPlainCopy(Callee) || (isSelfContainedLibraryCode(Callee) &&
                                  isNumeric(Call.getArg(0)->getType()) &&
                                  isNumeric(Call.getArg(1)->getType())));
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

/// The positions of the arguments in the order in which they run. The right
/// side of an assignment is first, also where the operator is overloaded.
llvm::SmallVector<size_t, 8> orderOf(const Expr &Call, size_t Count) {
  auto Order = llvm::to_vector<8>(llvm::seq(Count));
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call);
      Operator && Operator->isAssignmentOp())
    std::ranges::reverse(Order);
  return Order;
}

/// Whether the callee gets numbers that it cannot change.
bool isNumericInput(const Expr &Argument) {
  QualType Type = Argument.getType();
  return isNumeric(Type) && (Argument.isPRValue() || Type.isConstQualified());
}

/// Whether `Passed` is the address of local numbers, as `sincosf` takes them.
bool isLocalData(const TracedValue &Passed, QualType Type) {
  if (Type->isPointerType())
    Type = Type->getPointeeType();
  return Passed.Object && Passed.Object->Space == MemorySpace::Local &&
         (isNumeric(Type) || isNumericContainer(Type));
}

/// Whether it is `&x`, or an array `x`, for a local variable `x`.
bool isAddressOfLocal(const Expr *Pointer) {
  const Expr *Object = Pointer->IgnoreParenCasts();
  if (const auto *Unary = dyn_cast<UnaryOperator>(Object);
      Unary && Unary->getOpcode() == UO_AddrOf)
    Object = Unary->getSubExpr();
  else if (!Object->getType()->isArrayType())
    return false;
  const VarDecl *Variable = namedVariable(Object);
  return Variable && spaceOf(*Variable) == MemorySpace::Local;
}

} // namespace

llvm::SmallVector<TracedValue, 4>
CallEvaluator::evaluateArguments(const Expr *Call, ArgumentList Arguments) {
  llvm::SmallVector<TracedValue, 4> Values(Arguments.size());
  for (size_t Position : orderOf(*Call, Arguments.size()))
    Values[Position] = Expressions.evaluate(Arguments[Position]);
  return Values;
}

TracedValue CallEvaluator::evaluateCall(const CallExpr *Call) {
  const FunctionDecl *Callee = Call->getDirectCallee();
  auto Arguments = argumentsOf(*Call);
  // The `f()` of `f().staticMethod()`, or what yields a pointer to a function.
  const Expr *Named = Call->getCallee()->IgnoreParenImpCasts();
  if (!isa<DeclRefExpr>(Named) &&
      !(isa<CXXMemberCallExpr>(Call) && isa<MemberExpr>(Named)))
    Expressions.evaluate(Call->getCallee());
  if (!Callee || Call->containsErrors())
    return evaluateOpaqueCall(Call, Arguments, /*MayBePure=*/false);
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Call);
      Operator && isPlainAssignment(*Operator, *Callee))
    return evaluateObjectAssignment(Operator);
  if (Callee->getIdentifier() && Callee->getName().starts_with("__shfl"))
    State.Recorder.recordShuffle();
  if (std::optional<TracedValue> Result = evaluateIntrinsic(Call))
    return *Result;
  // A destructor goes on to the members, which its body does not show.
  const DeviceFunction *Inlined =
      isa<CXXDestructorDecl>(Callee) ? nullptr : Inliner.admit(Callee);
  if (!Inlined)
    return evaluateOpaqueCall(Call, Arguments,
                              isSelfContainedLibraryCode(*Callee));

  // All are evaluated before any is passed, since one may call `Callee` too.
  auto Values = evaluateArguments(Call, Arguments);
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  // A static `operator()` is still called on an object.
  bool HasObject = Method && !Values.empty() &&
                   (Method->isImplicitObjectMemberFunction() ||
                    (Method->isStatic() && isa<CXXOperatorCallExpr>(Call)));
  if (!HasObject)
    return Inliner.inlineCall(*Inlined, Call, std::nullopt, Values);
  std::optional<TracedValue> This = Values.front();
  // Inside a lambda, `this` is the one that it captured, not the closure.
  if (isLambdaCallOperator(Method))
    This.reset();
  return Inliner.inlineCall(*Inlined, Call, This,
                            llvm::ArrayRef(Values).drop_front());
}

TracedValue
CallEvaluator::evaluateConstruction(const CXXConstructExpr *Construction) {
  const CXXConstructorDecl *Constructor = Construction->getConstructor();
  llvm::SmallVector<const Expr *, 8> Arguments(Construction->arguments());
  if (isPlainCopy(*Constructor) && Arguments.size() == 1)
    Expressions.fetch(Arguments.front());
  else if (Constructor->isDefaulted() && Constructor->isDefaultConstructor())
    Objects.constructByDefault(*Construction);
  else if (const DeviceFunction *Inlined = Inliner.admit(Constructor))
    Inliner.inlineCall(*Inlined, Construction, State.Objects.makeTemporary(),
                       evaluateArguments(Construction, Arguments));
  else
    evaluateOpaqueCall(Construction, Arguments,
                       isSelfContainedLibraryCode(*Constructor));
  return State.Unknowns.make();
}

/// `memcpy(&to, &from, size)` between locals, which is how bits are cast, is
/// a load and a store.
std::optional<TracedValue> CallEvaluator::evaluateCopy(const CallExpr *Call) {
  if (Call->getNumArgs() != 3 || !isAddressOfLocal(Call->getArg(0)) ||
      !isAddressOfLocal(Call->getArg(1)))
    return std::nullopt;
  auto Addresses = evaluateArguments(Call, argumentsOf(*Call));
  // As a `char`, the store may change a value of any type.
  State.Memory.load(Call, Addresses[1], State.AST.CharTy);
  State.Memory.store(Call, Addresses[0], State.AST.CharTy);
  return Addresses[0];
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
  case Intrinsic::Copy:
    return evaluateCopy(Call);
  case Intrinsic::FailedAssertion:
    // The program ends, so it does not matter which stores were made. In the
    // traced function it stays a fence, since there it guards the next access.
    if (State.Stack.isAtRoot())
      return std::nullopt;
    State.Recorder.recordAssertion();
    return State.Unknowns.make();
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
  const MemoryObject *Container = nullptr;
  // What is passed by reference is read only once all arguments have run.
  llvm::SmallVector<const Expr *, 4> Referenced;
  for (size_t Position : orderOf(*Call, Arguments.size())) {
    const Expr *Argument = Arguments[Position];
    if (Argument->isGLValue() && isNumericInput(*Argument) &&
        !Argument->HasSideEffects(State.AST)) {
      Referenced.push_back(Argument);
      continue;
    }
    if (isNumericInput(*Argument)) {
      TracedValue Number = Expressions.evaluateToValue(Argument);
      Varies |= Number.Offset.Varies;
      // An address can be passed as an integer.
      IsPure &= !Number.Object;
      continue;
    }
    TracedValue Passed = Expressions.evaluate(Argument);
    Varies |= ByThread;
    if (!isLocalData(Passed, Argument->getType())) {
      IsPure = false;
      continue;
    }
    // As a `char`, the store may change a value of any type.
    State.Memory.store(Argument, Passed, State.AST.CharTy);
    HasResult = true;
    if (Arguments.size() <= 2 && Position == 0 &&
        isNumericContainer(Argument->getType()))
      Container = Passed.Object;
  }
  for (const Expr *Argument : Referenced)
    Varies |= Expressions.fetch(Argument).Offset.Varies;
  if (!IsPure || !HasResult)
    State.Recorder.recordFence();
  if (!IsPure)
    return State.Unknowns.make();
  TracedValue Result = State.Unknowns.make(Varies | ByTime);
  // `a[k]` and `std::get<0>(a)` refer to a part of `a`.
  if (Call->isGLValue())
    Result.Object = Container;
  return Result;
}

} // namespace floatclean::tracer
