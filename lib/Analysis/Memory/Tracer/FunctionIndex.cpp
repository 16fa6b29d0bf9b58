#include "FunctionIndex.h"

using namespace clang;

namespace floatclean::tracer {

FunctionIndex::FunctionIndex(const DeviceCode &Code) {
  for (const DeviceFunction &Function : Code.Functions)
    if (!Function.Uninstantiated)
      Functions[Function.Decl->getCanonicalDecl()] = &Function;
}

const DeviceFunction *
FunctionIndex::findTraceable(const FunctionDecl *Function) {
  const DeviceFunction *Found = Functions.lookup(Function->getCanonicalDecl());
  return Found && !usesIn(*Found->Decl).hasLabels() ? Found : nullptr;
}

const VariableUses &FunctionIndex::usesIn(const FunctionDecl &Function) {
  std::unique_ptr<VariableUses> &Known = Uses[&Function];
  if (!Known)
    Known = std::make_unique<VariableUses>(Function);
  return *Known;
}

} // namespace floatclean::tracer
