__global__ void shown(float *p) { p[0] = p[1] * 0.5; }
