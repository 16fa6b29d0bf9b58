#include "floatclean/Analysis/TypeFlow/LibraryNames.h"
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
    {Function, "@_cusolverDnX*", "cusolverDnS*", "cusolverDnD*", ""},
    {Function, "@_cusolverDnY*", "cusolverDnC*", "cusolverDnZ*", ""},
    {Function, "@_cusparseX*", "cusparseS*", "cusparseD*", ""},
    {Function, "@_cusparseY*", "cusparseC*", "cusparseZ*", ""},
    {Function, "@_cblas_x*", "cblas_s*", "cblas_d*", ""},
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
    {Tag, "@_MPI", "MPI_FLOAT", "MPI_DOUBLE", ""},
    {Tag, "@_MPI_INT", "MPI_FLOAT_INT", "MPI_DOUBLE_INT", ""},
    {Tag, "@_MPI_COMPLEX", "MPI_C_FLOAT_COMPLEX", "MPI_C_DOUBLE_COMPLEX", ""},
    {Tag, "@_NCCL", "ncclFloat", "ncclDouble", ""},
    {Tag, "@_NCCL", "ncclFloat32", "ncclFloat64", ""},

    {Limit, "@_EPSILON", "FLT_EPSILON", "DBL_EPSILON", "@_LIMIT(epsilon)"},
    {Limit, "@_MAX", "FLT_MAX", "DBL_MAX", "@_LIMIT(max)"},
    {Limit, "@_MIN", "FLT_MIN", "DBL_MIN", "@_LIMIT(min)"},
    {Limit, "@_TRUE_MIN", "FLT_TRUE_MIN", "DBL_TRUE_MIN", "@_LIMIT(denorm_min)"},
    {Limit, "@_HUGE_VAL", "HUGE_VALF", "HUGE_VAL", "@(HUGE_VALF)"},
    {Limit, "@_CUDART_*", "CUDART_*_F", "CUDART_*", "@(CUDART_*)"},
    {Tag, "@_DIG", "FLT_DIG", "DBL_DIG", "14"},
    {Tag, "@_DECIMAL_DIG", "FLT_DECIMAL_DIG", "DBL_DECIMAL_DIG", "16"},
    {Tag, "@_MANT_DIG", "FLT_MANT_DIG", "DBL_MANT_DIG", "48"},
    {Tag, "@_*_EXP", "FLT_*_EXP", "DBL_*_EXP", "FLT_*_EXP"},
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

constexpr std::pair<StringRef, StringRef> Helpers[] = {
    {"@_ADD", "(a, b) (@(a) + @(b))"},
    {"@_SUBTRACT", "(a, b) (@(a) - @(b))"},
    {"@_MULTIPLY", "(a, b) (@(a) * @(b))"},
    {"@_DIVIDE", "(a, b) (@(a) / @(b))"},
    {"@_RECIPROCAL", "(a) (1 / @(a))"},
    {"@_SATURATE", "(a) fmin(fmax(@(a), @(0)), @(1))"},
    {"@_EXCHANGE", "(p, a) __longlong_as_double(atomicExch((unsigned long long *)(p), __double_as_longlong(a)))"},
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
     "cublasSetMatrix* cublasGetMatrix* __pipeline_memcpy_async"},
    {LibraryRole::BinaryFile,
     "fread* fwrite* read write pread pwrite readsome gzread gzwrite mmap "
     "fseek* lseek* seekg seekp MPI_File_*"},
    {LibraryRole::BitCast,
     "__*_as_double __*_as_float __double_as_* __float_as_* __double2hiint "
     "__double2loint __hiloint2double bit_cast"},
    {LibraryRole::Clock,
     "clock time difftime omp_get_wtime omp_get_wtick MPI_Wtime MPI_Wtick "
     "clock_t time_t timeval timespec duration time_point __rdtsc"},
    {LibraryRole::TagType,
     "MPI_Datatype cufftType* cufftHandle cudaDataType* cublasComputeType_t "
     "ncclDataType_t cusparse*Descr_t"},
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
  return any_of(split(Patterns, ' '), [&](StringRef Pattern) {
    return match(Pattern, Name).has_value();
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
  return findMath(Name, Width);
}

StringRef helperDefinition(StringRef Name) {
  for (const auto &[Helper, Definition] : Helpers)
    if (Helper == Name)
      return Definition;
  return {};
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
