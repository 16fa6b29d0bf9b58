#include "LibraryCode.h"
#include "floatclean/Core/MathFunctions.h"
#include "floatclean/Core/RuntimeHeaders.h"
#include "llvm/ADT/STLExtras.h"

using llvm::StringRef;

namespace floatclean::verify::nvidia {

static constexpr StringRef SineAdvice =
    "only arguments beyond 105615 reach it; --use_fast_math, __sinf and __cosf "
    "(less accurate), or sinpif and cospif avoid it";

static constexpr std::pair<StringRef, StringRef> AdviceByFunction[] = {
    {AnyFloatTrigFunction, SineAdvice},
    {"sinf", SineAdvice},
    {"cosf", SineAdvice},
    {"sincosf", SineAdvice},
    {"tanf", "only arguments beyond 105615 reach it; --use_fast_math or __tanf "
             "(less accurate) avoids it"},
    {"printf",
     "it takes every float as a double; leave it out of release builds"},
};

/// Parts of the paths of the headers that only forward.
static constexpr StringRef ForwardingHeaders[] = {
    "/c++/",         "/cuda/std/", "math",      "_functions.h",
    "_intrinsics.h", "cuda_fp16",  "cuda_bf16", "device_double"};

bool isPartOfAngleReduction(StringRef Opcode) {
  return Opcode == AngleReductionOpcode || Opcode == "DMUL" ||
         Opcode.starts_with("F2F.F32.F64") ||
         Opcode.starts_with("F2F.FTZ.F32.F64");
}

bool onlyForwardsDoubles(StringRef Header) {
  return isRuntimeHeader(Header) ||
         llvm::any_of(ForwardingHeaders,
                      [&](StringRef Part) { return Header.contains(Part); });
}

LibraryFunction describeLibraryFunction(StringRef Name) {
  LibraryFunction Result{.OnlyOnSlowPath = reducesAngleInFp64(Name)};
  for (auto [Function, Advice] : AdviceByFunction)
    if (Function == Name)
      Result.Advice = Advice;
  return Result;
}

} // namespace floatclean::verify::nvidia
