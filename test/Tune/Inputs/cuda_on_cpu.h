// Runs CUDA kernels on one CPU thread, block by block. See cpu_nvcc.py.
// Warps do not run in lockstep, and their intrinsics are missing.
#ifndef CUDA_ON_CPU_H
#define CUDA_ON_CPU_H

#include <deque>
#include <functional>
#include <math.h>
#include <memory>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

#define __global__
#define __device__
#define __host__
#define __constant__
#define __managed__
#define __shared__ static
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __align__(N) __attribute__((aligned(N)))

#define CUDA_ON_CPU_VECTORS(N, T)                                              \
  struct alignas(2 * sizeof(T)) N##2 { T x, y; };                              \
  struct N##3 { T x, y, z; };                                                  \
  struct alignas(16) N##4 { T x, y, z, w; };                                   \
  inline N##2 make_##N##2(T x, T y) { return {x, y}; }                         \
  inline N##3 make_##N##3(T x, T y, T z) { return {x, y, z}; }                 \
  inline N##4 make_##N##4(T x, T y, T z, T w) { return {x, y, z, w}; }
CUDA_ON_CPU_VECTORS(int, int)
CUDA_ON_CPU_VECTORS(uint, unsigned)
CUDA_ON_CPU_VECTORS(float, float)
CUDA_ON_CPU_VECTORS(double, double)

struct dim3 {
  unsigned x, y, z;
  constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1)
      : x(x), y(y), z(z) {}
};
// Weak, since C++14 has no inline variables.
__attribute__((weak)) dim3 threadIdx, blockIdx, blockDim, gridDim;

template <class A, class B> auto min(A a, B b) -> decltype(a + b) {
  return b < a ? b : a;
}
template <class A, class B> auto max(A a, B b) -> decltype(a + b) {
  return a < b ? b : a;
}
template <class T> auto rsqrt(T x) { return 1 / sqrt(x); }
inline float rsqrtf(float x) { return rsqrt(x); }
template <class T> T __ldg(const T *p) { return *p; }
template <class T> T atomicAdd(T *p, std::common_type_t<T> value) {
  T old = *p;
  *p += value;
  return old;
}

enum cudaError_t {
  cudaSuccess,
  cudaErrorInvalidValue,
  cudaErrorMemoryAllocation
};
enum cudaMemcpyKind {
  cudaMemcpyHostToHost,
  cudaMemcpyHostToDevice,
  cudaMemcpyDeviceToHost,
  cudaMemcpyDeviceToDevice,
  cudaMemcpyDefault
};
typedef struct CUstream_st *cudaStream_t;
struct cudaDeviceProp {
  char name[256];
};

inline const char *cudaGetErrorString(cudaError_t error) {
  return error ? "error" : "no error";
}
inline cudaError_t cudaGetLastError() { return cudaSuccess; }
inline cudaError_t cudaPeekAtLastError() { return cudaSuccess; }
inline cudaError_t cudaSetDevice(int) { return cudaSuccess; }
inline cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int) {
  *properties = {"CPU"};
  return cudaSuccess;
}
inline cudaError_t cudaDeviceReset() { return cudaSuccess; }
inline cudaError_t cudaDeviceSynchronize() { return cudaSuccess; }
inline cudaError_t cudaStreamSynchronize(cudaStream_t) { return cudaSuccess; }
inline cudaError_t cudaStreamDestroy(cudaStream_t) { return cudaSuccess; }
inline cudaError_t cudaStreamCreate(cudaStream_t *stream) {
  *stream = nullptr;
  return cudaSuccess;
}
template <class T> cudaError_t cudaMalloc(T **p, size_t bytes) {
  *p = (T *)calloc(1, bytes);
  return *p || !bytes ? cudaSuccess : cudaErrorMemoryAllocation;
}
inline cudaError_t cudaFree(void *p) {
  free(p);
  return cudaSuccess;
}
inline cudaError_t cudaMemset(void *p, int value, size_t bytes) {
  memset(p, value, bytes);
  return cudaSuccess;
}
inline cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes,
                              cudaMemcpyKind) {
  if (bytes && (!to || !from))
    return cudaErrorInvalidValue;
  memmove(to, from, bytes);
  return cudaSuccess;
}
inline cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes,
                                   cudaMemcpyKind, cudaStream_t = nullptr) {
  if (bytes && (!to || !from))
    return cudaErrorInvalidValue;
  memmove(to, from, bytes);
  return cudaSuccess;
}
inline cudaError_t cudaMemcpy2D(void *to, size_t toPitch, const void *from,
                                size_t fromPitch, size_t width, size_t height,
                                cudaMemcpyKind) {
  for (size_t row = 0; row < height; ++row)
    memmove((char *)to + row * toPitch, (const char *)from + row * fromPitch,
            width);
  return cudaSuccess;
}
template <class T>
cudaError_t cudaMemcpyToSymbol(const T &symbol, const void *from, size_t bytes,
                               size_t offset = 0,
                               cudaMemcpyKind = cudaMemcpyHostToDevice) {
  if (offset + bytes > sizeof symbol)
    return cudaErrorInvalidValue;
  memmove((char *)&symbol + offset, from, bytes);
  return cudaSuccess;
}
template <class T>
cudaError_t cudaMemcpyFromSymbol(void *to, const T &symbol, size_t bytes,
                                 size_t offset = 0,
                                 cudaMemcpyKind = cudaMemcpyDeviceToHost) {
  if (offset + bytes > sizeof symbol)
    return cudaErrorInvalidValue;
  memmove(to, (const char *)&symbol + offset, bytes);
  return cudaSuccess;
}

