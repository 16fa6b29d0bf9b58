// RUN: floatclean report %s --arch=sm_80,sm_86,sm_90,sm_120 --format=json \
// RUN:   | %python %S/Inputs/expect.py %s

#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

// A constant length is read from the code, however it was unrolled.
__global__ void polynomial(double *p) {
  double x = p[INDEX], y = 0;
  for (int j = 0; j < 1000; ++j)
    y = y * x + 0.25;
  p[INDEX] = y;
}
// expect * polynomial: 999 <= mix["fp64"] <= 1001 and bound == "fp64"
// expect * polynomial: not any(loop["trips_assumed"] for loop in loops)
// expect sm_86 polynomial: double_single_pays and 1.5 < gain["double_single"] < 2.5
// expect sm_86 polynomial: 50 < gain["all_float"] <= 64 and gain["fix"] == 1
// expect sm_120 polynomial: double_single_pays
// expect sm_80 polynomial: not double_single_pays and gain["double_single"] < 0.1
// expect sm_90 polynomial: not double_single_pays and 1.7 < gain["all_float"] <= 2

// An unknown length is 100 source iterations, and the remainder is not added.
__global__ void slip(float *p, int n) {
  float x = p[INDEX];
  for (int j = 0; j < n; ++j)
    x = x * 0.9 + 0.1;
  p[INDEX] = x;
}
// expect * slip: 100 <= mix["fp64"] <= 103 and 200 <= mix["convert64"] <= 206
// expect * slip: len(loops) == 1 and loops[0]["trips_assumed"] and loops[0]["line"] in (24, 25)
// expect * slip: fix_compiled and confirmed_findings == 1 and gain["fix"] > 2
// expect sm_90 slip: bound == "convert64" and not double_single_pays

__global__ void nested(float *p, int n) {
  float x = p[INDEX];
#pragma unroll 1
  for (int i = 0; i < 7; ++i)
    for (int j = 0; j < n; ++j)
      x = x * x + 0.1f;
  p[INDEX] = x;
}
// expect * nested: 700 <= mix["fp32"] <= 721 and bound == "fp32"

// Memory hides the arithmetic, so float gains only its smaller size.
__global__ void axpy(double *y, const double *x, double a) {
  y[INDEX] += a * x[INDEX];
}
// expect * axpy: bound == "memory" and memory_bound and streamed_bytes == 24
// expect * axpy: mix["load_8"] == 2 and mix["store_8"] == 1
// expect * axpy: gain["all_float"] == 2 and not double_single_pays

__global__ void dim(float4 *p) {
  float4 v = p[INDEX];
  v.x *= 0.1;
  p[INDEX] = v;
}
// expect sm_90 dim: bound == "memory" and gain["fix"] == 1 and gain["all_float"] == 1

// What all threads or all blocks read alike comes from a cache.
__global__ void weighted(float *out, const float *all, const float *lane) {
  out[INDEX] = all[3] * lane[threadIdx.x];
}
// expect * weighted: mix["load"] == 2 and streamed_bytes == 4

// The FP64 of sinf, and the subroutine of a division, are on rare paths.
__global__ void wave(float *p) { p[INDEX] = sinf(p[INDEX]) / p[INDEX + 1]; }
// expect * wave: mix["fp64"] == 0 and mix["convert64"] == 0 and not loops
// expect * wave: rare_instructions > 40 and mix["fp32"] < 30 and not double_single_pays

// The subroutine of pow is not, and its fix is a product.
__global__ void squares(float *p) {
  float x = p[INDEX];
#pragma unroll 1
  for (int j = 0; j < 50; ++j)
    x = pow(x, 2);
  p[INDEX] = x;
}
// expect * squares: 50 * 70 < mix["fp64"] < 50 * 100 and gain["fix"] > 20

__global__ void hashing(unsigned *p) {
  unsigned x = p[INDEX];
  for (int j = 0; j < 1000; ++j)
    x = (x >> 3) ^ (x & 0x55555555u);
  p[INDEX] = x;
}
// expect * hashing: bound == "int" and mix["int"] >= 2000 and idle_pipe["gain_at_most"] > 1.5

__global__ void __launch_bounds__(1024, 1) spills(float *p, int n) {
  float v[96];
#pragma unroll
  for (int k = 0; k < 96; ++k)
    v[k] = p[INDEX + k * n];
  __syncthreads();
#pragma unroll
  for (int k = 0; k < 96; ++k)
    p[INDEX + k * n] = v[95 - k];
}
// expect * spills: registers <= 64 and spill_store_bytes > 0 and spill_load_bytes > 0
