__global__ void hidden(float *p) { p[0] = p[1] * 0.5; }
__global__ void narrow(double *p) { p[0] = expf(p[1]); }
