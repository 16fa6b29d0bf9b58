__global__ void all(float *p) { p[0] = 1; }
