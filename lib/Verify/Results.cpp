#include "floatclean/Verify/Results.h"

using namespace llvm;

namespace floatclean::verify {

StringRef nameOf(Verdict Which) {
  switch (Which) {
  case Verdict::Confirmed:
    return "confirmed";
  case Verdict::Unexplained:
    return "unexplained";
  case Verdict::Deliberate:
    return "deliberate";
  case Verdict::Library:
    return "library";
  case Verdict::Folded:
    return "folded";
  }
  llvm_unreachable("each verdict has a name");
}

bool KernelKey::operator<(const KernelKey &Other) const {
  return std::forward_as_tuple(Unit, Name, Architecture.name()) <
         std::forward_as_tuple(Other.Unit, Other.Name,
                               Other.Architecture.name());
}

const ToolNames &Verification::toolsFor(const GpuArch &Architecture) const {
  auto Found = Tools.find(Architecture.Maker);
  assert(Found != Tools.end() && "nothing was compiled for this vendor");
  return Found->second;
}

} // namespace floatclean::verify
