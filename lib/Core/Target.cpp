#include "floatclean/Core/Target.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace floatclean {

/// The oldest member of each family that Clang can build for as a whole.
constexpr std::pair<StringRef, StringRef> AmdFamilies[] = {
    {"9-generic", "900"},     {"9-4-generic", "942"}, {"10-1-generic", "1010"},
    {"10-3-generic", "1030"}, {"11-generic", "1100"}, {"12-generic", "1200"}};

/// `Name` is what follows `gfx`.
static std::optional<GpuArch> parseAmd(StringRef Name) {
  // Features such as `:xnack-` change no arithmetic.
  Name = Name.split(':').first;
  for (auto [Family, Oldest] : AmdFamilies)
    if (Name == Family)
      Name = Oldest;
  GpuArch Result{Vendor::Amd};
  if (Name.size() < 3 || Name.size() > 4 || !isDigit(Name.front()) ||
      !to_integer(Name, Result.Number, 16))
    return std::nullopt;
  return Result;
}

std::optional<GpuArch> GpuArch::parse(StringRef Name) {
  if (Name.consume_front("gfx"))
    return parseAmd(Name);
  if (!Name.consume_front("sm_") && !Name.consume_front("compute_") &&
      !Name.consume_front("lto_"))
    return std::nullopt;
  StringRef Digits = Name.take_while(isDigit);
  GpuArch Result{.Suffix = Name.drop_front(Digits.size()).str()};
  if (Digits.size() < 2 || Digits.size() > 3 ||
      !to_integer(Digits, Result.Number, 10) ||
      !is_contained({"", "a", "f"}, Result.Suffix))
    return std::nullopt;
  return Result;
}

GpuArch GpuArch::defaultOf(Vendor Maker) {
  return Maker == Vendor::Amd ? GpuArch{Vendor::Amd, 0x1100} : GpuArch();
}

std::string GpuArch::name() const {
  return Maker == Vendor::Amd ? "gfx" + utohexstr(Number, /*LowerCase=*/true)
                              : "sm_" + std::to_string(Number) + Suffix;
}

unsigned Target::warpSize() const {
  bool IsWide = Architecture.Maker == Vendor::Amd &&
                (!Architecture.isRdna() || Codegen.WideWaves);
  return IsWide ? 64 : 32;
}

unsigned Target::bankCount() const {
  return Architecture.Maker == Vendor::Amd && Architecture.Number >= 0x950 ? 64
                                                                           : 32;
}

Optimizer Target::optimizer() const {
  if (Architecture.Maker == Vendor::Amd || Lang == Language::OpenCl)
    return Optimizer::Clang;
  return Architecture.Number >= 100 ? Optimizer::NvccFromSm100
                                    : Optimizer::Nvcc;
}

bool Target::isJudgedLike(const Target &Other) const {
  return optimizer() == Other.optimizer() && warpSize() == Other.warpSize() &&
         bankCount() == Other.bankCount();
}

} // namespace floatclean
