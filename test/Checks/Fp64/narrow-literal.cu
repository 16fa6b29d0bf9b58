// RUN: %check_precision
#include <cfloat>

#define STEP 0.01f

__global__ void kernel(double *d, float *f, int *k) {
  d[0] *= 0.1f;
  // CHECK: line [[@LINE-1]]: precision-narrow-literal safe: '0.1f' is a float
  // FIXED: d[0] *= 0.1;
  d[1] = pow(d[1], 1.0f / 3);
  // CHECK: line [[@LINE-1]]: precision-narrow-literal safe
  // FIXED: d[1] = pow(d[1], 1.0 / 3);
  d[2] += STEP;
  // CHECK: line [[@LINE-1]]: precision-narrow-literal no-fix
  d[3] *= 0.5f;
  d[4] += FLT_EPSILON;
  d[5] = f[0] * 0.1f;
  k[0] = d[6] > 1e-6f;
}

template <class T> __global__ void generic(T *p) {
  p[0] *= 0.1f;
  // CHECK: line [[@LINE-1]]: precision-narrow-literal safe
  // FIXED: p[0] *= T(0.1);
  const T share = .99f;
  // CHECK: line [[@LINE-1]]: precision-narrow-literal safe
  // FIXED: const T share = T(.99);
  p[1] *= share;
}
template __global__ void generic(float *);
template __global__ void generic(double *);
