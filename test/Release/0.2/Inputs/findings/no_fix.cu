__global__ void scalar(float *__restrict__ out, const float *__restrict__ in) {
  int i = 4 * (blockIdx.x * blockDim.x + threadIdx.x);
  for (int k = 0; k < 4; ++k)
    out[i + k] = 2 * in[i + k];
}
