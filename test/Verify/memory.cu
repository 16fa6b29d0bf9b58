// These findings are notes, which fail no run even when they are confirmed.
//
// RUN: %status 0 floatclean verify %s --checks='memory-scalar-access' --format=json \
// RUN:   | %python %S/Inputs/rows.py | FileCheck %s --implicit-check-not=sm_

__global__ void narrow(float *__restrict__ out, const float *__restrict__ in) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = in[4 * i] + in[4 * i + 1] + in[4 * i + 2] + in[4 * i + 3];
  // CHECK: sm_86 memory.cu:[[@LINE-1]] confirmed 5 narrow(float*, float const*) | memory-scalar-access
}

// The checks cannot see that this assumption lets nvcc merge the loads.
__global__ void merged(float *__restrict__ out, const float *__restrict__ in) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  __builtin_assume(reinterpret_cast<unsigned long long>(in) % 16 == 0);
  out[i] = in[4 * i] + in[4 * i + 1] + in[4 * i + 2] + in[4 * i + 3];
  // CHECK: sm_86 memory.cu:[[@LINE-1]] folded 0 memory-scalar-access | no narrow access
}
