__global__ void confirmed(float *p, int n) {
  float x = p[threadIdx.x];
  for (int i = 0; i < n; ++i)
    x = x * 0.1 + 1;
  p[threadIdx.x] = x;
}
__global__ void folded(float *p) { p[0] = p[1] * 0.5; }
__global__ void unsafe(float *p, double gain) { p[0] = gain * p[1] + p[2]; }
__global__ void deliberate(double *p, int n) {
  double x = p[threadIdx.x];
  for (int i = 0; i < n; ++i)
    x = x * x + 1;
  p[threadIdx.x] = x;
}
__global__ void library(float *p) { p[0] = sinf(p[0]); }
__global__ void unexplained(long long *p) {
  asm("{.reg .f64 t; mov.b64 t, %0; mul.f64 t, t, t; mov.b64 %0, t;}" : "+l"(p[0]));
}
__global__ void scalar(float *__restrict__ out, const float *__restrict__ in) {
  int i = 2 * (blockIdx.x * blockDim.x + threadIdx.x);
  out[i] = 2 * in[i];
  out[i + 1] = 2 * in[i + 1];
}
__global__ void integers(unsigned *p, int n) {
  unsigned x = p[threadIdx.x];
  for (int i = 0; i < n; ++i)
    x = (x >> 3 ^ x) | i;
  p[threadIdx.x] = x;
}
