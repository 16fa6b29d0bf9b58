// Kernels with one note each, and with -DCHANGED their cures; and pairs of
// builds that differ in the pipes that they use.

#include <cstdint>
#include <cuda_fp16.h>

#define KERNEL extern "C" __global__ void
#define ALONG(axis) int(blockIdx.axis * blockDim.axis + threadIdx.axis)

#ifdef CHANGED
#define COLUMN ALONG(x)
#define ROW ALONG(y)
typedef unsigned index_type;
#else
#define COLUMN ALONG(y)
#define ROW ALONG(x)
typedef uint64_t index_type;
#endif

KERNEL scale_matrix(float *a, int n) { a[ROW * n + COLUMN] *= 2.0f; }

KERNEL add_matrices(float *c, const float *a, const float *b, int n) {
  int i = ROW * n + COLUMN;
  c[i] = a[i] + b[i];
}

KERNEL multiply_matrices(float *c, const float *a, const float *b, int n) {
  float sum = 0;
  for (int k = 0; k < n; ++k)
    sum += a[ROW * n + k] * b[k * n + COLUMN];
  c[ROW * n + COLUMN] = sum;
}

KERNEL sum_rows(float *sums, const float *a, int rows, int columns) {
  float sum = 0;
  for (int k = 0; k < columns; ++k)
#ifdef CHANGED
    sum += a[k * rows + ALONG(x)];
#else
    sum += a[ALONG(x) * columns + k];
#endif
  sums[ALONG(x)] = sum;
}

KERNEL divide_indices(float *p, int n, int size) {
  index_type first = ALONG(x), sum = 0;
  for (int j = 0; j < n; ++j)
    sum += (first + 977 * j) / index_type(size);
  p[ALONG(x)] = unsigned(sum);
}

KERNEL square_halves(__half *out, const __half *in) {
#ifdef CHANGED
  uint4 bits = reinterpret_cast<const uint4 *>(in)[ALONG(x)];
  __half2 *pairs = reinterpret_cast<__half2 *>(&bits);
  for (int k = 0; k < 4; ++k)
    pairs[k] = __hmul2(pairs[k], pairs[k]);
  reinterpret_cast<uint4 *>(out)[ALONG(x)] = bits;
#else
  for (int k = 0; k < 8; ++k)
    out[8 * ALONG(x) + k] = __hmul(in[8 * ALONG(x) + k], in[8 * ALONG(x) + k]);
#endif
}

KERNEL square_pairs(__half *out, const __half *in) {
#ifdef CHANGED
  __half2 pair = reinterpret_cast<const __half2 *>(in)[ALONG(x)];
  reinterpret_cast<__half2 *>(out)[ALONG(x)] = __hmul2(pair, pair);
#else
  __half first = in[2 * ALONG(x)], second = in[2 * ALONG(x) + 1];
  out[2 * ALONG(x)] = __hmul(first, first);
  out[2 * ALONG(x) + 1] = __hmul(second, second);
#endif
}

KERNEL shuffles(float *p, int n) {
  float x = p[ALONG(x)];
  for (int j = 0; j < n; ++j)
#ifdef CHANGED
    x = x * 0.5f + 0.25f;
#else
    x = __shfl_xor_sync(~0u, x, 1) * 0.5f + 0.25f;
#endif
  p[ALONG(x)] = x;
}

KERNEL halves_beside_floats(float *p, int n) {
  float x = p[ALONG(x)];
  __half2 h = __float2half2_rn(x), scale = __float2half2_rn(0.5f);
  for (int j = 0; j < n; ++j) {
    h = __hfma2(h, scale, scale);
#ifndef CHANGED
    x = x * 0.5f + 0.25f;
#endif
  }
  p[ALONG(x)] = x + __low2float(h) + __high2float(h);
}
