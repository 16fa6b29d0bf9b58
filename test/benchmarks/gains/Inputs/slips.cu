// Float kernels with accidental FP64, of different kinds.

#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

__device__ inline float gelu(float x) {
  return 0.5 * x * (1.0 + tanh(0.7978845608 * (x + 0.044715 * x * x * x)));
}

__global__ void gelu_once(float *p) { p[INDEX] = gelu(p[INDEX]); }

__global__ void gelu_repeated(float *p, int n) {
  float x = p[INDEX], sum = 0;
  for (int j = 0; j < n; ++j, x += 0.01f)
    sum += gelu(x);
  p[INDEX] = sum * 1e-3f;
}

__global__ void sigmoid_repeated(float *p, int n) {
  float x = p[INDEX];
  for (int j = 0; j < n; ++j)
    x = 1.0 / (1.0 + expf(-x));
  p[INDEX] = x;
}

__global__ void polynomial(float *p, int n) {
  float x = p[INDEX];
  for (int j = 0; j < n; ++j)
    x = ((0.11 * x + 0.23) * x - 0.37) * x + 0.41;
  p[INDEX] = x;
}

__global__ void nearest_centre(float *out, const float2 *points, const float2 *centres, int n) {
  float2 p = points[INDEX];
  float best = 1e30f;
  for (int j = 0; j < n; ++j) {
    float2 c = centres[j];
    float distance = pow(p.x - c.x, 2) + pow(p.y - c.y, 2);
    best = fminf(best, distance);
  }
  out[INDEX] = best;
}

__global__ void gravity(float *pull, const float4 *bodies, int n) {
  float4 self = bodies[INDEX];
  float sum = 0;
  for (int j = 0; j < n; ++j) {
    float4 other = bodies[j];
    float dx = other.x - self.x, dy = other.y - self.y, dz = other.z - self.z;
    float inverse = rsqrt(dx * dx + dy * dy + dz * dz + 0.01);
    sum += other.w * dx * inverse * inverse * inverse;
  }
  pull[INDEX] = sum;
}

__global__ void oscillators(float *out, const float *time, int n) {
  float t = time[INDEX], sum = 0;
  for (int j = 0; j < n; ++j)
    sum += sin(2.0 * M_PI * t * j);
  out[INDEX] = sum;
}

__global__ void blend(float *y, const float *x) { y[INDEX] = 0.9 * y[INDEX] + 0.1 * x[INDEX]; }

__global__ void diffuse(float *next, const float *now) {
  unsigned i = INDEX + 1;
  next[i] = now[i] + 0.2 * (now[i - 1] - 2.0 * now[i] + now[i + 1]);
}

__global__ void gamma_curve(float *p) { p[INDEX] = 1.055 * pow(p[INDEX], 1 / 2.4) - 0.055; }

__global__ void entropy(float *p, int n) {
  float x = p[INDEX], sum = 0;
  for (int j = 0; j < n; ++j, x *= 0.99f)
    sum -= x * log(x + 1e-9);
  p[INDEX] = sum;
}

__global__ void estimate_pi(float *hits, int n) {
  unsigned state = INDEX;
  float inside = 0;
  for (int j = 0; j < n; ++j) {
    float x = (state = state * 1664525 + 1013904223) * 2.3283064365e-10;
    float y = (state = state * 1664525 + 1013904223) * 2.3283064365e-10;
    inside += x * x + y * y < 1;
  }
  hits[INDEX] = inside;
}

__global__ void pendulum(float *angle, float *speed, int n) {
  float x = angle[INDEX], v = speed[INDEX];
  for (int j = 0; j < n; ++j) {
    v += 0.001 * (-9.81 * x - 0.1 * v);
    x += 0.001 * v;
  }
  angle[INDEX] = x;
  speed[INDEX] = v;
}
