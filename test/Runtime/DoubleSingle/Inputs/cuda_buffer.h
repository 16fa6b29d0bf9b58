// Device memory and error checking for the programs that run on a GPU.

#ifndef FLOATCLEAN_TEST_DOUBLE_SINGLE_CUDA_BUFFER_H
#define FLOATCLEAN_TEST_DOUBLE_SINGLE_CUDA_BUFFER_H

#include <cstdio>
#include <cstdlib>
#include <vector>

inline void require(cudaError_t status) {
  if (status == cudaSuccess)
    return;
  std::fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(status));
  std::exit(2);
}

template <class T> class cuda_buffer {
public:
  explicit cuda_buffer(const std::vector<T> &values) : size(values.size()) {
    require(cudaMalloc(&address, size * sizeof(T)));
    require(cudaMemcpy(address, values.data(), size * sizeof(T),
                       cudaMemcpyDefault));
  }
  cuda_buffer(const cuda_buffer &) = delete;
  ~cuda_buffer() { cudaFree(address); }

  T *data() const { return address; }

  /// Waits for the kernels launched so far, and reports their failure.
  std::vector<T> read() const {
    require(cudaGetLastError());
    std::vector<T> values(size);
    require(cudaMemcpy(values.data(), address, size * sizeof(T),
                       cudaMemcpyDefault));
    return values;
  }

private:
  size_t size;
  T *address = nullptr;
};

#endif
