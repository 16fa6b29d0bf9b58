// RUN: floatclean check --checks='memory-*,-memory-uncoalesced' %s | FileCheck %s --implicit-check-not='[memory-'
// RUN: %if nvcc %{ %python %root/test/Inputs/access_widths.py %s | FileCheck %s --check-prefix=SASS %}

#include <cuda_fp16.h>

#define KERNEL extern "C" __global__ void

KERNEL one_half(const half *in, half *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = __hmul(in[i], in[i]);
  // CHECK: :[[@LINE-1]]:{{.*}} note: each thread takes one 16-bit element of 'in'; 8 per thread would fill a 16-byte access, if 'in' is aligned [memory-narrow-elements]
  // SASS-DAG: one_half: LDG 1x2 STG 1x2.
}

KERNEL one_byte(char *out, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    out[i] = 0;
  // CHECK: :[[@LINE-1]]:{{.*}} note: each thread takes one 8-bit element of 'out'; 16 per{{.*}}[memory-narrow
}

KERNEL own_row(const float *in, float *out, int width) {
  const float *row = in + threadIdx.x * width;
  float sum = 0;
  for (int k = 0; k < width; ++k)
    sum += row[k];
  // CHECK: :[[@LINE-1]]:{{.*}} note: each thread walks over adjacent elements of 'row' one at a time; 4 per iteration{{.*}}[memory-narrow
  out[threadIdx.x] = sum;
}

KERNEL silent(const float *in, const half2 *pairs, float *out, int n) {
  float sum = __low2float(pairs[threadIdx.x]);
  for (int k = 0; k < n; ++k)
    sum += in[threadIdx.x + k] + in[blockIdx.x * n + k] + in[k * n + threadIdx.x];
  out[threadIdx.x] = sum;
}

KERNEL mostly_floats(const float *in, half *out, int n, int stride) {
  float sum = 0;
  for (int k = 0; k < n; ++k)
    sum += k < stride ? in[threadIdx.x * stride + k] : 0;
  out[threadIdx.x] = sum;
}
