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
  return Uses.try_emplace(&Function, Function).first->second;
}

} // namespace floatclean::tracer
