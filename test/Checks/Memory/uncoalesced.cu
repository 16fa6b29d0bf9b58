// RUN: %check --checks='-*,memory-uncoalesced' %s | FileCheck %s --implicit-check-not='[memory-'

#define ALONG(axis) (blockIdx.axis * blockDim.axis + threadIdx.axis)

__global__ void swapped(float *a, int cols) {
  int row = ALONG(x), col = ALONG(y);
  a[row * cols + col] *= 2;
  // CHECK: :[[@LINE-1]]:3: note: neighbouring threads are a row of 'a' apart, so 8 bytes move for each byte used; swap the axes, so that the first picks the column [memory-uncoalesced]
}

__global__ void fixed_pitch(double (*a)[1024]) {
  a[ALONG(x)][ALONG(y)] = 0;
  // CHECK: :[[@LINE-1]]:{{.*}} so 4 bytes move for each byte used; swap{{.*}}[memory-
}

// Half of a warp's lanes have the next `threadIdx.y`.
__global__ void narrow_block(float *a, int cols) {
  a[ALONG(x) * cols + ALONG(y)] = 0;
  // CHECK: :[[@LINE-1]]:{{.*}} so 4 bytes move{{.*}}[memory-
}

__global__ void transpose(float *out, const float *in, int n) {
  out[ALONG(x) * n + ALONG(y)] = in[ALONG(y) * n + ALONG(x)];
  // CHECK: :[[@LINE-1]]:{{.*}} 'out' {{.*}} a tile in shared memory [memory-
}

__global__ void row_sums(float *sums, const float *a, int cols) {
  const float *row = a + ALONG(x) * cols;
  float sum = 0;
  for (int k = 0; k < cols; ++k)
    sum += row[k];
  // CHECK: :[[@LINE-1]]:{{.*}} 'row' {{.*}}unless the cache keeps them; give each row to a warp{{.*}}[memory-
  sums[ALONG(x)] = sum;
}

__global__ void right_way(float *a, int cols) { a[ALONG(y) * cols + ALONG(x)] *= 2; }
__global__ void one_lane_wide(float *a, int cols) { a[ALONG(x) * cols + ALONG(y)] *= 2; }
__global__ void increment(float *x, int step) { x[ALONG(x) * step] = 0; }
__global__ void gather(float *a, const int *rows, int cols) { a[rows[ALONG(x)] * cols + ALONG(y)] = 0; }

__global__ void warp_per_row(float *a, int cols) {
  for (int k = threadIdx.x % 32; k < cols; k += 32)
    a[ALONG(x) / 32 * cols + k] = 0;
}

__global__ void first_lane(float *a, int cols) {
  if (threadIdx.x == 0)
    a[ALONG(x) * cols + blockIdx.y] = 0;
}

__global__ void whole_sectors(float4 *a, int cols) {
  int i = ALONG(x) * cols + 2 * ALONG(y);
  a[i] = a[i + 1];
}

__global__ void after_the_work(float *out, const float *in, int n) {
  float sum = 0;
  for (int k = 0; k < n; ++k)
    sum += in[k * n + ALONG(x)];
  out[ALONG(x) * n + blockIdx.y] = sum;
}

// Its launch, in another file, has blocks of 1 x 32.
__global__ void lanes_along_y(float *out, const float *in, int cols) {
  float sum = 0;
  for (int col = threadIdx.y; col < cols; col += blockDim.y)
    sum += in[ALONG(x) * cols + col];
  out[ALONG(x)] = sum + __shfl_xor_sync(~0u, sum, 16);
}

void launch(float *a) {
  narrow_block<<<1, dim3(16, 16)>>>(a, 1);
  one_lane_wide<<<1, dim3(1, 256)>>>(a, 1);
}
