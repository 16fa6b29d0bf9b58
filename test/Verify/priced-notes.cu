// RUN: floatclean report %s --arch=sm_75,sm_80,sm_86,sm_100 --format=json | %python %S/Inputs/expect.py %s
// RUN: floatclean report %s --arch=sm_52,sm_61,sm_88 --kernel=pipes --format=json | FileCheck %s
// CHECK: "arch": "sm_88"

#include <cuda_fp16.h>
#include <stdint.h>
#define ALONG(axis) (blockIdx.axis * blockDim.axis + threadIdx.axis)

// expect * swapped: streamed_bytes == 4 + 32 and 4.4 < gain["all_findings"] < 5.5 and gain["fix"] == 1
// expect * swapped: [(c["change"], c["line"]) for c in changes] == [("coalesce", 11)]
__global__ void swapped(float *a, int n) { a[ALONG(x) * n + ALONG(y)] *= 2; }

// Only the store wastes bytes.
// expect * transpose: streamed_bytes == 4 + 32
__global__ void transpose(float *out, const float *in, int n) {
  out[ALONG(x) * n + ALONG(y)] = in[ALONG(y) * n + ALONG(x)];
}

// The cache keeps the rows, but serves one lane at a time. Blocks share both factors.
// expect sm_86 product: bound == "load_store" and streamed_bytes == 32 and gain["all_findings"] > 5
__global__ void product(float *c, const float *a, const float *b, int n) {
  float sum = 0;
  for (int k = 0; k < n; ++k)
    sum += a[ALONG(x) * n + k] * b[k * n + ALONG(y)];
  c[ALONG(x) * n + ALONG(y)] = sum;
}

// expect * divide: changes[0]["change"] == "divide_in_32_bits" and 1.5 < changes[0]["gain"] < 3.5
__global__ void divide(int64_t *p, int64_t size, int n) {
  int64_t sum = 0;
  for (int j = 0; j < n; ++j)
    sum += (ALONG(x) + int64_t(j) * 977) / size;
  p[threadIdx.x] = sum;
}

// expect sm_80 bytes: changes[0]["change"] == "widen" and changes[0]["gain"] > 2
__global__ void bytes(char *out, const char *in) {
  for (int k = 0; k < 16; ++k)
    out[16 * ALONG(x) + k] = in[16 * ALONG(x) + k] + 1;
}

// expect sm_86 shuffles: bound == "load_store" and 22 < microseconds_per_million_threads < 24
// expect sm_75 shuffles: bound == "load_store" and 59 < microseconds_per_million_threads < 62
__global__ void shuffles(float *p, int n) {
  float x = p[threadIdx.x];
  for (int j = 0; j < n; ++j)
    x = __shfl_xor_sync(~0u, x, 1);
  p[threadIdx.x] = x;
}

// From sm_86 on, halves take turns with FP32, which is then no idle pipe.
// expect sm_86 pipes: abs(pipes["half"] + pipes["fp32"] - 1) < 0.02 and pipes["fp32"] > 0.3
// expect sm_75 pipes: pipes["half"] + pipes["fp32"] > 1.5
__global__ void pipes(float *p, __half2 *h, int n) {
#if __CUDA_ARCH__ >= 530
  float x = p[threadIdx.x];
  __half2 y = h[threadIdx.x];
  for (int j = 0; j < 1024; ++j) {
    x = x * x + 1;
    y = __hfma2(y, y, y);
  }
  p[threadIdx.x] = x;
  h[threadIdx.x] = y;
#endif
}

// expect sm_80 products: abs(pipes["fp32"] + pipes["int_multiply"] - 1) < 0.1
__global__ void products(float *p, int *q) {
  float x = p[threadIdx.x];
  int y = q[threadIdx.x];
  for (int j = 0; j < 1024; ++j) {
    x = x * x + 1;
    y = y * y + 3;
  }
  p[threadIdx.x] = x;
  q[threadIdx.x] = y;
}

// expect sm_100 packed: pipes["fp32"] > 1.5 * pipes["issue"]
__global__ void packed(float2 *p) {
#if __CUDA_ARCH__ >= 1000
  float2 x = p[threadIdx.x];
  for (int j = 0; j < 1024; ++j)
    x = __ffma2_rn(x, x, x);
  p[threadIdx.x] = x;
#endif
}

// expect * nest: 99 < mix["fp32"] < 101
__global__ void nest(float *p, int n) {
  float x = p[threadIdx.x];
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < n; ++j)
      for (int k = 0; k < n; ++k)
        x = x * x + 1;
  p[threadIdx.x] = x;
}

// nvcc puts this division on the line of the subtraction.
// expect * line_lost: [(c["change"], c["line"]) for c in changes] == [("divide_in_32_bits", 104)]
__global__ void line_lost(float *p, int64_t first, int64_t size) {
  int64_t i = ALONG(x) - first;

  int64_t row = i / size;
  p[i - row * size + row] = 0;
}

// After an early return it gets the line of the code that follows.
// expect * no_line: [c["change"] for c in changes] == ["divide_in_32_bits"]
__global__ void no_line(float *p, int64_t count, int64_t size) {
  int64_t i = ALONG(x);
  if (i >= count)
    return;
  p[i / size] = 0;
}
