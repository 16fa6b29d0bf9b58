#include "LibraryCode.h"
#include "floatclean/Core/RuntimeHeaders.h"
#include "floatclean/Verify/Verify.h"
#include "llvm/ADT/STLExtras.h"

using llvm::StringRef;

namespace floatclean::sass {
namespace {

struct LibraryFunction {
  StringRef Name;
  bool ReducesAngle;
  StringRef Advice;
};

constexpr StringRef SineAdvice =
    "only arguments beyond 105615 reach it; --use_fast_math, __sinf and __cosf "
    "(less accurate), or sinpif and cospif avoid it";
constexpr StringRef TangentAdvice =
    "only arguments beyond 105615 reach it; --use_fast_math or __tanf (less "
    "accurate) avoids it";

constexpr LibraryFunction LibraryFunctions[] = {
    {AnyFloatTrigFunction, true, SineAdvice},
    {"sinf", true, SineAdvice},
    {"cosf", true, SineAdvice},
    {"sincosf", true, SineAdvice},
    {"tanf", true, TangentAdvice},
    {"j0f", true, ""},
    {"j1f", true, ""},
    {"jnf", true, ""},
    {"y0f", true, ""},
    {"y1f", true, ""},
    {"ynf", true, ""},
    {"printf", false,
     "it takes every float as a double; leave it out of release builds"},
};

/// Parts of the paths of the headers that only forward.
constexpr StringRef ForwardingHeaders[] = {
    "/c++/",         "/cuda/std/", "math",      "_functions.h",
    "_intrinsics.h", "cuda_fp16",  "cuda_bf16", "device_double"};

/// `Name` may be that of the float overload, as `sin` for `sinf`.
const LibraryFunction *findFunction(StringRef Name) {
  for (const LibraryFunction &Row : LibraryFunctions)
    if (Row.Name == Name || Row.Name.drop_back() == Name)
      return &Row;
  return nullptr;
}

} // namespace

bool reducesAngleInFp64(StringRef Function) {
  const LibraryFunction *Row = findFunction(Function);
  return Row && Row->ReducesAngle;
}

bool isPartOfAngleReduction(StringRef Opcode) {
  return Opcode == "I2F.F64.S64" || Opcode == "DMUL" ||
         Opcode.starts_with("F2F.F32.F64") ||
         Opcode.starts_with("F2F.FTZ.F32.F64");
}

bool onlyForwardsDoubles(StringRef Header) {
  return isRuntimeHeader(Header) ||
         llvm::any_of(ForwardingHeaders,
                      [&](StringRef Part) { return Header.contains(Part); });
}

StringRef adviceOn(StringRef Function) {
  const LibraryFunction *Row = findFunction(Function);
  return Row ? Row->Advice : "";
}

} // namespace floatclean::sass
