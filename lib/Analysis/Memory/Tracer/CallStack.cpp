#include "CallStack.h"

using namespace clang;

namespace floatclean::tracer {

void CallStack::push(const DeviceFunction &Function, const VariableUses &Uses,
                     const Expr *Call, std::optional<TracedValue> This) {
  assert(Active.empty() == !Call && "only the traced function has no call");
  Frames.push_back({&Function, Call ? top().Frame : nullptr, Call});
  Active.push_back({&Frames.back(), &Uses, std::move(This)});
}

std::optional<TracedValue> CallStack::pop() {
  bool ReturnsScalar = function().getReturnType()->isScalarType();
  Activation Done = std::move(Active.back());
  Active.pop_back();
  // A helper such as `is_aligned(p)` or `assume_aligned(p)` tests for its
  // caller.
  if (ReturnsScalar && !Active.empty())
    Active.back().AlignmentTested.insert_range(Done.AlignmentTested);
  return Done.Returns == 1 ? std::move(Done.Result) : std::nullopt;
}

bool CallStack::contains(const DeviceFunction &Function) const {
  return llvm::any_of(Active, [&](const Activation &Call) {
    return Call.Frame->Function == &Function;
  });
}

TracedValue
CallStack::thisPointer(llvm::function_ref<TracedValue()> MakeUnknown) {
  std::optional<TracedValue> &This = Active.back().This;
  if (!This)
    This = MakeUnknown();
  return *This;
}

void CallStack::noteReturn(TracedValue Result) {
  Active.back().Result = std::move(Result);
  ++Active.back().Returns;
}

void CallStack::noteAlignmentTest(const MemoryObject *Object) {
  Active.back().AlignmentTested.insert(Object);
}

bool CallStack::wasAlignmentTested(const MemoryObject *Object) const {
  return llvm::any_of(Active, [&](const Activation &Call) {
    return Call.AlignmentTested.contains(Object);
  });
}

} // namespace floatclean::tracer
