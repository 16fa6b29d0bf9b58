// RUN: %check_precision

__global__ void kernel(float *o, int *k, float x, float y, int n) {
  o[0] = y / (x + 1e-60);
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal emitted unsafe
  // FIXED: o[0] = y / (x + 1e-60f);
  o[1] = y / (x + 1e-20);
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal emitted safe
  o[2] = 1e-30 / ((x + 1e-25) * (x + 1e-25));
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal emitted unsafe
  o[3] = x * 1e30 * 1e30 / y;
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal emitted unsafe
  o[4] = (log(x + 1e-9) - log(x - 1e-9)) / 2e-9;
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal emitted unsafe
  o[5] = fmin(x * 2.0, 1 - 1e-9);
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal emitted unsafe
  k[0] = n * 0.5;
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal emitted unsafe
  o[6] = ceil(n / 32.0);
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal emitted unsafe
  k[1] = x == 0.1;
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal emitted unsafe
  k[2] = x == 0.5;
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal folded safe
  k[3] = x > 0.1;
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal emitted safe
  o[7] -= x / (sqrt(y) + 1e-8);
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal emitted safe
  o[8] = (1 / (x + 1e-9) - y) / 1e-9;
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal emitted unsafe
  o[9] = exp(x + 1e-9) - expf(x);
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal emitted unsafe
}
