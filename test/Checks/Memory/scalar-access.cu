// RUN: not floatclean check --checks='memory-*' %s | FileCheck %s --implicit-check-not='[memory-'
// RUN: %if nvcc %{ %python %root/test/Inputs/access_widths.py %s | FileCheck %s --check-prefix=SASS %}

#include <cuda_fp16.h>
#include <stdint.h>

#define KERNEL extern "C" __global__ void

KERNEL reads(const float *x, float *out) {
  int i = 4 * threadIdx.x;
  out[threadIdx.x] = x[i] + x[i + 1] + x[i + 2] + x[i + 3];
  // CHECK: :[[@LINE-1]]:22: note: 4 adjacent elements of 'x' are read 4 bytes at a time instead of 16; the offset is a multiple of 16, but 'x' is not known to be aligned [memory-scalar-access]
  // SASS-DAG: reads: LDG 4x4 STG 1x4.
}

KERNEL shifts(int *out, int value) {
  unsigned i = (blockIdx.x * blockDim.x + threadIdx.x) << 1;
  out[i | 1] = value;
  // CHECK: :[[@LINE-1]]:3: note: 2 adjacent elements of 'out' are written 4 bytes at a time instead of 8;{{.*}}[memory-
  out[i] = -value;
  // SASS-DAG: shifts: STG 2x4.
}

KERNEL pointer_steps(double *data) {
  double *p = data + 2 * threadIdx.x;
  *p++ *= 3;
  // CHECK: :[[@LINE-1]]:3: note: 2 adjacent elements of 'p' are read and written 8 bytes at a time instead of 16;{{.*}}[memory-
  *p *= 5;
  // SASS-DAG: pointer_steps: LDG 2x8 STG 2x8.
}

