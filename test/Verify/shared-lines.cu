// One line can hold FP64 of several origins, and FP64 can stray from its line.
//
// RUN: not floatclean verify %s --format=json | %python %S/Inputs/rows.py > %t
// RUN: grep -v 'deliberate .* cloned' %t | FileCheck %s --implicit-check-not=sm_

// The slow path of sinf does not confirm a finding that costs nothing.
__global__ void halved(float *p) {
  p[0] = sinf(p[0]) * 0.5;
  // CHECK-DAG: sm_86 {{.*}}:[[@LINE-1]] library 3 halved(float*) | sinf
  // CHECK-DAG: sm_86 {{.*}}:[[@LINE-2]] folded 0
}

__global__ void scaled(float *p) {
  p[0] = cosf(p[0]) * 0.3;
  // CHECK-DAG: sm_86 {{.*}}:[[@LINE-1]] library 3 scaled(float*) | cosf
  // CHECK-DAG: sm_86 {{.*}}:[[@LINE-2]] confirmed 3 scaled(float*)
}

// The first conversion is hoisted out of the loop, on to the line of `i`.
__global__ void hoisted(float *p, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  float x = p[i];
#pragma unroll 1
  for (int j = 0; j < 1000; ++j)
    x = x * 0.1 + 2.f;
  // CHECK-DAG: sm_86 {{.*}}:[[@LINE-1]] confirmed 3 hoisted(float*, int)
  p[i] = x;
}

// All of this region is hoisted, and nvcc gives it no line.
__global__ void invariant(float *p, float gamma, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x)
#pragma unroll 1
    for (int j = 0; j < n; ++j)
      if (i > j)
        p[i * n + j] = 0.14 / (gamma - 1.0);
  // CHECK-DAG: sm_86 {{.*}}:[[@LINE-1]] confirmed {{[0-9]+}} invariant(float*, float, int)
}

__global__ void meant(double *p, double gamma, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x)
#pragma unroll 1
    for (int j = 0; j < n; ++j)
      if (i > j)
        p[i * n + j] = 0.14 / (gamma - 1.0);
  // CHECK-DAG: sm_86 {{.*}}:[[@LINE-1]] deliberate {{[0-9]+}} meant(double*, double, int)
}

template <class T> __global__ void either(T *p) {
  p[0] = p[1] * 0.1;
  // CHECK-DAG: sm_86 {{.*}}:[[@LINE-1]] confirmed 3 either<float>(float*)
  // CHECK-DAG: sm_86 {{.*}}:[[@LINE-2]] deliberate 1 either<double>(double*)
}
template __global__ void either(float *);
template __global__ void either(double *);

__device__ inline float unused(float x) {
  return x * 0.1;
  // CHECK-DAG: sm_86 {{.*}}:[[@LINE-1]] folded 0 {{.*}} nvcc made no code for this line
}

// The loop is cloned for n == 0. That clone's division has no line, and the
// negation is merged into the `if`. Both stay in their region.
__global__ void cloned(double *sum, const double *p, const int *put, unsigned count, unsigned n) {
  double total = 0;
  for (unsigned i = threadIdx.x; i < count; i += blockDim.x) {
    double mean = 0;
    for (unsigned t = 0; t < n; ++t)
      mean += p[i + t * count];
    double payoff = mean / n - p[0];
    if (*put == 1)
      payoff = -payoff;
    total += max(0.0, payoff);
  }
  *sum = total;
}
