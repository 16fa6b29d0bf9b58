#include "floatclean/Core/Job.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"

namespace floatclean {

static bool definesAny(llvm::ArrayRef<MacroFlag> Macros,
                       std::initializer_list<llvm::StringRef> Names) {
  return llvm::any_of(Macros, [&](const MacroFlag &Macro) {
    return !Macro.Undefine && llvm::is_contained(Names, Macro.name());
  });
}

bool CompileFlags::isHipOnNvidia() const {
  return Lang != Language::Hip && definesAny(Macros, {"__HIP_PLATFORM_NVIDIA__",
                                                      "__HIP_PLATFORM_NVCC__"});
}

bool CompileFlags::isHipOnAmd() const {
  return definesAny(Macros, {"__HIP_PLATFORM_AMD__", "__HIP_PLATFORM_HCC__"});
}

GpuArch Unit::firstArchitecture() const {
  if (!Flags.Architectures.empty())
    return Flags.Architectures.front();
  bool IsForAmd = Flags.Lang == Language::Hip || Flags.Lang == Language::OpenCl;
  return GpuArch::defaultOf(IsForAmd ? Vendor::Amd : Vendor::Nvidia);
}

} // namespace floatclean
