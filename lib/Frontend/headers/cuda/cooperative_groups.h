#pragma once
#include "cuda_runtime.h"

namespace cooperative_groups {

struct thread_group {
  __device__ void sync() const;
  __device__ unsigned long long size() const, num_threads() const,
      thread_rank() const;
};

struct thread_block : thread_group {
  static __device__ void sync();
  static __device__ unsigned size(), num_threads(), thread_rank();
  static __device__ dim3 group_index(), thread_index(), group_dim(),
      dim_threads();
};

struct grid_group : thread_group {
  __device__ bool is_valid() const;
  static __device__ unsigned long long block_rank(), num_blocks();
  static __device__ dim3 group_dim(), dim_blocks(), block_index();
};

struct cluster_group : thread_group {
  static __device__ unsigned block_rank(), num_blocks();
  static __device__ dim3 dim_blocks(), block_index();
  template <class T> static __device__ T *map_shared_rank(T *, int);
};

struct __part_of_warp : thread_group {
  __device__ unsigned thread_rank() const, meta_group_rank() const,
      meta_group_size() const, ballot(int) const;
  __device__ int any(int) const, all(int) const;
  template <class T> __device__ T shfl(T, int) const;
  template <class T> __device__ T shfl_up(T, unsigned) const;
  template <class T> __device__ T shfl_down(T, unsigned) const;
  template <class T> __device__ T shfl_xor(T, unsigned) const;
  template <class T> __device__ unsigned match_any(T) const;
  template <class T> __device__ unsigned match_all(T, int &) const;
};

struct coalesced_group : __part_of_warp {
  __device__ unsigned size() const, num_threads() const;
};

template <unsigned Size, class Parent = void>
struct thread_block_tile : __part_of_warp {
  template <class Other>
  __device__ thread_block_tile(const thread_block_tile<Size, Other> &);
  static __device__ constexpr unsigned size() { return Size; }
  static __device__ constexpr unsigned num_threads() { return Size; }
};

template <unsigned MaxBlockSize = 1024> struct block_tile_memory {};

__device__ thread_block this_thread_block();
template <unsigned Size>
__device__ thread_block this_thread_block(block_tile_memory<Size> &);
__device__ grid_group this_grid();
__device__ cluster_group this_cluster();
__device__ thread_block_tile<1> this_thread();
__device__ coalesced_group coalesced_threads(),
    binary_partition(const __part_of_warp &, bool),
    labeled_partition(const __part_of_warp &, int);
__device__ thread_group tiled_partition(const thread_group &, unsigned);
template <unsigned Size, class Parent>
__device__ thread_block_tile<Size, Parent> tiled_partition(const Parent &);
template <class Group> __device__ void sync(const Group &);

} // namespace cooperative_groups
