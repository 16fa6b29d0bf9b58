__global__ void dim(float *pixels) { pixels[threadIdx.x] *= 0.8; }

__global__ void gamma_correct(float *pixels) {
  pixels[threadIdx.x] = pow(pixels[threadIdx.x], 2.2);
}
