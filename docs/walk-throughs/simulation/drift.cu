// Particles far from the origin drift in a slowly varying wind.

#include <cstdio>
#include <cstdlib>

__global__ void advance(double *position, int steps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  double x = position[i];
  for (int step = 0; step < steps; ++step) {
    double wind = 0.5 + 0.1 * sin(0.01 * step + 0.1 * i);
    x += 0.001 * wind;
  }
  position[i] = x;
}

int main(int, char **arguments) {
  const int count = 64;
  double position[count], *on_device;
  for (int i = 0; i < count; ++i)
    position[i] = 1000 + i;
  cudaMalloc(&on_device, sizeof(position));
  cudaMemcpy(on_device, position, sizeof(position), cudaMemcpyHostToDevice);
  advance<<<1, count>>>(on_device, atoi(arguments[1]));
  cudaMemcpy(position, on_device, sizeof(position), cudaMemcpyDeviceToHost);
  printf("the first particle has reached %.9f\n", position[0]);
}
