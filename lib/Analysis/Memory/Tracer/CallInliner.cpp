#include "CallInliner.h"
#include "ExpressionEvaluator.h"
#include "StatementWalker.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;

namespace floatclean::tracer {

constexpr size_t DeepestInlining = 24;

void CallInliner::runRoot(const DeviceFunction &Root) {
  State.Variables.initializeParameters(Root);
  runBody(Root, /*Call=*/nullptr, /*This=*/std::nullopt);
}

const DeviceFunction *CallInliner::admit(const FunctionDecl *Callee) {
  const DeviceFunction *Function = State.Functions.findTraceable(Callee);
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  if (!Function || Function->isKernel() || (Method && Method->isVirtual()) ||
      State.Stack.depth() >= DeepestInlining || State.Stack.contains(*Function))
    return nullptr;
  size_t Nodes = State.Functions.usesIn(*Function->Decl).nodeCount();
  return State.Budget.tryToEnter(*Function, Nodes) ? Function : nullptr;
}

TracedValue CallInliner::inlineCall(const DeviceFunction &Callee,
                                    const Expr *Call,
                                    std::optional<TracedValue> This,
                                    llvm::ArrayRef<const Expr *> Arguments) {
  // All are evaluated before any is passed, since one may call `Callee` too.
  llvm::SmallVector<TracedValue, 4> Values;
  for (const Expr *Argument : Arguments)
    Values.push_back(Expressions.evaluate(Argument));
  Values.resize(Callee.Decl->getNumParams(), State.Unknowns.make());
  for (auto [Parameter, Passed] : llvm::zip(Callee.Decl->parameters(), Values))
    State.Variables.initialize(Parameter, Passed);

  TracedValue Result;
  State.Control.runCall(
      [&] { Result = runBody(Callee, Call, std::move(This)); });
  // A finding about `view[i]` belongs there, not inside `operator[]`.
  if (Call->isGLValue() && Result.Object)
    Result.FormedAt = State.Stack.locate(Call);
  return Result;
}

TracedValue CallInliner::runBody(const DeviceFunction &Function,
                                 const Expr *Call,
                                 std::optional<TracedValue> This) {
  const VariableUses &Uses = State.Functions.usesIn(*Function.Decl);
  State.Budget.noteEntered(Function, Uses.nodeCount());
  State.Stack.push(Function, Uses, Call, std::move(This));
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function.Decl))
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      Expressions.evaluate(Initializer->getInit());
  Statements.execute(Function.Decl->getBody());
  std::optional<TracedValue> Result = State.Stack.pop();
  return Result ? std::move(*Result) : State.Unknowns.make();
}

} // namespace floatclean::tracer
