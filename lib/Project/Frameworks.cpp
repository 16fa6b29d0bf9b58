#include "floatclean/Project/Frameworks.h"
#include "floatclean/Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace floatclean {
namespace {

constexpr StringRef KokkosHeaders[] = {"Kokkos_", "KokkosCore_", "KokkosExp_",
                                       "desul/"};
constexpr StringRef KokkosGenerated[] = {"KokkosCore_",
                                         "desul/atomics/Config.hpp"};
constexpr StringRef KokkosMacros[] = {
    "KOKKOS_LAMBDA", "KOKKOS_CLASS_LAMBDA", "KOKKOS_FUNCTION",
    "KOKKOS_INLINE_FUNCTION", "KOKKOS_FORCEINLINE_FUNCTION"};

constexpr StringRef RajaHeaders[] = {"RAJA/", "camp/"};
constexpr StringRef RajaGenerated[] = {"RAJA/config.hpp", "camp/config.hpp"};
constexpr StringRef RajaMacros[] = {"RAJA_DEVICE", "RAJA_HOST_DEVICE"};

constexpr StringRef AmrexHeaders[] = {"AMReX"};
constexpr StringRef AmrexGenerated[] = {"AMReX_Config", "AMReX_Version.H"};
constexpr StringRef AmrexMacros[] = {"AMREX_GPU_DEVICE", "AMREX_GPU_GLOBAL",
                                     "AMREX_GPU_HOST_DEVICE"};

constexpr StringRef PyTorchHeaders[] = {"torch/", "ATen/", "c10/", "THC/"};
constexpr StringRef TensorFlowHeaders[] = {"tensorflow/", "tsl/platform/"};
constexpr StringRef XlaHeaders[] = {"xla/"};
constexpr StringRef PaddleHeaders[] = {"paddle/"};
constexpr StringRef CutlassHeaders[] = {"cutlass/", "cute/"};
constexpr StringRef CcclHeaders[] = {"thrust/", "cub/", "cuda/", "nv/target"};
constexpr StringRef CudaHeaders[] = {"cuda.h",
                                     "cuda_",
                                     "cuda/",
                                     "cub/",
                                     "cublas",
                                     "cuComplex",
                                     "cudnn",
                                     "cufft",
                                     "curand",
                                     "cusolver",
                                     "cusparse",
                                     "cooperative_groups",
                                     "device_launch_parameters.h",
                                     "math_constants.h",
                                     "mma.h"};
constexpr StringRef RocmHeaders[] = {
    "hip/",      "hipblas",   "hipcub/",   "hipfft",  "hiprand",
    "hipsolver", "hipsparse", "rocblas",   "rocfft",  "rocprim/",
    "rocrand",   "rocsolver", "rocsparse", "rocwmma/"};
constexpr StringRef EigenHeaders[] = {"Eigen/", "unsupported/Eigen/"};
constexpr StringRef TensorRtHeaders[] = {"NvInfer"};
constexpr StringRef OptixHeaders[] = {"optix"};
constexpr StringRef PybindHeaders[] = {"pybind11/"};

constexpr Framework Frameworks[] = {
    {"Kokkos", KokkosHeaders, "", KokkosGenerated, KokkosMacros,
     "-DKokkos_ENABLE_CUDA=ON", "core/src/Kokkos_Core.hpp"},
    {"RAJA", RajaHeaders, "", RajaGenerated, RajaMacros, "-DENABLE_CUDA=ON",
     "include/RAJA/config.hpp.in"},
    {"AMReX", AmrexHeaders, "", AmrexGenerated, AmrexMacros,
     "-DAMReX_GPU_BACKEND=CUDA", "Src/Base/AMReX.H"},
    {"PyTorch", PyTorchHeaders,
     "run floatclean in a Python environment that has the project's PyTorch, "
     "or give its folder with -- -I DIR"},
    {"TensorFlow", TensorFlowHeaders,
     "give the folder that tf.sysconfig.get_include() names with -- -isystem "
     "DIR"},
    {"XLA", XlaHeaders},
    {"PaddlePaddle", PaddleHeaders},
    {.Name = "CUTLASS",
     .HeaderPrefixes = CutlassHeaders,
     .TreeMark = "tools/util/include/cutlass/util/host_tensor.h"},
    {"CCCL", CcclHeaders,
     "Thrust, CUB and libcu++ come with the CUDA toolkit: give one that has "
     "this header with --cuda-path; under HIP, Thrust is ROCm's rocThrust"},
    {"ROCm", RocmHeaders,
     "install the package of ROCm that has this header, and give its folder "
     "with --rocm-path"},
    {"Eigen", EigenHeaders},
    {"TensorRT", TensorRtHeaders},
    {"OptiX", OptixHeaders},
    {"pybind11", PybindHeaders},
};

bool startsWithAny(StringRef Text, ArrayRef<StringRef> Prefixes) {
  return any_of(Prefixes,
                [&](StringRef Prefix) { return Text.starts_with(Prefix); });
}

} // namespace

bool Framework::generates(StringRef Header) const {
  return startsWithAny(Header, GeneratedPrefixes);
}

ArrayRef<Framework> allFrameworks() { return Frameworks; }

const Framework *frameworkOfHeader(StringRef Header) {
  for (const Framework &Each : Frameworks)
    if (startsWithAny(Header, Each.HeaderPrefixes))
      return &Each;
  return nullptr;
}

bool isRocmHeader(StringRef Header) {
  return startsWithAny(Header, RocmHeaders);
}

bool isCudaHeader(StringRef Header) {
  return startsWithAny(Header, CudaHeaders) ||
         startsWithAny(Header, CutlassHeaders);
}

const Framework *frameworkAt(StringRef Folder) {
  for (const Framework &Each : Frameworks)
    if (!Each.TreeMark.empty() &&
        sys::fs::exists(joinPath(Folder, Each.TreeMark)))
      return &Each;
  return nullptr;
}

bool isFrameworkFile(StringRef Path) {
  for (StringRef Name :
       {sys::path::filename(Path), Path.rsplit("/include/").second})
    if (const Framework *Owner = frameworkOfHeader(Name);
        Owner && !Owner->DeviceMacros.empty())
      return true;
  return false;
}

const Framework *frameworkOfDeviceMacro(StringRef Word) {
  for (const Framework &Each : Frameworks)
    if (is_contained(Each.DeviceMacros, Word))
      return &Each;
  return nullptr;
}

} // namespace floatclean
