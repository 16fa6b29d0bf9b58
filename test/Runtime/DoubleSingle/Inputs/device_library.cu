// Atomics, shuffles, the memory spaces, Thrust and CUB.
//
// The terms are 2^30 + i/1024: each sum of them is exact in 48 bits and wrong
// in 24, so every order of addition must give the same result.

#include "cuda_buffer.h"
#include "floatclean/runtime/double_single.h"

#include <cub/block/block_reduce.cuh>
#include <cub/device/device_reduce.cuh>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>

#include <cassert>

using real = floatclean::double_single;

constexpr int count = 128;
constexpr real first = 1 << 30;
constexpr real last = first + (count - 1) / 1024.0;
constexpr real total = (first + last) * (count / 2);

enum sum {
  by_atomics,
  by_shuffles,
  by_shared_memory,
  by_cub,
  by_vectors,
  sum_count
};

__constant__ real halves[2] = {0.5, real(1) / 2};

__device__ real warp_sum(real value) {
  const unsigned all = ~0U;
  const int lane = threadIdx.x % 32;
  const real left = __shfl_up_sync(all, value, 1);
  const real right = __shfl_down_sync(all, value, 1);
  assert(lane == 0 || left == value - 1.0 / 1024);
  assert(lane == 31 || right == value + 1.0 / 1024);
  for (int distance = 16; distance > 0; distance /= 2)
    value += __shfl_xor_sync(all, value, distance);
  return __shfl_sync(all, value, 7);
}

__global__ void add_up(const real *terms, real *sums) {
  const unsigned i = threadIdx.x;
  const real term = __ldg(terms + i);
  atomicAdd(sums + by_atomics, term);

  const real of_warp = warp_sum(term);
  if (i % 32 == 0)
    atomicAdd_system(sums + by_shuffles, of_warp);

  __shared__ volatile real cells[count];
  cells[i] = term * (halves[0] + halves[1]);
  for (unsigned half = count / 2; half > 0; half /= 2) {
    __syncthreads();
    if (i < half)
      cells[i] += cells[i + half];
  }

  const real of_block = cub::BlockReduce<real, count>().Sum(term);
  if (i == 0) {
    sums[by_shared_memory] = cells[0];
    sums[by_cub] = of_block;
  }

  if (i < count / 4) {
    const auto four =
        __ldg(reinterpret_cast<const floatclean::double_single4 *>(terms) + i);
    atomicAdd_block(sums + by_vectors, four.x + four.y + four.z + four.w);
  }
}

__global__ void add_to_nan(real *sum) { atomicAdd(sum, 1); }

int main() {
  std::vector<real> values;
  for (int i = 0; i < count; ++i)
    values.push_back(first + i / 1024.0);
  const cuda_buffer<real> terms(values);

  const cuda_buffer<real> sums{std::vector<real>(sum_count)};
  add_up<<<1, count>>>(terms.data(), sums.data());
  for (const real result : sums.read())
    assert(result == total);

  assert(thrust::reduce(thrust::device, terms.data(), terms.data() + count) ==
         total);

  // CUB starts a minimum from numeric_limits' max().
  size_t bytes = 1 << 16;
  const cuda_buffer<char> scratch{std::vector<char>(bytes)};
  require(cub::DeviceReduce::Min(scratch.data(), bytes, terms.data(),
                                 sums.data(), count));
  assert(sums.read()[0] == first);

  const cuda_buffer<real> nan({std::numeric_limits<real>::quiet_NaN()});
  add_to_nan<<<4, count>>>(nan.data());
  assert(isnan(nan.read()[0]));
}
