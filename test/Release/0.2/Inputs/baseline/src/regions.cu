__global__ void alone(float *p) { p[0] = p[1] * 0.1; }
__global__ void spread(float *p) {
  auto t = p[0] * 0.1;
  p[1] = t * p[1];
  p[2] = t * p[3];
}
