// RUN: %check_precision

__constant__ double gain;
struct Options { double step; };
__device__ double half_of(double v) { return v / 3; }
__device__ float scaled(float v, double by) { return v * by; }
// CHECK: line [[@LINE-1]]: fp64-promotion emitted unsafe +6 +{{[0-9]+}} +{{[0-9]+}}: parameter 'by'
// FIXED: return v * float(by);

__global__ void kernel(float *o, float x, double keep, Options options, int n) {
  o[0] = keep * x;
  // CHECK: line [[@LINE-1]]: fp64-promotion emitted unsafe +[[@LINE-2]]: parameter 'keep' is a double
  // FIXED: o[0] = float(keep) * x;
  o[1] = x * gain;
  // CHECK: line [[@LINE-1]]: fp64-promotion emitted unsafe +3: 'gain' is a double
  o[2] = n * options.step;
  // CHECK: line [[@LINE-1]]: fp64-promotion emitted unsafe +4: field 'step' is a double
  // FIXED: o[2] = n * float(options.step);
  double w = x;
  // FIXED: float w = x;
  o[3] = w * w + x;
  // CHECK: line [[@LINE-1]]: fp64-promotion emitted unsafe
  o[4] = half_of(x);
  // CHECK: line [[@LINE-1]]: fp64-promotion emitted no-fix +5 +5: parameter 'v' is a double
  o[5] = scaled(x, 0.5) + scaled(x, x);
  double reused;
  for (int i = 0; i < n; ++i) {
    reused = o[i];
    o[i] = reused * reused + x;
    // CHECK: line [[@LINE-1]]: fp64-promotion emitted unsafe
  }
}
