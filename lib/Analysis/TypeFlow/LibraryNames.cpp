#include "floatclean/Analysis/TypeFlow/LibraryNames.h"
#include "floatclean/Core/HipNames.h"
#include "floatclean/Core/MathFunctions.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace floatclean::typeflow {
namespace {

using enum NameFamily::Kind;

/// In each name, `*` stands for the same text.
struct FamilyPattern {
  NameFamily::Kind What;
  StringRef Neutral, Float, Double, DoubleSingle;
};

// clang-format off
constexpr FamilyPattern Families[] = {
    {Type, "@", "float", "double", "@"},
    {Type, "@", "cufftReal", "cufftDoubleReal", ""},
    {Type, "@1", "float1", "double1", ""},
    {Type, "@2", "float2", "double2", "floatclean::double_single2"},
    {Type, "@3", "float3", "double3", "floatclean::double_single3"},
    {Type, "@4", "float4", "double4", "floatclean::double_single4"},
    {Type, "@4_16a", "float4", "double4_16a", "floatclean::double_single4"},
    {Type, "@4_32a", "float4", "double4_32a", "floatclean::double_single4"},
    {Type, "@_COMPLEX", "cuFloatComplex", "cuDoubleComplex", ""},
    {Type, "@_COMPLEX", "cuComplex", "cuDoubleComplex", ""},
    {Type, "@_FFT_COMPLEX", "cufftComplex", "cufftDoubleComplex", ""},
    {Type, "@_fftw_complex", "fftwf_complex", "fftw_complex", ""},
    {Type, "@_fftw_plan", "fftwf_plan", "fftw_plan", ""},
    {Type, "@_fftw_plan_s", "fftwf_plan_s", "fftw_plan_s", ""},
    {Type, "@_lapack_complex", "lapack_complex_float", "lapack_complex_double", ""},

    {Function, "make_@1", "make_float1", "make_double1", ""},
    {Function, "make_@4_*", "make_float4", "make_double4_*", "floatclean::make_double_single4"},
    {Function, "make_@*", "make_float*", "make_double*", "floatclean::make_double_single*"},
    {Function, "make_@_COMPLEX", "make_cuFloatComplex", "make_cuDoubleComplex", ""},
    {Function, "make_@_COMPLEX", "make_cuComplex", "make_cuDoubleComplex", ""},
    {Function, "@_cuConj", "cuConjf", "cuConj", ""},
    {Function, "@_cuC*", "cuC*f", "cuC*", ""},

    {Function, "@_add_rn", "__fadd_rn", "__dadd_rn", "@_ADD"},
    {Function, "@_sub_rn", "__fsub_rn", "__dsub_rn", "@_SUBTRACT"},
    {Function, "@_mul_rn", "__fmul_rn", "__dmul_rn", "@_MULTIPLY"},
    {Function, "@_div_rn", "__fdiv_rn", "__ddiv_rn", "@_DIVIDE"},
    {Function, "@_rcp_rn", "__frcp_rn", "__drcp_rn", "@_RECIPROCAL"},
    {Function, "@_sqrt_rn", "__fsqrt_rn", "__dsqrt_rn", "sqrt"},
    {Function, "@_fma_rn", "__fmaf_rn", "__fma_rn", "fma"},
    {Function, "@_add_*", "__fadd_*", "__dadd_*", ""},
    {Function, "@_sub_*", "__fsub_*", "__dsub_*", ""},
    {Function, "@_mul_*", "__fmul_*", "__dmul_*", ""},
    {Function, "@_div_*", "__fdiv_*", "__ddiv_*", ""},
    {Function, "@_rcp_*", "__frcp_*", "__drcp_*", ""},
    {Function, "@_sqrt_*", "__fsqrt_*", "__dsqrt_*", ""},
    {Function, "@_fma_*", "__fmaf_*", "__fma_*", ""},
    {Function, "@_to_int_*", "__float2int_*", "__double2int_*", ""},
    {Function, "@_to_uint_*", "__float2uint_*", "__double2uint_*", ""},
    {Function, "@_to_ll_*", "__float2ll_*", "__double2ll_*", ""},
    {Function, "@_to_ull_*", "__float2ull_*", "__double2ull_*", ""},
    {Function, "@_to_half", "__float2half", "__double2half", ""},
    {Function, "@_to_bfloat16", "__float2bfloat16", "__double2bfloat16", ""},
    {Function, "@_from_*_rn", "__*2float_rn", "__*2double_rn", "@"},
    {Function, "@_parse", "strtof", "strtod", "strtod"},

    // Those that give one number are math functions: see Core/MathFunctions.cpp.
    {Function, "@_curand_*4", "curand_*4", "curand_*4_double", ""},
    {Function, "@_curand_*normal2", "curand_*normal2", "curand_*normal2_double", ""},
    {Function, "@_curandGenerateUniform", "curandGenerateUniform", "curandGenerateUniformDouble", ""},
    {Function, "@_curandGenerate*Normal", "curandGenerate*Normal", "curandGenerate*NormalDouble", ""},

    {Function, "@_cublasXYnrm2*", "cublasScnrm2*", "cublasDznrm2*", ""},
    {Function, "@_cublasXYasum*", "cublasScasum*", "cublasDzasum*", ""},
    {Function, "@_cublasYXscal*", "cublasCsscal*", "cublasZdscal*", ""},
    {Function, "@_cublasYXrot*", "cublasCsrot*", "cublasZdrot*", ""},
    {Function, "@_cublasIx*", "cublasIs*", "cublasId*", ""},
    {Function, "@_cublasIy*", "cublasIc*", "cublasIz*", ""},
    {Function, "@_cublasX*", "cublasS*", "cublasD*", ""},
    {Function, "@_cublasY*", "cublasC*", "cublasZ*", ""},
    {Function, "@_cublasXtX*", "cublasXtS*", "cublasXtD*", ""},
    {Function, "@_cublasXtY*", "cublasXtC*", "cublasXtZ*", ""},
    {Function, "@_cusolverSpX*", "cusolverSpS*", "cusolverSpD*", ""},
    {Function, "@_cusolverSpY*", "cusolverSpC*", "cusolverSpZ*", ""},
    {Function, "@_cusolverDnX*", "cusolverDnS*", "cusolverDnD*", ""},
    {Function, "@_cusolverDnY*", "cusolverDnC*", "cusolverDnZ*", ""},
    {Function, "@_cusparseX*", "cusparseS*", "cusparseD*", ""},
    {Function, "@_cusparseY*", "cusparseC*", "cusparseZ*", ""},
    {Function, "@_cblas_x*", "cblas_s*", "cblas_d*", ""},
    {Function, "@_cblas_ix*", "cblas_is*", "cblas_id*", ""},
    {Function, "@_LAPACKE_x*", "LAPACKE_s*", "LAPACKE_d*", ""},
    {Function, "@_LAPACKE_y*", "LAPACKE_c*", "LAPACKE_z*", ""},
    {Function, "@_lapack_make_complex", "lapack_make_complex_float", "lapack_make_complex_double", ""},
    {Function, "@_fftw_*", "fftwf_*", "fftw_*", ""},
    // Those that write choose the type of the file, and so have no family.
    {Function, "@_H5LTread_dataset", "H5LTread_dataset_float", "H5LTread_dataset_double", ""},
    {Function, "@_H5LTget_attribute", "H5LTget_attribute_float", "H5LTget_attribute_double", ""},
    {Function, "@_cufftExecR2C", "cufftExecR2C", "cufftExecD2Z", ""},
    {Function, "@_cufftExecC2R", "cufftExecC2R", "cufftExecZ2D", ""},
    {Function, "@_cufftExecC2C", "cufftExecC2C", "cufftExecZ2Z", ""},

    {Tag, "@_FFT_R2C", "CUFFT_R2C", "CUFFT_D2Z", ""},
    {Tag, "@_FFT_C2R", "CUFFT_C2R", "CUFFT_Z2D", ""},
    {Tag, "@_FFT_C2C", "CUFFT_C2C", "CUFFT_Z2Z", ""},
    {Tag, "@_CUDA_R", "CUDA_R_32F", "CUDA_R_64F", ""},
    {Tag, "@_CUDA_C", "CUDA_C_32F", "CUDA_C_64F", ""},
    {Tag, "@_CUBLAS_COMPUTE", "CUBLAS_COMPUTE_32F", "CUBLAS_COMPUTE_64F", ""},
    {Tag, "@_CUBLAS_COMPUTE_PEDANTIC", "CUBLAS_COMPUTE_32F_PEDANTIC", "CUBLAS_COMPUTE_64F_PEDANTIC", ""},
    // A mode that one precision has, such as FAST_TF32, is the default at the other.
    {Tag, "@_CUBLAS_COMPUTE_*", "CUBLAS_COMPUTE_32F_*", "CUBLAS_COMPUTE_64F", ""},
    {Tag, "@_CUBLAS_COMPUTE_*", "CUBLAS_COMPUTE_32F", "CUBLAS_COMPUTE_64F_*", ""},
    {Tag, "@_H5T_NATIVE", "H5T_NATIVE_FLOAT", "H5T_NATIVE_DOUBLE", ""},
    // A double-single number has a double's size, and so travels as one.
    {Tag, "@_MPI", "MPI_FLOAT", "MPI_DOUBLE", "MPI_DOUBLE"},
    {Tag, "@_MPI_INT", "MPI_FLOAT_INT", "MPI_DOUBLE_INT", ""},
    {Tag, "@_MPI_COMPLEX", "MPI_C_FLOAT_COMPLEX", "MPI_C_DOUBLE_COMPLEX", ""},
    {Tag, "@_MPI_C_COMPLEX", "MPI_C_COMPLEX", "MPI_C_DOUBLE_COMPLEX", ""},
    {Tag, "@_MPI_CXX_COMPLEX", "MPI_CXX_FLOAT_COMPLEX", "MPI_CXX_DOUBLE_COMPLEX", ""},
    {Tag, "@_MPI_SIZED_REAL", "MPI_REAL4", "MPI_REAL8", "MPI_REAL8"},
    {Tag, "@_MPI_SIZED_COMPLEX", "MPI_COMPLEX8", "MPI_COMPLEX16", ""},
    {Tag, "@_NCCL", "ncclFloat", "ncclDouble", "ncclDouble"},
    {Tag, "@_NCCL", "ncclFloat32", "ncclFloat64", "ncclFloat64"},

    {Limit, "@_EPSILON", "FLT_EPSILON", "DBL_EPSILON", "@_LIMIT(epsilon)"},
    {Limit, "@_MAX", "FLT_MAX", "DBL_MAX", "@_LIMIT(max)"},
    {Limit, "@_MIN", "FLT_MIN", "DBL_MIN", "@_LIMIT(min)"},
    {Limit, "@_TRUE_MIN", "FLT_TRUE_MIN", "DBL_TRUE_MIN", "@_LIMIT(denorm_min)"},
    {Limit, "@_HUGE_VAL", "HUGE_VALF", "HUGE_VAL", "@(HUGE_VALF)"},
    {Limit, "@_CUDART_SQRT_2OPI", "CUDART_SQRT_2_OVER_PI_F", "CUDART_SQRT_2OPI", "@(CUDART_SQRT_2OPI)"},
    {Limit, "@_CUDART_*", "CUDART_*_F", "CUDART_*", "@(CUDART_*)"},
    {Tag, "@_DIG", "FLT_DIG", "DBL_DIG", "14"},
    {Tag, "@_DECIMAL_DIG", "FLT_DECIMAL_DIG", "DBL_DECIMAL_DIG", "16"},
    {Tag, "@_MANT_DIG", "FLT_MANT_DIG", "DBL_MANT_DIG", "48"},
    {Tag, "@_*_EXP", "FLT_*_EXP", "DBL_*_EXP", "FLT_*_EXP"},
};

/// What HIP has beyond CUDA's names, which `findFamily` translates.
constexpr FamilyPattern OnlyInHip[] = {
    {Type, "@_HIPBLAS_COMPLEX", "hipblasComplex", "hipblasDoubleComplex", ""},
    {Tag, "@_HIPBLAS_R", "HIPBLAS_R_32F", "HIPBLAS_R_64F", ""},
    {Tag, "@_HIPBLAS_C", "HIPBLAS_C_32F", "HIPBLAS_C_64F", ""},
};

/// Float code may use these, which double lacks.
constexpr FamilyPattern FloatIntrinsics[] = {
    {Function, "@_fast_divide", "__fdividef", "@_DIVIDE", "@_DIVIDE"},
    {Function, "@_divide", "fdividef", "@_DIVIDE", "@_DIVIDE"},
    {Function, "@_saturate", "__saturatef", "@_SATURATE", "@_SATURATE"},
    {Function, "@_rsqrt_rn", "__frsqrt_rn", "rsqrt", "rsqrt"},
    {Function, "@_fast_exp10", "__exp10f", "exp10", "exp10"},
    {Function, "@_fast_exp", "__expf", "exp", "exp"},
    {Function, "@_fast_log*", "__log*f", "log*", "log*"},
    {Function, "@_fast_sin*", "__sin*f", "sin*", "sin*"},
    {Function, "@_fast_cos", "__cosf", "cos", "cos"},
    {Function, "@_fast_tan*", "__tan*f", "tan*", "tan*"},
    {Function, "@_fast_pow", "__powf", "pow", "pow"},
    {Function, "@_atomicExch", "atomicExch", "@_EXCHANGE", ""},
};

constexpr FamilyPattern InContext[] = {
    {Bits, "@_BITS", "unsigned int", "unsigned long long", "unsigned long long"},
    {Function, "@_to_bits", "__float_as_uint", "__double_as_longlong", "floatclean::ieee::bit_cast<unsigned long long>"},
    {Function, "@_to_bits", "__float_as_int", "__double_as_longlong", "floatclean::ieee::bit_cast<unsigned long long>"},
    {Function, "@_from_bits", "__uint_as_float", "__longlong_as_double", "floatclean::ieee::bit_cast<@>"},
    {Function, "@_from_bits", "__int_as_float", "__longlong_as_double", "floatclean::ieee::bit_cast<@>"},
    {Tag, "@_MPI_OP_SUM", "MPI_SUM", "MPI_SUM", "@_MPI_OP(a + b)"},
    {Tag, "@_MPI_OP_PROD", "MPI_PROD", "MPI_PROD", "@_MPI_OP(a * b)"},
    {Tag, "@_MPI_OP_MIN", "MPI_MIN", "MPI_MIN", "@_MPI_OP(a < b ? a : b)"},
    {Tag, "@_MPI_OP_MAX", "MPI_MAX", "MPI_MAX", "@_MPI_OP(a < b ? b : a)"},
};

constexpr std::pair<StringRef, StringRef> Helpers[] = {
    {"@_MPI_OP", R"((result) [] { \
  static const MPI_Op once = [] { \
    MPI_Op made; \
    MPI_Op_create([](void *in, void *out, int *count, MPI_Datatype *) { \
      for (int i = 0; i < *count; ++i) { \
        const @ a = ((@ *)in)[i], b = ((@ *)out)[i]; \
        ((@ *)out)[i] = result; \
      } \
    }, 1, &made); \
    return made; \
  }(); \
  return once; \
}())"},
    {"@_ADD", "(a, b) (@(a) + @(b))"},
    {"@_SUBTRACT", "(a, b) (@(a) - @(b))"},
    {"@_MULTIPLY", "(a, b) (@(a) * @(b))"},
    {"@_DIVIDE", "(a, b) (@(a) / @(b))"},
    {"@_RECIPROCAL", "(a) (1 / @(a))"},
    {"@_SATURATE", "(a) fmin(fmax(@(a), @(0)), @(1))"},
    {"@_EXCHANGE", "(p, a) __longlong_as_double(atomicExch((unsigned long long *)(p), __double_as_longlong(a)))"},
};

constexpr std::pair<StringRef, StringRef> Remarks[] = {
    {"curand*", "may draw another sequence of numbers at the other precision"},
    {"fftw_import_* fftwf_import_*", "accepts only wisdom that was made at the same precision"},
};

constexpr SplitLibrary SplitLibraries[] = {
    {"fftw_* fftwf_*",
     "FFTW has a library for each precision: link with fftw3f at 32 and with fftw3 at 64"},
};

constexpr StringRef LibraryHeaders = "fftw3*.h lapacke.h H5*public.h mpi.h Kokkos_*.hpp KokkosExp_*.hpp";

constexpr std::pair<StringRef, unsigned> ElementSizes[] = {
    {"cublasSetVector* cublasGetVector*", 1},
    {"cublasSetMatrix* cublasGetMatrix*", 2},
};

constexpr std::pair<LibraryRole, StringRef> Roles[] = {
    {LibraryRole::Texture,
     "cuda*Array cuda*ArrayAsync cudaBindTexture* cudaCreateChannelDesc "
     "tex1D* tex2D* tex3D* texCubemap* surf1D* surf2D* surf3D* surfCubemap*"},
    {LibraryRole::Memory,
     "*alloc free *memalign *alloca *memcpy *memmove *memset *memcmp bzero "
     "_mm_free __builtin_* qsort bsearch madvise pthread_create cudaMalloc* "
     "cudaMem* cudaFree* cudaHost* cudaLaunch* cudaGetSymbol* cudaFunc* "
     "cudaOccupancy* cudaPointer* cudaStream* cudaIpc* make_cudaPitchedPtr "
     "cudaPitchedPtr cudaKernelNodeParams cublasSetVector* cublasGetVector* "
     "cublasSetMatrix* cublasGetMatrix* __pipeline_memcpy_async fftw*_free"},
    {LibraryRole::BinaryFile,
     "fread* fwrite* read write pread pwrite readsome gzread gzwrite mmap "
     "fseek* lseek* seekg seekp MPI_File_*"},
    {LibraryRole::ConvertsFile,
     "H5Dread H5Dwrite H5Aread H5Awrite H5DOappend H5LTread_dataset "
     "H5LTget_attribute H5Pget_fill_value H5Pset_fill_value"},
    {LibraryRole::FileTag, "H5T_NATIVE_*"},
    {LibraryRole::FormatConstant,
     "CUDART_*_HI CUDART_*_LO CUDART_*_HI_F CUDART_*_LO_F CUDART_TWO_TO_* "
     "CUDART_LN2_X_* CUDART_LG2_X_* CUDART_DBL2INT_CVT"},
    {LibraryRole::BitCast,
     "__*_as_double __*_as_float __double_as_* __float_as_* __double2hiint "
     "__double2loint __hiloint2double bit_cast"},
    {LibraryRole::Clock,
     "clock time difftime omp_get_wtime omp_get_wtick MPI_Wtime MPI_Wtick "
     "clock_t time_t timeval timespec duration time_point __rdtsc seconds"},
    {LibraryRole::TagType,
     "MPI_Datatype MPI_Op cublasDatatype_t cufftType* cufftHandle cudaDataType* cublasComputeType_t "
     "ncclDataType_t cusparse*Descr_t csr*Info_t csr*InfoHost_t bsr*Info_t"},
    {LibraryRole::Receive, "MPI_Recv MPI_Irecv MPI_Mrecv MPI_Sendrecv MPI_Recv_init MPI_Sendrecv_replace MPI_Unpack ncclRecv"},
    {LibraryRole::Send, "MPI_Send MPI_Isend MPI_Ssend MPI_Issend MPI_Bsend MPI_Ibsend MPI_Rsend MPI_Irsend "
     "MPI_Send_init MPI_Pack ncclSend"},
    {LibraryRole::MpiData,
     "MPI_Bcast MPI_Ibcast MPI_Reduce MPI_Ireduce MPI_Allreduce MPI_Iallreduce MPI_Scan MPI_Exscan "
     "MPI_Reduce_local MPI_Reduce_scatter MPI_Gather MPI_Gatherv MPI_Allgather MPI_Allgatherv MPI_Scatter MPI_Scatterv "
     "MPI_Alltoall MPI_Alltoallv MPI_Get_count MPI_Type_size"},
    {LibraryRole::IntegerTag,
     "MPI_INT MPI_INTEGER MPI_2INT MPI_SHORT MPI_LONG MPI_LONG_LONG* MPI_LONG_INT MPI_UNSIGNED* MPI_*_T MPI_*_BOOL"},
    {LibraryRole::Container, "vector array unique_ptr shared_ptr span device_vector host_vector device_ptr"},
    {LibraryRole::TypeTest, "is_same is_same_v same_as"},
    {LibraryRole::BuiltInOnly,
     "*_distribution generate_canonical complex atomic atomic_ref valarray"},
    {LibraryRole::TakesDoubleSingle, "atomicAdd* __ldg"},
};
// clang-format on

/// What `*` stands for, if `Name` fits `Pattern`.
std::optional<StringRef> match(StringRef Pattern, StringRef Name) {
  auto [Before, After] = Pattern.split('*');
  if (!Name.consume_front(Before) || !Name.consume_back(After) ||
      (!Name.empty() && !Pattern.contains('*')))
    return std::nullopt;
  return Name;
}

bool isListed(StringRef Patterns, StringRef Name) {
  std::string InCuda = isHipName(Name) ? inCudaNames(Name) : "";
  return any_of(split(Patterns, ' '), [&](StringRef Pattern) {
    return match(Pattern, InCuda.empty() ? Name : InCuda).has_value();
  });
}

std::optional<NameFamily> findIn(ArrayRef<FamilyPattern> Table, StringRef Name,
                                 Precision Width) {
  for (const FamilyPattern &Row : Table) {
    StringRef ForWidth = Width == Precision::Float ? Row.Float : Row.Double;
    std::optional<StringRef> Part = match(ForWidth, Name);
    if (!Part || (Row.Neutral.contains('*') && !ForWidth.contains('*')))
      continue;
    auto Fill = [&](StringRef Pattern) {
      auto [Before, After] = Pattern.split('*');
      return (Before + (Pattern.contains('*') ? *Part : "") + After).str();
    };
    return NameFamily{Row.What, Fill(Row.Neutral), Fill(Row.Float),
                      Fill(Row.Double), Fill(Row.DoubleSingle)};
  }
  return std::nullopt;
}

std::optional<NameFamily> findInHip(StringRef Name, Precision Width) {
  if (std::optional<NameFamily> Found = findIn(OnlyInHip, Name, Width))
    return Found;
  std::optional<NameFamily> Family = findIn(Families, inCudaNames(Name), Width);
  if (!Family)
    return std::nullopt;
  std::string Neutral = inHipNames(Family->Neutral);
  // A project for both vendors needs a macro for each.
  if (size_t At = Neutral.find("@_");
      Neutral == Family->Neutral && At != std::string::npos)
    Neutral.insert(At + 2, "HIP_");
  return NameFamily{Family->What, Neutral, inHipNames(Family->Float),
                    inHipNames(Family->Double)};
}

std::optional<NameFamily> findMath(StringRef Name, Precision Width) {
  const MathFunction *Known = findMathFunction(Name);
  if (!Known || Known->has(MathFunction::AnyType))
    return std::nullopt;
  std::string Float = Known->FloatName.str(), Double = Known->Name.str();
  // A generator is no operation on numbers, so only its name changes.
  if (Known->has(MathFunction::Random)) {
    NameFamily Family{Function, "@_" + Float, Float, Double};
    return Family.nameFor(Width) == Name ? std::optional(Family) : std::nullopt;
  }
  return NameFamily{Math,
                    "@_" + Double,
                    Float,
                    Double,
                    Known->has(MathFunction::InDoubleSingle) ? Double : "",
                    !Known->has(MathFunction::DoubleOnly) &&
                        !Known->has(MathFunction::OverloadedOnlyInCuda)};
}

} // namespace

