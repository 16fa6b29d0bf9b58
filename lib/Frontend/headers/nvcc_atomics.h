// The atomic operations that nvcc builds in, and no header declares.

#define __FC_NV_UPDATE(name) \
  template <class T> \
  __device__ T __nv_atomic_fetch_##name(T *, __remove_cv(T), int, int = 0); \
  template <class T> \
  __device__ void __nv_atomic_##name(T *, __remove_cv(T), int, int = 0)
__FC_NV_UPDATE(add);
__FC_NV_UPDATE(sub);
__FC_NV_UPDATE(and);
__FC_NV_UPDATE(or);
__FC_NV_UPDATE(xor);
__FC_NV_UPDATE(min);
__FC_NV_UPDATE(max);

template <class T> __device__ T __nv_atomic_load_n(const T *, int, int = 0);
template <class T>
__device__ void __nv_atomic_store_n(T *, __remove_cv(T), int, int = 0);
template <class T>
__device__ T __nv_atomic_exchange_n(T *, __remove_cv(T), int, int = 0);
__device__ void __nv_atomic_load(const void *, void *, int, int = 0);
__device__ void __nv_atomic_store(void *, void *, int, int = 0);
__device__ void __nv_atomic_exchange(void *, void *, void *, int, int = 0);
__device__ bool __nv_atomic_compare_exchange(void *, void *, void *, bool, int,
                                             int, int = 0);
template <class T>
__device__ bool __nv_atomic_compare_exchange_n(T *, T *, __remove_cv(T), bool,
                                               int, int, int = 0);
__device__ void __nv_atomic_thread_fence(int, int = 0);
