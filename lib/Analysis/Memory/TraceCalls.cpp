// The tracer's calls: the user's functions are inlined, and a library's are
// judged by their signatures.

#include "Tracer.h"
#include "clang/AST/ASTLambda.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace floatclean {
namespace {

constexpr size_t DeepestInlining = 24;
/// What each node of a function adds to the fuel when it is first entered.
constexpr size_t FuelPerNode = 16;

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
    // The barriers that return nothing need no row.
    {"__syncthreads_and", Intrinsic::Barrier},
    {"__syncthreads_count", Intrinsic::Barrier},
    {"__syncthreads_or", Intrinsic::Barrier},
    {"clock", Intrinsic::Barrier},
    {"clock64", Intrinsic::Barrier}};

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
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  if (!Method)
    return false;
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(Method);
  bool Copies = Constructor ? Constructor->isCopyOrMoveConstructor()
                            : Method->isCopyAssignmentOperator() ||
                                  Method->isMoveAssignmentOperator();
  return Copies && (Method->isDefaulted() || isLibraryCode(*Method));
}

/// The object without the cast that adds `const` to it.
const Expr *bareObject(const Expr *Node) {
  const auto *Cast = dyn_cast<ImplicitCastExpr>(Node->IgnoreParens());
  return Cast && Cast->getCastKind() == CK_NoOp ? bareObject(Cast->getSubExpr())
                                                : Node->IgnoreParens();
}

} // namespace

Tracer::Value Tracer::evaluateCall(const CallExpr *Call) {
  const FunctionDecl *Callee = Call->getDirectCallee();
  llvm::SmallVector<const Expr *, 8> Arguments(Call->arguments());
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(Call))
    if (const Expr *Object = Member->getImplicitObjectArgument())
      Arguments.insert(Arguments.begin(), Object);
  if (!Callee || Call->containsErrors())
    return callUnseen(nullptr, Call, Arguments);

  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Call);
      Operator && Operator->isAssignmentOp() &&
      (isPlainCopy(Callee) ||
       (isLibraryCode(*Callee) && isNumeric(Call->getArg(0)->getType())))) {
    const Expr *Target = bareObject(Call->getArg(0)), *Source = Call->getArg(1);
    Source->isGLValue() ? fetch(Source) : evaluate(Source);
    Value Place = evaluate(Target);
    if (Operator->getOperator() != OO_Equal)
      load(Target, Place, Target->getType());
    store(Target, Place, Target->getType());
    return Place;
  }
  if (std::optional<Value> Result = evaluateIntrinsic(Call))
    return *Result;
  const DeviceFunction *Inlined = admitForInlining(Callee);
  if (!Inlined)
    return callUnseen(Callee, Call, Arguments);
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  if (!Method || !Method->isImplicitObjectMemberFunction() || Arguments.empty())
    return inlineCall(*Inlined, Call, std::nullopt, Arguments);
  std::optional<Value> This = evaluate(Arguments.front());
  if (isLambdaCallOperator(Method))
    This.reset();
  return inlineCall(*Inlined, Call, This,
                    llvm::ArrayRef(Arguments).drop_front());
}

Tracer::Value
Tracer::evaluateConstruction(const CXXConstructExpr *Construction) {
  const CXXConstructorDecl *Constructor = Construction->getConstructor();
  llvm::SmallVector<const Expr *, 8> Arguments(Construction->arguments());
  if (isPlainCopy(Constructor) && !Arguments.empty())
    fetch(Arguments.front());
  else if (const DeviceFunction *Inlined = admitForInlining(Constructor))
    inlineCall(*Inlined, Construction, temporary(std::nullopt), Arguments);
  else if (!Constructor->isDefaulted())
    callUnseen(Constructor, Construction, Arguments);
  return unknown();
}

std::optional<Tracer::Value> Tracer::evaluateIntrinsic(const CallExpr *Call) {
  const FunctionDecl &Callee = *Call->getDirectCallee();
  if (!Callee.getIdentifier() || isa<CXXMethodDecl>(Callee))
    return std::nullopt;
  const auto *Row = llvm::find_if(
      Intrinsics, [&](const auto &R) { return R.first == Callee.getName(); });
  if (Row == std::end(Intrinsics) || !isLibraryCode(Callee))
    return std::nullopt;
  bool HasTwoIntegers =
      Call->getNumArgs() == 2 && Call->getType()->isIntegerType();
  auto Operand = [&](unsigned Number) {
    const Expr *Node = Call->getArg(Number);
    return Node->isGLValue() ? fetch(Node) : evaluate(Node);
  };
  switch (Row->second) {
  case Intrinsic::Barrier:
    return callUnseen(nullptr, Call, llvm::to_vector(Call->arguments()));
  case Intrinsic::Hint:
    return HasTwoIntegers ? Operand(0) : unknown();
  case Intrinsic::Load:
  case Intrinsic::AssumeAligned: {
    if (!Call->getNumArgs())
      return std::nullopt;
    Value Pointer = asPointer(Operand(0));
    if (Row->second == Intrinsic::AssumeAligned) {
      Stack.back().AlignmentTested.insert(Pointer.Object);
      return Pointer;
    }
    // Each is an instruction of its own, whatever the alignment.
    Pointer.VisibleAlignment = 1;
    return load(Call, formedAt(Call, Pointer), Call->getType());
  }
  default: {
    if (!HasTwoIntegers || Call->isGLValue())
      return std::nullopt;
    SymbolicValue A = Operand(0).Offset, B = Operand(1).Offset;
    if (Row->second == Intrinsic::Multiply)
      return number(A * B);
    return number(apply(
        Row->second == Intrinsic::Min ? Operation::Min : Operation::Max, A, B));
  }
  }
}

