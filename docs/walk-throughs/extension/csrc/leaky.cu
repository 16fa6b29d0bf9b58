#include <torch/extension.h>

template <typename scalar_t> __global__ void leaky_kernel(scalar_t *x, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && x[i] < 0)
    x[i] = x[i] * 0.01;
}

void leaky(torch::Tensor x) {
  int n = x.numel();
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "leaky", [&] {
    leaky_kernel<<<(n + 255) / 256, 256>>>(x.data_ptr<scalar_t>(), n);
  });
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("leaky", &leaky); }
