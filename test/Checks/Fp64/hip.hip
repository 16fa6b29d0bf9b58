// RUN: %check_precision
#include <hip/hip_runtime.h>

__global__ void lacking_overloads(float *o, float x, int n) {
  o[0] = rsqrt(x);
  // CHECK: line [[@LINE-1]]: fp64-math-call emitted safe: 'rsqrt' has no float overload in HIP
  // FIXED: o[0] = rsqrtf(x);
  o[1] = exp10(x) + sinpi(x);
  // CHECK: line [[@LINE-1]]: fp64-math-call emitted safe
  // FIXED: o[1] = exp10f(x) + sinpif(x);
  o[2] = sqrt(x) + exp(x) + fabs(x);
}

__global__ void powers(float *o, float x, int n) {
  o[0] = pow(x, 2) + std::pow(x, n);
  o[1] = pow(x, 2.0);
  // CHECK: line [[@LINE-1]]: fp64-math-call emitted safe
  // FIXED: o[1] = x * x;
  o[2] = sqrt(n);
  // CHECK: line [[@LINE-1]]: fp64-math-call emitted safe
  // FIXED: o[2] = sqrt(float(n));
  o[3] = max(x, 0.0);
  // CHECK: line [[@LINE-1]]: fp64-math-call emitted safe
  // FIXED: o[3] = max(x, 0.0f);
}

__global__ void folding(float *o, float x, float y) {
  o[0] = x * 0.1;
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal emitted safe
  // FIXED: o[0] = x * 0.1f;
  o[1] = x * 0.5;
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal folded safe
  // FIXED: o[1] = x * 0.5f;
  o[2] = (x > 0 ? 1.0 : -1.0) * y;
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal folded safe
  // FIXED: o[2] = (x > 0 ? 1.0f : -1.0f) * y;
  o[3] = hipThreadIdx_x * 0.1 + threadIdx.y;
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal emitted safe
  // FIXED: hipThreadIdx_x * 0.1f + threadIdx.y;
}

template <class Real> __global__ void generic(Real *o) { o[0] *= 0.3; }
// CHECK: line [[@LINE-1]]: fp64-implicit-literal emitted safe
// FIXED: o[0] *= Real(0.3);

__global__ void meant(double *o, double x) { o[0] = rsqrt(x) * 0.1; }

void launch(float *o) { hipLaunchKernelGGL(generic<float>, 1, 1, 0, 0, o); }
