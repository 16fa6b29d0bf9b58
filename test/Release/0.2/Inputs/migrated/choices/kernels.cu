#include "model.h"
#include "float_precision.h"
__global__ void cool(real *heat) { heat[threadIdx.x] *= FLOAT(0.1); }
__global__ void exact_first(double *p) { p[0] *= 0.2; }
__global__ void sum(real *out, const real *in, int n) {
  double total = 0;
  for (int i = 0; i < n; ++i)
    total += (double)in[i];
  *out = (FLOAT)total;
}
