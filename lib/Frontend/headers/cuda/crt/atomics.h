#pragma once
#include "../vector_types.h"

#define __FC_ATOMIC(T, name, ...) \
  __device__ T atomic##name(T *, __VA_ARGS__), \
      atomic##name##_block(T *, __VA_ARGS__), \
      atomic##name##_system(T *, __VA_ARGS__)
#define __FC_ORDERED_ATOMICS(T) \
  __FC_ATOMIC(T, Min, T); \
  __FC_ATOMIC(T, Max, T); \
  __FC_ATOMIC(T, And, T); \
  __FC_ATOMIC(T, Or, T); \
  __FC_ATOMIC(T, Xor, T)
#define __FC_INTEGER_ATOMICS(T) \
  __FC_ORDERED_ATOMICS(T); \
  __FC_ATOMIC(T, Add, T); \
  __FC_ATOMIC(T, Exch, T); \
  __FC_ATOMIC(T, CAS, T, T)

__FC_INTEGER_ATOMICS(int);
__FC_INTEGER_ATOMICS(unsigned);
__FC_INTEGER_ATOMICS(unsigned long long);
__FC_ORDERED_ATOMICS(long long);
__FC_ATOMIC(int, Sub, int);
__FC_ATOMIC(unsigned, Sub, unsigned);
__FC_ATOMIC(unsigned, Inc, unsigned);
__FC_ATOMIC(unsigned, Dec, unsigned);
__FC_ATOMIC(unsigned short, CAS, unsigned short, unsigned short);
__FC_ATOMIC(float, Add, float);
__FC_ATOMIC(float, Exch, float);
// Programs define these themselves for the GPUs that lack them.
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 600
__FC_ATOMIC(double, Add, double);
#endif
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 900
__FC_ATOMIC(float2, Add, float2);
__FC_ATOMIC(float4, Add, float4);
#endif

enum {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};
enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};
