// RUN: %check_precision --use_fast_math

__global__ void kernel(float *o, float x, int n) {
  o[0] = 1.0 / x;
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal emitted safe
  o[1] = x / 2.0;
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal folded safe
  o[2] = pow(x, 2);
  // CHECK: line [[@LINE-1]]: fp64-math-call emitted safe
  // FIXED: o[2] = x * x;
  o[3] = pow(x, n);
  // CHECK: line [[@LINE-1]]: fp64-math-call emitted unsafe
  o[5] = x * pow(1 - x, -2);
  // CHECK: line [[@LINE-1]]: fp64-math-call emitted safe
  // FIXED: o[5] = x * (1 / ((1 - x) * (1 - x)));
  o[4] = pow(2.0, x);
  // CHECK: line [[@LINE-1]]: fp64-math-call emitted safe
  // FIXED: o[4] = pow(2.0f, x);
}
