__global__ void narrow(double *p) { p[0] = expf(p[1]); }
__global__ void rows(float *a, int cols) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  int col = blockIdx.y * blockDim.y + threadIdx.y;
  a[row * cols + col] *= 2.0f;
}
__global__ void split(float *out, const float *in, long long cols, long long pitch) {
  long long i = blockIdx.x * (long long)blockDim.x + threadIdx.x;
  out[i / cols * pitch + i % cols] = in[i];
}
