/* Counts how often each computation runs, and at the end appends the counts to
 * the file that $FLOATCLEAN_COUNTS names. `floatclean tune` puts it into its
 * copy of a project, and writes `(floatclean_count(7), a * b)` for `a * b`.
 * Each unit has its own FLOATCLEAN_COUNTERS counters. It is C as well as C++.
 */

#ifndef FLOATCLEAN_COUNTS_H
#define FLOATCLEAN_COUNTS_H
#pragma GCC system_header

#include <stdio.h>
#include <stdlib.h>

static unsigned long long floatclean_on_host[FLOATCLEAN_COUNTERS];

static void floatclean_write(const unsigned long long *fc_counts,
                             const char *fc_side) {
  const char *fc_path = getenv("FLOATCLEAN_COUNTS");
  FILE *fc_file = fc_path ? fopen(fc_path, "a") : NULL;
  int fc_id;
  if (!fc_file)
    return;
  /* Whole lines, since several processes may append at once. */
  setvbuf(fc_file, NULL, _IOLBF, BUFSIZ);
  for (fc_id = 0; fc_id < FLOATCLEAN_COUNTERS; ++fc_id)
    if (fc_counts[fc_id])
      fprintf(fc_file, "%d %llu %s\n", fc_id, fc_counts[fc_id], fc_side);
  fclose(fc_file);
}

__attribute__((__destructor__)) static void floatclean_write_host(void) {
  floatclean_write(floatclean_on_host, "host");
}

#ifndef __CUDACC__
#define floatclean_count(id) ((void)++floatclean_on_host[id])
#else

static __device__ unsigned long long floatclean_on_device[FLOATCLEAN_COUNTERS];

/* One warp of each block counts for all, since atomics are slow. The others
 * only show that the code has run. A warp costs the same however few of its
 * threads are active. */
static __host__ __device__ __forceinline__ void floatclean_count(int fc_id) {
#ifdef __CUDA_ARCH__
  unsigned fc_thread =
      threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
  unsigned fc_warps = (blockDim.x * blockDim.y * blockDim.z + 31) / 32;
  unsigned fc_block = blockIdx.x + 3 * blockIdx.y + 5 * blockIdx.z;
  if (fc_thread / 32 != fc_block % fc_warps) {
    if (!floatclean_on_device[fc_id])
      atomicMax(&floatclean_on_device[fc_id], 1ULL);
  } else if (fc_thread % 32 + 1 == __ffs(__activemask())) {
    atomicAdd(&floatclean_on_device[fc_id], 32ULL * fc_warps);
  }
#elif FLOATCLEAN_COUNTS_HOST
  ++floatclean_on_host[fc_id];
#endif
}

extern "C++" {
/* One for each unit. The main thread's objects are destroyed before the CUDA
 * runtime shuts down; static ones would come too late. */
struct floatclean_unit {
  void (*fc_write)();
  floatclean_unit *fc_next;

  static floatclean_unit *&fc_first() {
    static floatclean_unit *fc_head;
    return fc_head;
  }
  static void fc_write_all() {
    for (floatclean_unit *fc_each = fc_first(); fc_each;
         fc_each = fc_each->fc_next)
      fc_each->fc_write();
  }
  struct fc_at_exit {
    ~fc_at_exit() { fc_write_all(); }
  };
  explicit floatclean_unit(void (*fc_writer)())
      : fc_write(fc_writer), fc_next(fc_first()) {
    fc_first() = this;
    static thread_local fc_at_exit fc_guard;
  }
};

static void floatclean_write_device() {
  static unsigned long long fc_counts[FLOATCLEAN_COUNTERS];
  cudaDeviceSynchronize();
  if (cudaMemcpyFromSymbol(fc_counts, floatclean_on_device, sizeof fc_counts) ==
      cudaSuccess)
    floatclean_write(fc_counts, "device");
}
static floatclean_unit floatclean_this_unit(floatclean_write_device);
}

/* A reset loses the counters, so `tune` puts this before it. */
#define floatclean_before_reset() floatclean_unit::fc_write_all()
#endif

#ifndef floatclean_before_reset
#define floatclean_before_reset() ((void)0)
#endif

#endif
