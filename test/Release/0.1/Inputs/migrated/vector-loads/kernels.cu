#include "floatclean/vector_access.h"
__global__ void scalar(float *__restrict__ out, const float *__restrict__ in) {
  int i = 2 * (blockIdx.x * blockDim.x + threadIdx.x);
  const auto in_pack = floatclean::load<2>(&in[i]);
  floatclean::pack<float, 2> out_pack;
  out_pack[0] = 2 * in_pack[0];
  out_pack[1] = 2 * in_pack[1];
  floatclean::store(&out[i], out_pack);
}
