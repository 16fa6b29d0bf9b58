__global__ void major(float *p) { p[0] = 1; }
