// RUN: floatclean report %s --rocm-path=%rocm --arch=gfx90a,gfx942,gfx950,gfx1030,gfx1100,gfx1201 \
// RUN:   --format=json | %python %S/../Inputs/expect.py %s
#include <hip/hip_runtime.h>

// expect * relax: loops[0]["trips_assumed"] and mix["convert64"] >= 190 and 0 < registers < 64
// expect gfx1100 relax: bound == "convert64" and gain["fix"] > 30
// expect gfx1030 relax: 15 < gain["fix"] < 70
// expect gfx942 relax: 1.2 < gain["fix"] < 4
__global__ void relax(float *p, int n) {
  float x = p[blockIdx.x * blockDim.x + threadIdx.x];
  for (int i = 0; i < n; ++i)
    x = x * 0.9 + 0.1;
  p[blockIdx.x * blockDim.x + threadIdx.x] = x;
}

// The loop's length is read from its counter, and the shares of the one vector unit add up.
// expect * both: mix["fp64"] == 4000 and not loops[0]["trips_assumed"]
// expect * both: 0.99 < sum(pipes[p] for p in ("fp32", "fp64", "convert64", "int", "int_multiply")) < 1.01
__global__ void both(double *d, float *f) {
  double a = d[0];
  float b = f[0];
  for (int i = 0; i < 4000; ++i) {
    a = a * a + 1;
    b = b * b + 1;
  }
  d[0] = a;
  f[0] = b;
}

// expect * scale: memory_bound and streamed_bytes == 16 and abs(gain["all_float"] - 2) < 0.1
__global__ void scale(double *to, const double *from) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  to[i] = 2.5 * from[i];
}
