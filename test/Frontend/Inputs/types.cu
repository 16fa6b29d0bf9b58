// Compiles only where each expression has the type that nvcc gives it.

#include <cmath>
#include <cooperative_groups.h>
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <curand_kernel.h>
#include <math_constants.h>
#include <type_traits>

#define IS(T, ...) static_assert(std::is_same<decltype(__VA_ARGS__), T>::value, #__VA_ARGS__)
#define KEEPS(F) IS(float, F(x)); IS(double, F(d)); IS(float, F##f(d))
#define STANDARD(F) KEEPS(F); IS(double, F(n)); IS(float, std::F(x)); IS(double, std::F(n))
#define BINARY(F) IS(float, F(x, x)); IS(double, F(x, d)); IS(double, F(x, n)); IS(double, F(n, n)); IS(double, std::F(x, n)); IS(float, F##f(x, d))
#define LAYOUT(T, size, alignment) static_assert(sizeof(T) == size && alignof(T) == alignment, #T)

__global__ void types(float x, double d, int n, unsigned u, long long l, half h, half2 h2,
                      nv_bfloat16 b, curandState *state, float *p, cuComplex z) {
  STANDARD(sqrt); STANDARD(exp); STANDARD(log2); STANDARD(sin); STANDARD(tanh); STANDARD(erf);
  STANDARD(floor); STANDARD(round); STANDARD(fabs); STANDARD(cbrt); STANDARD(lgamma);
  KEEPS(rsqrt); KEEPS(rcbrt); KEEPS(normcdf); KEEPS(erfinv); KEEPS(sinpi); KEEPS(exp10); KEEPS(j0);
  BINARY(pow); BINARY(fmax); BINARY(fmin); BINARY(atan2); BINARY(fmod); BINARY(hypot); BINARY(copysign);
  IS(double, fma(n, n, x)); IS(float, fma(x, x, x)); IS(float, ldexp(x, n)); IS(float, jn(n, x));
  IS(double, rhypot(x, x)); IS(double, norm3d(x, x, x)); IS(float, fdividef(d, d));
  IS(float, abs(x)); IS(int, abs(n)); IS(bool, isnan(x));
  IS(float, max(x, x)); IS(double, max(x, d)); IS(double, min(d, x));
  IS(int, min(n, n)); IS(unsigned, min(n, u)); IS(long long, max(l, l));

  IS(float, __expf(d)); IS(float, __fmul_rn(d, d)); IS(double, __dadd_rz(x, x));
  IS(float, __double2float_rn(d)); IS(int, __float2int_rd(d)); IS(double, __int2double_rn(n));
  IS(double, __shfl_xor_sync(u, d, 1)); IS(float, __ldg(p)); IS(float, atomicAdd(p, d));
  IS(float4, tex2D<float4>(0, d, d)); IS(float2, make_float2(d, d));
  IS(unsigned, threadIdx.x + warpSize);
  IS(double, cooperative_groups::tiled_partition<32>(cooperative_groups::this_thread_block()).shfl(d, 0));

  IS(half, h * h); IS(half2, h2 + h2); IS(bool, h < h); IS(half, __hmul(h, 0.1)); IS(half, hexp(h));
  IS(float, __half2float(h)); IS(float2, __half22float2(h2)); IS(half2, __floats2half2_rn(d, d));
  IS(nv_bfloat16, b - b); IS(float, __bfloat162float(b)); IS(nv_bfloat16, __double2bfloat16(x));

  IS(float, curand_uniform(state)); IS(double, curand_uniform_double(state));
  IS(float2, curand_normal2(state)); IS(unsigned, curand(state)); IS(float, cuCabsf(z));
  IS(float, CUDART_PI_F); IS(double, CUDART_PI); IS(float, CUDART_INF_F);
}

LAYOUT(char3, 3, 1); LAYOUT(uchar4, 4, 4); LAYOUT(short2, 4, 4); LAYOUT(ushort4, 8, 8);
LAYOUT(int2, 8, 8); LAYOUT(float3, 12, 4); LAYOUT(float4, 16, 16); LAYOUT(double2, 16, 16);
LAYOUT(double3, 24, 8); LAYOUT(double4, 32, 16); LAYOUT(longlong2, 16, 16); LAYOUT(dim3, 12, 4);
LAYOUT(half, 2, 2); LAYOUT(half2, 4, 4); LAYOUT(nv_bfloat162, 4, 4); LAYOUT(curandState, 48, 8);
