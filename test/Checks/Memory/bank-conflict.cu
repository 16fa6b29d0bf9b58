// RUN: floatclean check --checks='memory-*' %s | FileCheck %s --implicit-check-not='[memory-'
// RUN: %if nvcc %{ %python %root/test/Inputs/access_widths.py %s | FileCheck %s --check-prefix=SASS %}

#define KERNEL extern "C" __global__ void

KERNEL columns(float *out) {
  __shared__ float tile[32][32], padded[32][33], small[16][16];
  __shared__ double wide[32][32];
  int x = threadIdx.x, y = threadIdx.y;
  tile[y][x] = padded[y][x] = small[y][x] = wide[y][x] = x;
  __syncthreads();
  out[x] = tile[x][y];
  // CHECK: :[[@LINE-1]]:12: note: this 4-byte load from 'tile' has a 32-way bank conflict; pad its rows from 32 to 33 elements [memory-bank-conflict]
  out[x] += padded[x][y];
  out[x] += small[x][y];
  // CHECK: :[[@LINE-1]]:{{.*}} 'small' has an 8-way bank conflict; pad its rows from 16 to 17 elements [memory-
  out[x] += wide[x][y];
  // CHECK: :[[@LINE-1]]:{{.*}} 8-byte load from 'wide' has a 16-way bank conflict; pad its rows from 32 to 33 elements [memory-
}

KERNEL interleaved_reduction(float *out) {
  extern __shared__ float sums[];
  for (unsigned s = 1; s < blockDim.x; s *= 2) {
    unsigned i = 2 * s * threadIdx.x;
    if (i < blockDim.x)
      sums[i] += sums[i + s];
    // CHECK: :[[@LINE-1]]:{{.*}} 'sums' has a 2-way bank conflict;{{.*}}[memory-
    __syncthreads();
  }
  *out = sums[0];
}

// nvcc joins a thread's adjacent words, which changes the degree.
KERNEL widened(float *out) {
  __shared__ float s[1024];
  int i = threadIdx.x;
  s[i] = i;
  __syncthreads();
  out[i] = s[4 * i] + s[4 * i + 1] + s[4 * i + 2] + s[4 * i + 3];
  // SASS-DAG: widened: LDS 1x16 STG 1x4 STS 1x4.
}

KERNEL widened_rows(float *out) {
  __shared__ float s[32][32];
  s[threadIdx.y][threadIdx.x] = *out;
  __syncthreads();
  float sum = 0;
  for (int k = 0; k < 32; ++k)
    sum += s[threadIdx.x][k];
  // CHECK: :[[@LINE-1]]:{{.*}} 16-byte load from 's' has an 8-way bank conflict; pad its rows from 32 to 36 elements [memory-
  out[threadIdx.x] = sum;
  // SASS-DAG: widened_rows: LDG 1x4 LDS 8x16 STG 1x4 STS 1x4.
}

KERNEL not_widened(float *out) {
  __shared__ float s[1024];
  int i = threadIdx.x;
  s[i] = i;
  __syncthreads();
  out[i] = s[4 * i] + s[4 * i + 2];
  // CHECK: :[[@LINE-1]]:{{.*}} 4-way bank conflict; add 4 bytes of padding after every 128 [memory-
  // SASS-DAG: not_widened: LDS 2x4 STG 1x4 STS 1x4.
}

KERNEL silent(float *out, const int *where, int n) {
  __shared__ float s[1024];
  __shared__ double d[32];
  __shared__ float4 v[32];
  __shared__ float3 t[32];
  __shared__ char c[32];
  int i = threadIdx.x, lane = i % 32;
  c[i] = d[i] = s[3 * i] = s[i / 32] = s[lane * 32 + (lane ^ 5)] = i;
  v[i] = make_float4(1, 2, 3, 4);
  t[i] = make_float3(1, 2, 3);
  s[where[i]] = s[i * n];
  if (lane == 0)
    s[32 * i] = 0;
  if (where[i])
    s[32 * i] = 1;
  __syncthreads();
  if (i >= 4)
    return;
  out[i] = s[8 * i] + c[i] + d[i] + v[i].x * v[i].y * v[i].z + t[i].x;
}

KERNEL narrow_block(float *out) {
  __shared__ float s[32][8];
  s[threadIdx.x][threadIdx.y] = 1;
  __syncthreads();
  *out = s[0][0];
}

void launch(float *out, unsigned depth) {
  dim3 block = {4, 8, depth};
  narrow_block<<<1, block>>>(out);
}
