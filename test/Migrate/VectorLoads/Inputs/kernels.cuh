// Kernels as people write them. The benchmark runs each as it is here and as
// `migrate --to=vector-loads` leaves it. Each thread takes a few adjacent ones
// of the `n` elements.

#include <cuda_fp16.h>

__device__ inline int firstOf(int width) {
  return width * (blockIdx.x * blockDim.x + threadIdx.x);
}

__global__ void scale4(const float *__restrict__ in, float *__restrict__ out,
                       int n) {
  int i = firstOf(4);
  if (i + 4 <= n) {
    out[i] = 2.0f * in[i] + 1.0f;
    out[i + 1] = 2.0f * in[i + 1] + 1.0f;
    out[i + 2] = 2.0f * in[i + 2] + 1.0f;
    out[i + 3] = 2.0f * in[i + 3] + 1.0f;
  } else {
    for (; i < n; ++i)
      out[i] = 2.0f * in[i] + 1.0f;
  }
}

__global__ void inPlace4(const float *, float *data, int n) {
  int i = firstOf(4);
  if (i + 4 <= n)
    for (int k = 0; k < 4; ++k)
      data[i + k] = 0.5f * data[i + k] + k;
}

__global__ void dot4(const float *in, float *out, int n) {
  int i = firstOf(4);
  if (i + 4 <= n)
    out[i / 4] = in[i] * in[i + 1] + in[i + 2] * in[i + 3];
}

__global__ void rotate2(const float *in, float *out, int n) {
  int i = firstOf(2);
  if (i + 2 > n)
    return;
  float x = in[i];
  float y = in[i + 1];
  out[i] = 0.6f * x - 0.8f * y;
  out[i + 1] = 0.8f * x + 0.6f * y;
}

template <class T, int Width>
__global__ void square(const T *__restrict__ in, T *__restrict__ out, int n) {
  int first = firstOf(Width);
  if (first + Width > n)
    return;
#pragma unroll
  for (int k = 0; k < Width; ++k) {
    int i = first + k;
    out[i] = in[i] * in[i];
  }
}

template __global__ void square<float, 8>(const float *, float *, int);
template __global__ void square<double, 2>(const double *, double *, int);
template __global__ void square<unsigned, 4>(const unsigned *, unsigned *, int);
template __global__ void square<half, 8>(const half *, half *, int);
template __global__ void square<unsigned char, 16>(const unsigned char *,
                                                   unsigned char *, int);

// The pitch is 4, or 5 if `n` is odd: then only every fourth thread is aligned.
__global__ void rowHeads(const float *__restrict__ in, float *__restrict__ out,
                         int n) {
  int pitch = 4 + n % 2, row = firstOf(1);
  if (row * pitch + 4 <= n)
    for (int k = 0; k < 4; ++k)
      out[row * pitch + k] = in[row * pitch + k] + 1.0f;
}
