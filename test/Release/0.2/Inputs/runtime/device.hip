#include "floatclean/runtime/double_single.h"
#include "floatclean/runtime/vector_access.h"
using real = floatclean::double_single;

__global__ void numbers(real *p) {
  real x = sqrt(__ldg(p)) * threadIdx.x;
  x += __shfl(x, 1) + __shfl_up(x, 1) + __shfl_down(x, 1) + __shfl_xor(x, 1, 16);
  x += __shfl_sync(~0ull, x, 1) + __shfl_up_sync(~0ull, x, 1) + __shfl_down_sync(~0u, x, 1) +
       __shfl_xor_sync(~0ull, x, 1, 16);
  atomicAdd(p + 1, x);
  atomicAdd_system(p + 2, std::numeric_limits<real>::epsilon());
}

__global__ void vectors(float *out, const float *in) {
  floatclean::store(out + 4 * threadIdx.x, floatclean::load<4>(in + 4 * threadIdx.x));
}
