// Code that nvcc accepts and Clang by itself rejects or reads differently. The
// tests expect a finding on each line that ends in "found", and on no other.

#include <omp.h>
#ifdef __x86_64__
#include <xmmintrin.h>
void fence() { _mm_sfence(); }
#endif

// Host declarations that need no include.
int clamp_count(int n) { return min(max(n, 1), omp_get_max_threads()); }
bool usable(float x) { return isfinite(x) && time(0) > 0; }
void zeroed(int n) { int counts[n] = {0}; }

#if __CUDACC__ && defined(__NVCC__) && __CUDACC_VER_MAJOR__ >= 12 && !defined(__CUDA__)
__global__ void under_nvcc(float *p) { p[0] *= 0.1; } // found
#endif

__global__ void cache_hints(float *p) {
  __stcs(p, __ldcs(p + 1));
  __stwt(p + 2, __ldlu(p + 3));
  p[4] = __ldcv(p) * 0.1; // found
}

struct Tally {
  float sum;
  __device__ Tally() : sum(0) {}
};
__managed__ float managed;
__global__ void shared_object(const __grid_constant__ float x) {
  __shared__ Tally tally;
  extern __shared__ float single;
  managed = [] { return tally.sum; }() * 0.1 + single + x; // found
}

// Only a launch instantiates these, and only then is T known to be float.
template <int, class T> __global__ void square(T *p) { p[0] = pow(p[1], 2); } // found
template <class T> __global__ void cube(T *p) { p[0] = pow(p[1], 3); } // found
template <class T> __global__ void fourth(T *p) { p[0] = pow(p[1], 4); } // found
template <class T> struct Box {};
template <class T> void operator<<(Box<T>, int) {}
void launch(float *p) {
  square<0> << <1, sizeof(Box<Box<int> >) >> >(p);
  cube << < 1, 32 >> > (p);
  operator<< <int>(Box<int>(), 1); cube<<<{2, 2}, {8, max(4u, 8u)}, 0>>>(p);
  static_assert(sizeof("<< <") == 5 && "<< <"[2] == ' ', "strings stay");
}
template __global__ void fourth<float>(float *);

// A specialisation or a definition need not repeat the execution space.
template <class T> __host__ __device__ T twice(T x) { return pow(x, 2); } // found
template float twice(float);
__device__ float declared_first(float);
float declared_first(float x) { return x * 0.1; } // found
float host_only(float x) { return x * 0.1; }

__global__ void slips(float *p, int n, long long wide) {
  float2 narrowed = {n, wide};
  const float half = 0.5f;
  auto uncaptured = [](float x) { return x * half; };
  switch (n) {
  case 0:
    int bypassed = 2;
    n = bypassed;
  case 1:
    break;
  }
#pragma unroll
  p[0] = narrowed.x * 0.1; // found
#pragma unroll -1
  for (int i = 0; i < n && p > 0; ++i)
    p[i] = uncaptured(p[i]) * 0.1; // found
}

__global__ void assembly(float *p, unsigned *lane, unsigned short bits) {
  asm volatile("mov.u32 %0, %laneid;" : "=r"(*lane));
  asm("{ cvt.f32.f16 %0, %1; }" : "=f"(p[0]) : "h"(bits));
  asm("st.global.f32 [%0], %1;" ::"l"(p) "f"(p[1]) : "memory");
  __nv_atomic_fetch_add(lane, 1, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  p[2] *= 0.1; // found
}

__global__ void allocation(float *p) {
  delete[] new float[2];
  *new (p) float = p[1] * 0.1; // found
}

template <class F> __global__ void apply(F f) { f(1.0f); }
void lambdas(float *p) {
  apply<<<1, 1>>>([=] __device__(auto x) { *p = pow(x, 2); }); // found
  [=](float x) { *p = x * 0.1; }(1);
}

#define UNROLLED #pragma unroll
#define ROLLED #pragma unroll 1
__global__ void pragmas(float *p) {
  UNROLLED
  for (int i = 0; i < 4; ++i)
    ROLLED
    for (int j = 0; j < 4; ++j)
      p[i * 128 + j * 32] *= 0.1; // found
}

template <bool> struct Enabled {};
template <> struct Enabled<true> { typedef void type; };
template <class F, class = void> struct IsDeviceOnly {};
template <class F>
struct IsDeviceOnly<F, typename Enabled<__nv_is_extended_device_lambda_closure_type(F)>::type> {};

struct Mesh { static constexpr int Cells = 8; };
__global__ void spacing(const Mesh *meshes, float *p) {
  const Mesh &mesh = meshes[0];
  constexpr float step = 1.f / mesh.Cells;
  p[0] = p[1] * step * 0.1; // found
}

// The standard library spells the attribute so.
#include <memory>
__device__ __noinline__ float apart(float x) { return x * 0.1; } // found
