// Kernels that are meant to be double, and that build with another REAL too.

#ifdef PAIR
#include <floatclean/runtime/double_single.h>
#define REAL floatclean::double_single
#elif !defined(REAL)
#define REAL double
#endif

#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

extern "C" __global__ void axpy(REAL *y, const REAL *x) {
  y[INDEX] += REAL(0.001) * x[INDEX];
}

extern "C" __global__ void quadratic_map(REAL *p, int n) {
  REAL x = p[INDEX];
  for (int j = 0; j < n; ++j)
    x = x * x - REAL(1.3);
  p[INDEX] = x;
}

extern "C" __global__ void decay(REAL *p, int n) {
  REAL x = p[INDEX];
  for (int j = 0; j < n; ++j)
    x = exp(-x);
  p[INDEX] = x;
}

#ifndef PAIR
extern "C" __global__ void logarithms(REAL *p, int n) {
  REAL x = p[INDEX];
  for (int j = 0; j < n; ++j)
    x = log(x + REAL(2));
  p[INDEX] = x;
}

extern "C" __global__ void waves(REAL *p, int n) {
  REAL x = p[INDEX];
  for (int j = 0; j < n; ++j)
    x = sin(x) + REAL(0.5);
  p[INDEX] = x;
}

extern "C" __global__ void powers(REAL *p, int n) {
  REAL x = p[INDEX];
  for (int j = 0; j < n; ++j)
    x = pow(x + REAL(1), REAL(0.7));
  p[INDEX] = x;
}
#endif
