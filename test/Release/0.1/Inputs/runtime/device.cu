#include "floatclean/runtime/double_single.h"
#include "floatclean/runtime/vector_access.h"
#include "functions.h"
#include <cuda_bf16.h>
#include <cuda_fp16.h>

using real = floatclean::double_single;

__constant__ real gain;

__global__ void functions(real *out, real a, real b) {
#define STORE(call) *out++ = (call);
  EACH_FUNCTION(STORE)
  int exponent;
  sincos(rsqrt(a) + frexp(a, &exponent) + modf(b, out), out + 1, out + 2);
}

__global__ void intrinsics(real *p, const floatclean::double_single2 *pairs,
                           const floatclean::double_single4 *quads, __half h, __nv_bfloat16 b) {
  __shared__ real tile[32];
  tile[threadIdx.x] = __ldg(p) + __ldg(pairs).y + __ldg(quads).w + real(h) + real(b) + gain;
  real x = tile[0] + cuda::std::numeric_limits<real>::epsilon();
  x += __shfl_sync(~0u, x, 0) + __shfl_up_sync(~0u, x, 1);
  x += __shfl_down_sync(~0u, x, 1, 16) + __shfl_xor_sync(~0u, x, 1);
  p[1] = atomicAdd(p, x) + atomicAdd_block(p, x) + atomicAdd_system(p, 1.0);
}

__global__ void packs(float *out, const float *in) {
  floatclean::pack<float, 4> four = floatclean::load<4>(in + 4 * threadIdx.x);
  four[0] = four[3];
  floatclean::store(out + 4 * threadIdx.x, four);
  floatclean::store<8>(out + 6 * threadIdx.x, floatclean::load<6, 8>(in + 6 * threadIdx.x));
}
