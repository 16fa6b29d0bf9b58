// RUN: %check_precision --expt-relaxed-constexpr
#include <algorithm>
#include <cstdio>

__device__ double widened(float x) { return x * 0.1; }
__device__ void add_to(double *sum, double term) { *sum += term; }
__device__ void update(double &);

__global__ void kernel(float *o, double *d, const float *x, int *bins, int n) {
  d[0] = x[0] * 0.1;
  o[0] = (double)x[0] * 0.1;
  o[1] = d[1] * 0.1;
  o[2] = d[n] / n;
  o[3] = std::max<double>(x[0], 0.1);
  bins[0] = d[2] * n;
  d[3] = widened(x[1]);
  add_to(d, x[2] * 0.1);
  printf("%f\n", x[3] * 0.1);

  double shared = x[4] * 0.1;
  o[4] = shared;
  d[4] = shared;

  double escapes = x[5] * 0.1;
  update(escapes);
  o[5] = escapes;

  double sum = 0, lost = 0;
  for (int i = 0; i < n; ++i) {
    double term = x[i] * 0.1 - lost, next = sum + term;
    lost = (next - sum) - term;
    sum = next;
  }
  o[6] = sum / n;

  auto tenth = [](float v) { return v * 0.1; };
  d[5] = tenth(x[6]);
}
