#include "floatclean/Core/Target.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace floatclean {

std::optional<GpuArch> GpuArch::parse(StringRef Name) {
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

std::string GpuArch::name() const {
  return "sm_" + std::to_string(Number) + Suffix;
}

} // namespace floatclean
