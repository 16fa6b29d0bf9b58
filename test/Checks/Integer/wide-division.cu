// RUN: %check --checks='-*,int-*' %s | FileCheck %s --implicit-check-not='[int-'
// RUN: %if nvcc %{ nvcc -cubin %s -o %t && nvdisasm -c %t | FileCheck %s --check-prefix=SASS %}

#include <stdint.h>
#define KERNEL extern "C" __global__ void
#define INDEX (blockIdx.x * (int64_t)blockDim.x + threadIdx.x)

KERNEL coordinates(float *p, int64_t cols, int64_t pitch) {
  int64_t row = INDEX / cols;
  // CHECK: :[[@LINE-1]]:17: note: this index is divided in 64 bits{{.*}}[int-wide-division]
  // SASS-DAG: CALL{{.*}}div_s64
  p[row * pitch + INDEX % cols] = 0;
  // CHECK: :[[@LINE-1]]:{{.*}} divided here too
}

KERNEL promoted(float *p, size_t width) {
  for (int i = threadIdx.x; i < 100000; i += blockDim.x)
    p[i % width] = 0;
  // CHECK: :[[@LINE-1]]:{{.*}}[int-wide-division]
  // SASS-DAG: CALL{{.*}}rem_u64
}

KERNEL any_rank(float *p, const int64_t *sizes, int rank) {
  int64_t rest = INDEX;
  for (int d = 0; d < rank; ++d)
    rest /= sizes[d];
  // CHECK: :[[@LINE-1]]:{{.*}}[int-wide-division]
  p[rest] = 0;
}

__device__ int64_t quotient(int64_t a, int64_t b) { return a / b; }

KERNEL narrow(float *p, unsigned cols) { p[threadIdx.x / cols] = 0; }
KERNEL constant(float *p) { p[INDEX / 48 + quotient(INDEX, 7) + INDEX / sizeof(float)] = 0; }
KERNEL data(uint64_t *keys, uint64_t slots) { keys[INDEX] %= slots; }
KERNEL hash(float *p, uint64_t slots) { p[INDEX * 0x9e3779b97f4a7c15 % slots] = 0; }
KERNEL square(float *p, int64_t prime) { p[INDEX * INDEX % prime] = 0; }

KERNEL trial_division(int *count, int64_t first) {
  for (int64_t d = 2; d < first; ++d)
    *count += (first + INDEX) % d == 0;
}