std::optional<NameFamily> findFamily(StringRef Name, Precision Width) {
  if (Width == Precision::Float)
    if (std::optional<NameFamily> Found = findIn(FloatIntrinsics, Name, Width))
      return Found;
  if (std::optional<NameFamily> Found = findIn(Families, Name, Width))
    return Found;
  if (std::optional<NameFamily> Found = findMath(Name, Width))
    return Found;
  return isHipName(Name) ? findInHip(Name, Width) : std::nullopt;
}

std::optional<NameFamily> findContextFamily(StringRef Name, Precision Width) {
  return findIn(InContext, Name, Width);
}

StringRef helperDefinition(StringRef Name) {
  for (const auto &[Helper, Definition] : Helpers)
    if (Helper == Name)
      return Definition;
  return {};
}

StringRef remarkOn(StringRef Function) {
  for (const auto &[Patterns, Text] : Remarks)
    if (isListed(Patterns, Function))
      return Text;
  return {};
}

const SplitLibrary *findSplitLibrary(StringRef Function) {
  for (const SplitLibrary &Library : SplitLibraries)
    if (isListed(Library.Functions, Function))
      return &Library;
  return nullptr;
}

bool isLibraryHeader(StringRef FileName) {
  return isListed(LibraryHeaders, FileName);
}

std::optional<unsigned> elementSizeParameter(StringRef Function) {
  for (const auto &[Patterns, Index] : ElementSizes)
    if (isListed(Patterns, Function))
      return Index;
  return std::nullopt;
}

LibraryRole roleOf(StringRef Name) {
  for (const auto &[Role, Patterns] : Roles)
    if (isListed(Patterns, Name))
      return Role;
  const MathFunction *Known = findMathFunction(Name);
  if (Known && Known->has(MathFunction::AnyType) &&
      Known->has(MathFunction::InDoubleSingle))
    return LibraryRole::TakesDoubleSingle;
  return LibraryRole::None;
}

} // namespace floatclean::typeflow
