// Three ways in which float code ends up in FP64.

__global__ void blur(float *out, const float *in, float bias) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = in[i] * 0.1 + bias;
}

__global__ void distance(float *out, const float *x, const float *y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = sqrt(pow(x[i], 2) + pow(y[i], 2));
}

__global__ void decay(float *weights, double rate) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  weights[i] -= rate * weights[i];
}
