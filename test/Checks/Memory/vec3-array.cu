// RUN: floatclean check --checks='memory-*' %s | FileCheck %s --implicit-check-not='[memory-'
// RUN: %if nvcc %{ %python %root/test/Inputs/access_widths.py %s | FileCheck %s --check-prefix=SASS %}

#define KERNEL extern "C" __global__ void

KERNEL built_in(const float3 *p, float3 *out) {
  float3 t = p[threadIdx.x];
  // CHECK: :[[@LINE-1]]:14: note: the 12-byte elements of 'p' cannot be aligned, so each takes three accesses; pad them to four components or keep one array per component [memory-vec3-array]
  out[threadIdx.x] = make_float3(t.y, t.z, t.x);
  // SASS-DAG: built_in: LDG 3x4 STG 3x4.
}

struct Rgb { unsigned char r, g, b; };

KERNEL own_struct(const Rgb *p, int *out) {
  out[threadIdx.x] = p[threadIdx.x].r + p[threadIdx.x].g + p[threadIdx.x].b;
  // CHECK: :[[@LINE-1]]:{{.*}} note: the 3-byte elements of 'p'{{.*}}[memory-vec3
  // SASS-DAG: own_struct: LDG 3x1 STG 1x4.
}

KERNEL flat(const float *xyz, float *out) {
  int i = 3 * (blockIdx.x * blockDim.x + threadIdx.x);
  out[threadIdx.x] = xyz[i] * xyz[i + 1] * xyz[i + 2];
  // CHECK: :[[@LINE-1]]:{{.*}} note: the 12-byte elements of 'xyz'{{.*}}[memory-vec3
  // SASS-DAG: flat: LDG 3x4 STG 1x4.
}

KERNEL silent(const float3 *p, const float4 *padded, float3 argument, float *out) {
  float4 t = padded[threadIdx.x];
  out[threadIdx.x] = p[threadIdx.x].x + t.x + t.y + t.z + argument.x + argument.y + argument.z;
  // SASS-DAG: silent: LDG 1x4 LDG 1x16 STG 1x4.
}