KERNEL halves(const half *__restrict__ x, half *__restrict__ out) {
  for (int k = 0; k < 8; ++k) {
    half value = x[8 * threadIdx.x + k];
    // CHECK: :[[@LINE-1]]:{{.*}} note: 8 adjacent elements of 'x' are read 2 bytes at a time instead of 16;{{.*}}[memory-
    out[8 * threadIdx.x + k] = __hmul(value, value);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 8 adjacent elements of 'out' are written{{.*}}[memory-
  }
  // SASS-DAG: halves: LDG 8x2 STG 8x2.
}

KERNEL grid_stride(uint8_t *out, size_t n) {
  for (size_t i = 8 * threadIdx.x; i < n; i += 8 * blockDim.x)
    for (size_t j = i; j < i + 8; j++)
      out[j] = j;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 8 adjacent elements of 'out' are written 1 byte at a time instead of 8;{{.*}}[memory-
}

__device__ int at(int row, int column, int pitch) { return row * pitch + column; }
__device__ float get(const float *p, int i) { return p[i]; }

KERNEL helpers(const float *x, float *out, int pitch) {
  int row = threadIdx.x;
  out[row] = get(x, at(row, 0, pitch)) * get(x, at(row, 1, pitch));
  // CHECK: :[[@LINE-1]]:14: note: 2 adjacent{{.*}}depends on 'p' and on a run-time offset [memory-
  // SASS-DAG: helpers: LDG 2x4 STG 1x4.
}

struct Arguments {
  float *out;
  int offset;
};

KERNEL in_struct(Arguments a) {
  a.out[a.offset + 2 * threadIdx.x] = 1;
  // CHECK: :[[@LINE-1]]:{{.*}} note: 2 adjacent elements of 'out'{{.*}}[memory-
  a.out[a.offset + 2 * threadIdx.x + 1] = 2;
  // SASS-DAG: in_struct: STG 2x4.
}

KERNEL split_by_stores(const float4 *p, float *out, int n) {
  int i = threadIdx.x;
  out[i] = p[i].x;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 4 adjacent elements of 'p' are read{{.*}}known to be aligned, and the store to 'out' between them may overlap [memory-
  out[i + n] = p[i].y;
  out[i + 2 * n] = p[i].z;
  out[i + 3 * n] = p[i].w;
  // SASS-DAG: split_by_stores: LDG 4x4 STG 4x4.
}

struct alignas(16) Pack {
  float e[4];
};

KERNEL pack_in_loop(const Pack *p, float *out) {
  float sum = 0;
  for (int k = 0; k < 4; ++k)
    sum += p[threadIdx.x].e[k];
  // CHECK: :[[@LINE-1]]:{{.*}} note: 4 adjacent elements of 'p'{{.*}}known to be aligned [memory-
  out[threadIdx.x] = sum;
  // SASS-DAG: pack_in_loop: LDG 4x4 STG 1x4.
}

// nvcc widens these by itself.

KERNEL pack_by_literals(const Pack *p, float *out) {
  const Pack &r = p[threadIdx.x];
  out[threadIdx.x] = r.e[0] + r.e[1] + r.e[2] + r.e[3];
  // SASS-DAG: pack_by_literals: LDG 1x16 STG 1x4.
}

KERNEL field_for_field(const float2 *p, float2 *out) {
  out[threadIdx.x].x = 2 * p[threadIdx.x].x;
  out[threadIdx.x].y = 2 * p[threadIdx.x].y;
  // SASS-DAG: field_for_field: LDG 1x8 STG 1x8.
}

__device__ __align__(16) float table[1024];

KERNEL aligned_array(float *out) {
  int i = 4 * threadIdx.x;
  out[threadIdx.x] = table[i] + table[i + 1] + table[i + 2] + table[i + 3];
  // SASS-DAG: aligned_array: LDG 1x16 STG 1x4.
}

KERNEL assumed(const float *x, float *out) {
  x = static_cast<const float *>(__builtin_assume_aligned(x, 8));
  out[threadIdx.x] = x[2 * threadIdx.x] + x[2 * threadIdx.x + 1];
  // SASS-DAG: assumed: LDG 1x8 STG 1x4.
}

__device__ float first_two(const float *v) { return v[0] * v[1]; }

KERNEL other_spaces(const float *x, float *out) {
  __shared__ float tile[64];
  float local[2] = {x[threadIdx.x], 2};
  tile[threadIdx.x] = first_two(local);
  __syncthreads();
  out[threadIdx.x] = first_two(tile + 2 * threadIdx.x);
  // SASS-DAG: other_spaces: LDG 1x4 LDS 1x8 STG 1x4 STS 1x4.
}

// No wide access can replace these.

KERNEL stencils(const float *x, float *out, int width) {
  int i = blockIdx.y * width + threadIdx.x;
  out[i] = x[i - 1] + x[i] + x[i + 1] + x[i + 2];
  out[i + width] = x[4 * i + 1] + x[4 * i + 2];
}

KERNEL guarded(float *out, int n) {
  int i = 2 * threadIdx.x;
  if (i < n)
    out[i] = 1;
  if (i + 1 < n)
    out[i + 1] = 2;
}

KERNEL interrupted(float *a, float *b, volatile float *c, int n) {
  int i = 2 * threadIdx.x;
  c[i] = 1;
  c[i + 1] = 2;
  a[i] = 1;
  __syncthreads();
  a[i + 1] = 2;
  b[i] = 1;
  if (i + 1 >= n)
    return;
  b[i + 1] = 2;
}

__device__ void bump(int &i) { i += 7; }

KERNEL reassigned(float *a, float *b, float *c, int n) {
  int i = 2 * threadIdx.x, j = i, k = i;
  a[i] = b[j] = c[k] = 1;
  i += n;
  if (n > 3)
    j = 0;
  bump(k);
  a[i + 1] = b[j + 1] = c[k + 1] = 2;
}

KERNEL scalar_fallback(float *out) {
  int i = 2 * threadIdx.x;
  if (reinterpret_cast<uintptr_t>(out) % 8 == 0) {
    *reinterpret_cast<float2 *>(out + i) = make_float2(1, 2);
  } else {
    out[i] = 1;
    out[i + 1] = 2;
  }
}

KERNEL same_for_all_threads(const float *weights, float *out) {
  out[threadIdx.x] = weights[0] * threadIdx.x + weights[1];
}

KERNEL two_halves(const __half *x, float *out) {
  int i = threadIdx.x;
  out[i] = float(x[2 * i]) * float(x[2 * i + 1]);
  // CHECK: :[[@LINE-1]]:{{.*}} note: 2 adjacent elements of 'x' are read 2 bytes at a time instead of 4;{{.*}}[memory-
}

KERNEL joined_halves(const __half2 *x, float *out) {
  out[threadIdx.x] = float(x[threadIdx.x].x) * float(x[threadIdx.x].y);
}

KERNEL rows_and_columns(float *tile, int pitch) {
  for (int k = 0; k < 4; ++k) {
    int i = 4 * threadIdx.x + k;
    tile[i / 64 * pitch + i % 64] = k;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 4 adjacent elements of 'tile' are written{{.*}}[memory-
  }
}

KERNEL in_bytes(float *out) {
  unsigned offset = 16 * threadIdx.x;
  out[offset / 4] = out[(offset + 4) / 4] = out[(offset + 8) / 4] = out[(offset + 12) / 4] = 0;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 4 adjacent elements of 'out' are written{{.*}}[memory-
}

// A row may end between the elements, and a negative quotient rounds the other way.
KERNEL not_adjacent(float *a, float *b, int pitch, int first) {
  for (int k = 0; k < 4; ++k) {
    int i = 4 * threadIdx.x + k, j = 4 * (first + int(threadIdx.x)) + k;
    a[i / 63 * pitch + i % 63] = k;
    b[j / 64 * pitch + j % 64] = k;
  }
}
