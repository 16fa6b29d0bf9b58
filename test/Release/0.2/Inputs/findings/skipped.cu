#if WITH_GPU
__global__ void hidden(float *p) { p[0] = 1; }
#endif
