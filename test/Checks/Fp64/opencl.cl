// RUN: %check_precision
typedef float real;

float helper(float x) { return x * 0.3; }
// CHECK: line [[@LINE-1]]: fp64-implicit-literal emitted safe
// FIXED: return x * 0.3f;

kernel void literals(global float *o, float x, real r, int n) {
  o[0] = x * 0.1;
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal emitted safe
  // FIXED: o[0] = x * 0.1f;
  o[1] = x * 0.5;
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal folded safe
  // FIXED: o[1] = x * 0.5f;
  o[2] = x * M_PI;
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal emitted safe
  // FIXED: o[2] = x * M_PI_F;
  o[3] = sqrt(x + 0.1);
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal emitted safe
  // FIXED: o[3] = sqrt(x + 0.1f);
  o[4] = pow(x, 2) + rsqrt(x) + helper(x);
  o[5] = n / 3.0;
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal emitted safe
  // FIXED: o[5] = n / 3.0f;
  o[6] = r * 0.7;
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal emitted safe
  // FIXED: o[6] = r * (real)0.7;
  o[7] = x * 0.9; // NOLINT(fp64-implicit-literal)
  // FIXED: o[7] = x * 0.9;
}

kernel void only_without_fp64(global float4 *v, global float *o, float x) {
  o[0] = fmax(x, 0.0);
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal emitted safe: '0.0' is a double, so this does not compile for a device that has FP64
  // FIXED: o[0] = fmax(x, 0.0f);
  o[1] = clamp(x, 0.0, 1.0);
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal emitted safe: '0.0' is a double, so this does not compile for a device that has FP64
  // CHECK: line [[@LINE-2]]: fp64-implicit-literal emitted safe: '1.0' is a double, so this does not compile for a device that has FP64
  // FIXED: o[1] = clamp(x, 0.0f, 1.0f);
  o[2] = pow(fmin(x, 4.0), 1.5);
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal emitted safe: '4.0' is a double, so this does not compile for a device that has FP64
  // CHECK: line [[@LINE-2]]: fp64-implicit-literal emitted safe: '1.5' is a double, so this does not compile for a device that has FP64
  // FIXED: o[2] = pow(fmin(x, 4.0f), 1.5f);
  v[0] = v[1] * 0.5;
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal emitted safe: '0.5' is a double, so this does not compile for a device that has FP64
  // FIXED: v[0] = v[1] * 0.5f;
  v[2] = fmax(v[3], 0.1) + (float4)(0.1, 0.2, 0.3, 0.4);
}

kernel void built_ins(global half *h, global float *o, float x, float y) {
  vstore_half_rte(x * 0.3, 0, h);
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal emitted
  // FIXED: vstore_half_rte(x * 0.3f, 0, h);
  o[0] = length(x * 0.3);
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal emitted
  // FIXED: o[0] = length(x * 0.3f);
  o[1] = isless(x * 0.3, 1.5);
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal emitted
  // FIXED: o[1] = isless(x * 0.3f, 1.5f);
}

#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void meant(global double *o, double x) { o[0] = fmax(x, 0.0) * M_PI; }
