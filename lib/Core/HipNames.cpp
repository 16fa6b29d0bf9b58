#include "floatclean/Core/HipNames.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace floatclean {
namespace {

struct NamePart {
  StringRef Cuda, Hip;
};

/// The first that fits counts, in either direction.
constexpr NamePart Parts[] = {{"cublas", "hipblas"},
                              {"CUBLAS", "HIPBLAS"},
                              {"cufft", "hipfft"},
                              {"CUFFT", "HIPFFT"},
                              {"curand", "hiprand"},
                              {"CURAND", "HIPRAND"},
                              {"cusolver", "hipsolver"},
                              {"cusparse", "hipsparse"},
                              {"cuComplex", "hipComplex"},
                              {"cuFloatComplex", "hipFloatComplex"},
                              {"cuDoubleComplex", "hipDoubleComplex"},
                              {"cuConj", "hipConj"},
                              {"cuCreal", "hipCreal"},
                              {"cuCimag", "hipCimag"},
                              {"cuCabs", "hipCabs"},
                              {"cuCadd", "hipCadd"},
                              {"cuCsub", "hipCsub"},
                              {"cuCmul", "hipCmul"},
                              {"cuCdiv", "hipCdiv"},
                              {"cuCfma", "hipCfma"},
                              {"cudaDeviceProp", "hipDeviceProp_t"},
                              {"cudaDeviceAttr", "hipDeviceAttribute_t"},
                              {"cudaDevAttr", "hipDeviceAttribute"},
                              {"nv_bfloat16", "hip_bfloat16"},
                              {"CUuuid_st", "hipUUID_st"},
                              {"CUDACC__", "HIP__"},
                              {"CUDA", "HIP"},
                              {"cuda", "hip"}};

std::string rename(StringRef Text, StringRef NamePart::*From,
                   StringRef NamePart::*To) {
  std::string Result;
  Result.reserve(Text.size());
  while (!Text.empty()) {
    // A part starts a word, as in `make_cuComplex`, so `ship` stays.
    bool StartsWord = Result.empty() || !isAlnum(Result.back());
    const NamePart *Found = StartsWord && isAlpha(Text.front())
                                ? find_if(Parts,
                                          [&](const NamePart &Each) {
                                            return Text.starts_with(Each.*From);
                                          })
                                : std::end(Parts);
    bool IsPart = Found != std::end(Parts);
    Result += IsPart ? Found->*To : Text.take_front();
    Text = Text.drop_front(IsPart ? (Found->*From).size() : 1);
  }
  return Result;
}

} // namespace

std::string inHipNames(StringRef Text) {
  return rename(Text, &NamePart::Cuda, &NamePart::Hip);
}

std::string inCudaNames(StringRef Text) {
  return rename(Text, &NamePart::Hip, &NamePart::Cuda);
}

} // namespace floatclean
