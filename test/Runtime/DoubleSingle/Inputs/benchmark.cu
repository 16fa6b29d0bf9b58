// Times each operation in float, double and double_single, and in CCCL's
// fp32mp2 where the toolkit has it. Prints 10^9 results a second.
//
//     benchmark [STEPS]

#include "cuda_buffer.h"
#include "floatclean/runtime/double_single.h"

#if __has_include(<cuda/fpmp_math>)
#include <cuda/fpmp_math>
#define WITH_CCCL
#endif

#include <algorithm>
#include <string>

// Each step waits for the one before. A short operation feeds its result back;
// a function's result only stirs the last bits of the argument, which so stays
// typical.
// clang-format off
#define FOR_EACH_CHAIN(X) \
  X(add, x + b) X(multiply, x * b) X(multiply_add, x * b + b)
#define FOR_EACH_FUNCTION(X) \
  X(divide, b / x) X(sqrt, sqrt(x)) X(rsqrt, rsqrt(x)) X(cbrt, cbrt(x)) \
  X(hypot, hypot(x, b)) X(fma, fma(x, b, x)) X(floor, floor(x)) \
  X(round, round(x)) X(fmod, fmod(b, x)) X(exp, exp(x)) X(exp2, exp2(x)) \
  X(expm1, expm1(x)) X(log, log(x)) X(log2, log2(x)) X(log10, log10(x)) \
  X(log1p, log1p(x)) X(pow, pow(x, b)) X(sin, sin(x)) X(cos, cos(x)) \
  X(tan, tan(x)) X(asin, asin(x)) X(acos, acos(x)) X(atan, atan(x)) \
  X(atan2, atan2(b, x)) X(sinh, sinh(x)) X(cosh, cosh(x)) X(tanh, tanh(x)) \
  X(erf, erf(x)) X(erfc, erfc(x))
// clang-format on

template <class T> __device__ T stir(T argument, T result) {
  struct words {
    unsigned word[sizeof(T) / 4];
  };
  auto bits = floatclean::ieee::bit_cast<words>(argument);
  const auto noise = floatclean::ieee::bit_cast<words>(result);
  for (size_t i = 0; i < sizeof(T) / 4; ++i)
    bits.word[i] ^= noise.word[i] & 1;
  return floatclean::ieee::bit_cast<T>(bits);
}

#define KERNEL(name, unrolling, step)                                          \
  template <class T> __global__ void time_##name(T *values, T b, int steps) {  \
    T x = values[blockIdx.x * blockDim.x + threadIdx.x];                       \
    _Pragma(unrolling) for (int i = 0; i < steps; ++i) x = step;               \
    values[blockIdx.x * blockDim.x + threadIdx.x] = x;                         \
  }
#define CHAIN(name, expression) KERNEL(name, "unroll 64", expression)
#define FUNCTION(name, expression)                                             \
  KERNEL(name, "unroll 1", stir<T>(x, expression))
FOR_EACH_CHAIN(CHAIN)
FOR_EACH_FUNCTION(FUNCTION)

template <class T> void print_rate(void (*kernel)(T *, T, int), int steps) {
  constexpr int blocks = 1 << 13;
  constexpr int threads = 256;
  // From 0.05 to 0.95, and alike within a warp.
  std::vector<T> arguments(blocks * threads);
  for (size_t i = 0; i < arguments.size(); ++i)
    arguments[i] = static_cast<T>(0.05 + 0.9 * i / arguments.size());

  cudaEvent_t start, stop;
  require(cudaEventCreate(&start));
  require(cudaEventCreate(&stop));
  const cuda_buffer<T> values(arguments);
  float fastest = INFINITY;
  for (int run = 0; run < 3; ++run) {
    require(cudaEventRecord(start));
    kernel<<<blocks, threads>>>(values.data(), static_cast<T>(0.9999871),
                                steps);
    require(cudaGetLastError());
    require(cudaEventRecord(stop));
    require(cudaEventSynchronize(stop));
    float milliseconds = 0;
    require(cudaEventElapsedTime(&milliseconds, start, stop));
    fastest = std::min(fastest, milliseconds);
  }
  std::printf(" %13.0f", 1e-6 * blocks * threads * steps / fastest);
}

int main(int argc, char **argv) {
  const int steps = argc > 1 ? std::stoi(argv[1]) : 4096;
  cudaDeviceProp card;
  require(cudaGetDeviceProperties(&card, 0));
  std::printf("%s\n%-13s %13s %13s %13s", card.name, "", "float", "double",
              "double_single");

#ifdef WITH_CCCL
  std::printf(" %13s", "fp32mp2");
#define CCCL_COLUMN(name)                                                      \
  print_rate(time_##name<cuda::experimental::fp32mp2>, steps);
#else
#define CCCL_COLUMN(name)
#endif

#define ROW(name, expression)                                                  \
  std::printf("\n%-13s", #name);                                               \
  print_rate(time_##name<float>, steps);                                       \
  print_rate(time_##name<double>, steps);                                      \
  print_rate(time_##name<floatclean::double_single>, steps);                   \
  CCCL_COLUMN(name)
  FOR_EACH_CHAIN(ROW)
  FOR_EACH_FUNCTION(ROW)
  std::puts("");
}