const DeviceFunction *Tracer::admitForInlining(const FunctionDecl *Callee) {
  const DeviceFunction *Function = Index.findTraceable(Callee);
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  if (!Function || Function->isKernel() || (Method && Method->isVirtual()) ||
      Stack.size() >= DeepestInlining ||
      llvm::any_of(Stack, [&](const Activation &Active) {
        return Active.Frame->Function == Function;
      }))
    return nullptr;
  if (!Entered.contains(Function))
    return Function;
  size_t Cost = Index.usesIn(*Function->Decl).Nodes;
  if (Cost > Fuel)
    return nullptr;
  Fuel -= Cost;
  return Function;
}

Tracer::Value Tracer::inlineCall(const DeviceFunction &Callee, const Expr *Call,
                                 std::optional<Value> This,
                                 llvm::ArrayRef<const Expr *> Arguments) {
  llvm::SmallVector<Value, 4> Values;
  for (const Expr *Argument : Arguments)
    Values.push_back(evaluate(Argument));
  Values.resize(Callee.Decl->getNumParams(), unknown());
  for (auto [Parameter, Passed] : llvm::zip(Callee.Decl->parameters(), Values))
    initialize(Parameter, Passed);

  unsigned Outside = Segment, FencesBefore = Fences;
  llvm::SaveAndRestore OuterReturns(Returns);
  llvm::SaveAndRestore OuterLanes(Lanes);
  Value Result = runBody(
      Trace.Frames.emplace_back(CallFrame{&Callee, Stack.back().Frame, Call}),
      std::move(This));
  if (Fences == FencesBefore)
    Segment = Outside;
  // `accessor[i]` is where its reader looks for the access.
  if (Call->isGLValue() && Result.Object)
    Result.Formed = {Call, Stack.back().Frame};
  return Result;
}

Tracer::Value Tracer::runBody(const CallFrame &Frame,
                              std::optional<Value> This) {
  const FunctionDecl &Function = *Frame.Function->Decl;
  const VariableUses &Uses = Index.usesIn(Function);
  if (Entered.insert(Frame.Function).second)
    Fuel += FuelPerNode * Uses.Nodes;
  Stack.push_back({&Frame, &Uses, std::move(This)});
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      evaluate(Initializer->getInit());
  execute(Function.getBody());
  Dead = false;
  Activation Done = std::move(Stack.back());
  Stack.pop_back();
  // What `is_aligned(p)` or `assume_aligned(p)` found out, its caller knows.
  if (!Stack.empty() && Function.getReturnType()->isScalarType())
    Stack.back().AlignmentTested.insert_range(Done.AlignmentTested);
  return Done.Returns == 1 ? *Done.Result : unknown();
}

Tracer::Value Tracer::callUnseen(const FunctionDecl *Callee, const Expr *Call,
                                 llvm::ArrayRef<const Expr *> Arguments) {
  bool IsHarmless = Callee && isLibraryCode(*Callee);
  bool HasResult = !Call->getType()->isVoidType();
  // A library function of no arguments reads a register, like `__activemask`.
  uint8_t Varies = Arguments.empty() ? ByThread : 0;
  for (const Expr *Argument : Arguments) {
    QualType Type = Argument->getType();
    if (isNumeric(Type) && (Argument->isPRValue() || Type.isConstQualified())) {
      Varies |= (Argument->isPRValue() ? evaluate(Argument) : fetch(Argument))
                    .Offset.Varies;
      continue;
    }
    Value Passed = evaluate(Argument);
    Varies |= ByThread;
    // An output, as `sincosf` has.
    if (Passed.Object && Passed.Object->Space == MemorySpace::Local &&
        isNumeric(Type->isPointerType() ? Type->getPointeeType() : Type)) {
      store(Argument, Passed, AST.CharTy);
      HasResult = true;
    } else {
      IsHarmless = false;
    }
  }
  if (!IsHarmless || !HasResult)
    fence();
  return unknown(IsHarmless ? Varies | ByTime : ByThread | ByTime);
}

} // namespace floatclean