namespace cuda_on_cpu {
struct Fiber {
  enum { StackBytes = 1 << 18 };
  ucontext_t context;
  std::unique_ptr<char[]> stack{new char[StackBytes]};
};

// One fiber runs thread after thread. Only a barrier makes another one start.
struct Block {
  std::function<void()> kernel;
  unsigned started;
  ucontext_t scheduler;
  std::deque<Fiber> fibers;
  Fiber *running;
  std::deque<Fiber *> waiting;
  alignas(16) char shared[48 << 10]; // For `extern __shared__`.

  static Block &get() {
    static Block block;
    return block;
  }
  static unsigned size() { return blockDim.x * blockDim.y * blockDim.z; }
  static void runThreads() {
    for (Block &block = get(); block.started < size(); block.kernel()) {
      unsigned i = block.started++, row = i / blockDim.x;
      threadIdx = dim3(i % blockDim.x, row % blockDim.y, row / blockDim.y);
    }
  }
  void resume(Fiber *fiber) {
    running = fiber;
    swapcontext(&scheduler, &fiber->context);
  }
  void start(Fiber &fiber) {
    getcontext(&fiber.context);
    fiber.context.uc_stack.ss_sp = fiber.stack.get();
    fiber.context.uc_stack.ss_size = Fiber::StackBytes;
    fiber.context.uc_link = &scheduler;
    makecontext(&fiber.context, runThreads, 0);
    resume(&fiber);
  }
  void run() {
    for (started = 0; started < size(); start(fibers[waiting.size()]))
      if (waiting.size() == fibers.size())
        fibers.emplace_back();
    for (; !waiting.empty(); waiting.pop_front())
      resume(waiting.front());
  }
};

struct Launch {
  dim3 grid, threads;
  Launch(dim3 grid, dim3 threads, size_t = 0, cudaStream_t = nullptr)
      : grid(grid), threads(threads) {}
  template <class Kernel, class... Args> void run(Kernel kernel, Args... args) {
    gridDim = grid;
    blockDim = threads;
    Block::get().kernel = [&] { kernel(args...); };
    for (blockIdx.z = 0; blockIdx.z < grid.z; ++blockIdx.z)
      for (blockIdx.y = 0; blockIdx.y < grid.y; ++blockIdx.y)
        for (blockIdx.x = 0; blockIdx.x < grid.x; ++blockIdx.x)
          Block::get().run();
  }
};
} // namespace cuda_on_cpu

inline void __syncthreads() {
  auto &block = cuda_on_cpu::Block::get();
  dim3 self = threadIdx;
  block.waiting.push_back(block.running);
  swapcontext(&block.running->context, &block.scheduler);
  threadIdx = self;
}

#endif
