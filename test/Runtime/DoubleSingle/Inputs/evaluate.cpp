// The code under test, apart from its judge so that it can be built many ways.

#include "operations.h"

#ifdef __CUDACC__

#include "cuda_buffer.h"

__global__ void evaluate_one(operation op, const operands *inputs,
                             real *results) {
  const operands in = inputs[blockIdx.x];
  results[blockIdx.x] = apply(op, in.a, in.b, in.c);
}

std::vector<real> evaluate(operation op, const std::vector<operands> &inputs) {
  const cuda_buffer<operands> device_inputs(inputs);
  const cuda_buffer<real> results{std::vector<real>(inputs.size())};
  evaluate_one<<<inputs.size(), 1>>>(op, device_inputs.data(), results.data());
  return results.read();
}

#else

std::vector<real> evaluate(operation op, const std::vector<operands> &inputs) {
  std::vector<real> results;
  results.reserve(inputs.size());
  for (const operands &in : inputs)
    results.push_back(apply(op, in.a, in.b, in.c));
  return results;
}

#endif
