// Doubles in loops, arrays and lambdas.
// RUN: %check_precision

__global__ void nearest(const float *d, float *o, int n) {
  double best = 1e10;
  for (int k = 0; k < n; ++k)
    if (d[k] < best)
      // CHECK: line [[@LINE-1]]: fp64-promotion emitted unsafe{{.*}} 'best' is a double
      best = d[k];
  o[0] = best;
  // FIXED: float best = 1e10f;
}

__global__ void farthest(const float *d, float *o, int n) {
  double most = 0;
  for (int k = 0; k < n; ++k)
    most = fmax(most, fabs(d[k]));
  // CHECK: line [[@LINE-1]]: fp64-promotion emitted unsafe
  o[0] = most;
}

// No statement computes a local from itself, but each trip builds on the last.
__global__ void filter(const float *x, float *o, int n) {
  double older = 0, old = 0;
  for (int k = 0; k < n; ++k) {
    double now = 0.9 * older + x[k];
    older = old;
    old = now;
    o[k] = now;
  }
}

__global__ void weights(const float *x, float *o, float t) {
  double w[2][2] = {{t * 0.1, 1 - t}};
  // FIXED: float w[2][2] = {{[{][{]}}t * 0.1f, 1 - t}};
  w[1][int(t * 0.3)] = w[0][0] * t;
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal emitted unsafe
  // CHECK: line [[@LINE-2]]: fp64-promotion emitted unsafe {{.*}}+[[@LINE-4]]{{.*}} 'w' holds doubles
  o[0] = x[0] * w[1][0];
}

template <class T, int N> struct Array {
  T items[N];
  __device__ T &operator[](int i) { return items[i]; }
  __device__ T *data() { return items; }
};
__global__ void classes(const float *x, float *o) {
  Array<double, 2> w{x[0], x[1]};
  // FIXED: Array<float, 2> w{x[0], x[1]};
  o[0] = w[0] * w[1] + w[0];
  // CHECK: line [[@LINE-1]]: fp64-promotion emitted unsafe {{.*}} 'w' holds doubles
  Array<double, 2> escaped;
  escaped[0] = x[0] * 0.1;
  o[1] = *escaped.data() * escaped[0];
}

__global__ void sums(const float *x, float *o, int n) {
  double total[2] = {};
  for (int k = 0; k < n; ++k)
    total[k % 2] += x[k];
  o[0] = total[0] - total[1];
}

__device__ void keep(double *values);
__global__ void escapes(float *o, float t) {
  double passed[2], pointed[2];
  passed[0] = t * 0.1;
  keep(passed);
  pointed[0] = t * 0.1;
  keep(&pointed[0]);
  o[0] = passed[1] + pointed[1];
}

__global__ void captures(float *o, double *d, float x, int n) {
  auto a = x * 0.1;
  // CHECK: line [[@LINE-1]]: fp64-implicit-literal emitted no-fix +[[@LINE+1]]{{.*}} a lambda captures
  o[0] = [=] { return float(a * a); }();
  auto b = x * 0.1;
  // CHECK: line [[@LINE-1]]: {{.*}} emitted no-fix
  o[1] = [&] { return b * b; }();
  auto kept = x * 0.1;
  [=] { d[0] = kept; }();
  double sum = x * 0.1;
  auto add = [&](float v) { sum += v; };
  for (int k = 0; k < n; ++k)
    add(o[k]);
  o[2] = sum;
}
