#include "LibraryCode.h"
#include "Registers.h"
#include "floatclean/Core/MathFunctions.h"
#include "floatclean/Core/RuntimeHeaders.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace floatclean::verify::amd {

constexpr StringRef Widening = "v_cvt_f64_f32",
                    Exponent = "v_frexp_exp_i32_f64";

/// Parts of the paths of the headers that only forward.
constexpr StringRef ForwardingHeaders[] = {
    "/c++/",  "math",         "_functions.h", "hip_fp16",
    "hip_bf", "vector_types", "cuda_wrappers"};

bool readsExponentOfFloat(const Function &F, unsigned Index) {
  if (F.Code[Index].Opcode == Exponent) {
    SmallVector<unsigned, 4> From = producersOf(F, Index);
    return From.size() == 1 && F.Code[From[0]].Opcode == Widening &&
           readsExponentOfFloat(F, From[0]);
  }
  if (F.Code[Index].Opcode != Widening)
    return false;
  SmallVector<unsigned, 4> Users = consumersOf(F, Index);
  // Past a branch the registers may hold something else, which is no double.
  erase_if(Users,
           [&](unsigned At) { return !F.Code[At].Opcode.contains("_f64"); });
  return !Users.empty() && all_of(Users, [&](unsigned At) {
    return F.Code[At].Opcode == Exponent;
  });
}

bool onlyForwardsDoubles(StringRef Header) {
  return isRuntimeHeader(Header) ||
         any_of(ForwardingHeaders,
                [&](StringRef Part) { return Header.contains(Part); });
}

LibraryFunction describeLibraryFunction(StringRef Name) {
  if (Name == "printf")
    return {
        .Advice =
            "it takes every float as a double; leave it out of release builds"};
  if (reducesAngleInFp64(Name))
    return {.IsAllFloat = true};
  if (findMathFunction(Name) || Name == AnyFloatFunction)
    return {.Advice =
                "ROCm's library reads a float's exponent through a double; no "
                "change to the call's types avoids that"};
  return {};
}

} // namespace floatclean::verify::amd
