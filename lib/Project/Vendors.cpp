#include "Vendors.h"
#include "llvm/ADT/STLExtras.h"

namespace floatclean {

Vendor vendorOf(Language Lang) { return Unit{.Flags = {Lang}}.vendor(); }

void useHipOnNvidia(CompileFlags &Flags) {
  if (!Flags.isHipOnNvidia())
    Flags.Macros.push_back({"__HIP_PLATFORM_NVIDIA__"});
}

CompileFlags forOtherVendor(CompileFlags Flags, const VendorUse &Use) {
  if (Flags.Lang == Language::OpenCl)
    return Flags;
  llvm::erase_if(Flags.Macros, [](const MacroFlag &Macro) {
    return Macro.name().starts_with("__HIP_");
  });
  if (Flags.Lang == Language::Hip) {
    Flags.Lang = Language::Cuda;
    // Clang allows both without being asked.
    Flags.RelaxedConstexpr = Flags.ExtendedLambda = true;
    if (Use.UsesHip || !Use.MayUseCuda)
      useHipOnNvidia(Flags);
    return Flags;
  }
  Flags.Lang = Language::Hip;
  Flags.ClangCuda = false;
  // nvcc brings in its runtime unasked.
  if (!Use.MayUseHip)
    Flags.ForcedIncludes.insert(Flags.ForcedIncludes.begin(),
                                "hip/hip_runtime.h");
  return Flags;
}

} // namespace floatclean
