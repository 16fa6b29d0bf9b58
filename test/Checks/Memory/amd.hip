// AMD's compiler joins accesses at any alignment, so only overlap and wrapping keep them apart.
//
// RUN: not %check --checks='memory-*' %s | FileCheck %s --implicit-check-not='[memory-'
// RUN: %if rocm %{ not floatclean verify --rocm-path=%rocm --checks='memory-*' --format=json %s \
// RUN:   | %python %root/test/Verify/Inputs/rows.py | FileCheck %s --check-prefix=CODE --implicit-check-not=gfx %}
#include <hip/hip_runtime.h>

struct Quad { float a, b, c, d; };

__global__ void joined(const float *x, const Quad *q, const float3 *v, float *out) {
  int i = threadIdx.x;
  Quad one = q[i];
  float3 u = v[i];
  out[i] = x[4 * i] + x[4 * i + 1] + x[4 * i + 2] + x[4 * i + 3] + one.a + one.b + one.c + one.d + u.x + u.y + u.z;
}

__global__ void overlapping(const float *x, float *out) {
  int i = 4 * threadIdx.x;
  for (int k = 0; k < 4; ++k) out[i + k] = 2 * x[i + k];
  // CHECK: :[[@LINE-1]]:31: warning: 4 adjacent elements of 'out' are written {{.*}} declare the pointers __restrict__ [memory-scalar-access]
  // CHECK: :[[@LINE-2]]:48: warning: 4 adjacent elements of 'x' are read {{.*}}[memory-scalar-access]
  // CODE: gfx1100 amd.hip:[[@LINE-3]] confirmed 8 overlapping
}

__global__ void restricted(const float *__restrict__ x, float *__restrict__ out) {
  int i = 4 * threadIdx.x;
  for (int k = 0; k < 4; ++k) out[i + k] = 2 * x[i + k];
}

__global__ void wrapping(const float *x, float *out, unsigned first) {
  unsigned i = first + threadIdx.x;
  out[i] = x[3 * i] + x[3 * i + 1] + x[3 * i + 2];
  // CHECK: :[[@LINE-1]]:12: note: the 12-byte elements of 'x' {{.*}} the unsigned index may wrap{{.*}}[memory-vec3-array]
  // CODE: gfx1100 amd.hip:[[@LINE-2]] confirmed 4 wrapping
}
