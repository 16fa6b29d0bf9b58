// Every verdict, on each generation of SASS and in each mode that moves code
// out of line.
//
// DEFINE: %{rows} = --format=json | %python %S/Inputs/rows.py
// RUN: not floatclean verify %s --arch=sm_75,sm_90,sm_120 %{rows} > %t
// RUN: grep sm_75 %t | FileCheck %s --check-prefixes=ALL,OPTIMISED --implicit-check-not=sm_
// RUN: grep sm_90 %t | FileCheck %s --check-prefixes=ALL,OPTIMISED --implicit-check-not=sm_
// RUN: grep sm_120 %t | FileCheck %s --check-prefixes=ALL,OPTIMISED --implicit-check-not=sm_
// RUN: not floatclean verify %s --format=json -- -rdc=true | %python %S/Inputs/rows.py \
// RUN:   | FileCheck %s --check-prefixes=ALL,OPTIMISED --implicit-check-not=sm_
// RUN: not floatclean verify %s --format=json -- -G | %python %S/Inputs/rows.py \
// RUN:   | FileCheck %s --check-prefixes=ALL,DEBUG --implicit-check-not=sm_
//
// CUDA 12 writes another ELF format, and still compiles for Maxwell.
// RUN: %if cuda12 %{ not floatclean verify %s --cuda-path=%cuda12 --arch=sm_52,sm_86 %{rows} > %t %}
// RUN: %if cuda12 %{ grep sm_52 %t | FileCheck %s --check-prefixes=ALL,OPTIMISED --implicit-check-not=sm_ %}
// RUN: %if cuda12 %{ grep sm_86 %t | FileCheck %s --check-prefixes=ALL,OPTIMISED --implicit-check-not=sm_ %}

#include <cstdio>

__device__ inline float damp(float x) {
  return x * 0.1;
  // ALL: sm_{{.*}}:[[@LINE-1]] confirmed 3 inlined(float*) | fp64-implicit-literal
}

__global__ void inlined(float *p) {
  float x = p[threadIdx.x];
  p[threadIdx.x] = damp(x);
}

__device__ __noinline__ float ratio(float x) {
  return 0.3 / x;
  // ALL: sm_{{.*}}:[[@LINE-1]] confirmed {{[2-4][0-9]}} called(float*)
}

__global__ void called(float *p) { p[0] = ratio(p[1]) + ratio(p[2]); }

// The subroutine behind pow has no line of its own.
__global__ void power(float *p, int n) {
  p[0] = pow(p[0], n);
  // ALL: sm_{{.*}}:[[@LINE-1]] confirmed {{1?[0-9][0-9]}} power(float*, int) | fp64-math-call
}

__global__ void wrapped(float *p) {
  p[0] =
      p[1] * 0.7;
  // ALL: sm_{{.*}}:[[@LINE-1]] confirmed 3 wrapped(float*)
}

__global__ void exact(float *p) {
  p[0] = p[1] * 0.5;
  // OPTIMISED: sm_{{.*}}:[[@LINE-1]] folded 0 fp64-implicit-literal | no FP64 instruction
  // DEBUG: sm_{{.*}}:[[@LINE-2]] confirmed 3 exact(float*)
}

__global__ void meant(double *d, float *p) {
  d[0] = d[1] * d[2];
  // ALL: sm_{{.*}}:[[@LINE-1]] deliberate 1 meant(double*, float*) | declared double
  p[0] *= 0.3; /* NOLINT */
  // ALL: sm_{{.*}}:[[@LINE-1]] deliberate 3 meant(double*, float*) | suppressed
}

__global__ void wave(float *p) {
  p[0] = sinf(p[0]);
  // ALL: sm_{{.*}}:[[@LINE-1]] library {{[0-9]}} wave(float*) | sinf
  printf("%f\n", p[1]);
  // ALL: sm_{{.*}}:[[@LINE-1]] library 1 wave(float*) | printf
}

// No check reads PTX.
__global__ void hidden(long long *p) {
  asm("{.reg .f64 t; mov.b64 t, %0; mul.f64 t, t, t; mov.b64 %0, t;}" : "+l"(p[0]));
  // ALL: sm_{{.*}}:[[@LINE-1]] unexplained 1 hidden(long long*)
}
