// Every verdict, on each card.
//
// RUN: not floatclean verify %s --rocm-path=%rocm --arch=gfx90a,gfx942,gfx950,gfx1030,gfx1100,gfx1201 \
// RUN:   --format=json | %python %S/../Inputs/rows.py > %t
// RUN: for arch in 90a 942 950 1030 1100 1201; do \
// RUN:   grep "^gfx$arch " %t | FileCheck %s --implicit-check-not=gfx || exit; done
#include <hip/hip_runtime.h>

__device__ float damp(float x) { return x * 0.3; }
// CHECK: gfx{{.*}}:[[@LINE-1]] confirmed 3 inlined(float*) | fp64-implicit-literal
__device__ __noinline__ float apart(float x) { return x * 0.7; }
// CHECK: gfx{{.*}}:[[@LINE-1]] confirmed 3 called(float*) | fp64-implicit-literal

__global__ void inlined(float *p) { p[0] = damp(p[0]); }
__global__ void called(float *p) { p[0] = apart(p[0]); }

__global__ void mixed(float *p, double *d) {
  p[0] = rsqrt(p[0]);
  // CHECK: gfx{{.*}}:[[@LINE-1]] confirmed 9 mixed{{.*}} fp64-math-call
  p[1] = powf(p[1], p[2]);
  // CHECK: gfx{{.*}}:[[@LINE-1]] library 2 mixed{{.*}} powf
  p[3] = p[3] * 2.0;
  // CHECK: gfx{{.*}}:[[@LINE-1]] folded 0
  d[0] = d[0] * d[1];
  // CHECK: gfx{{.*}}:[[@LINE-1]] deliberate 1 mixed
}

__global__ void assembly(long *p) {
  asm("v_add_f64 %0, %0, %0" : "+v"(p[threadIdx.x]));
  // CHECK: gfx{{.*}}:[[@LINE-1]] unexplained 1 assembly
}
