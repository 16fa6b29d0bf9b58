__global__ void literal(float *p) { p[0] = p[1] * 0.1; }
__global__ void folded(float *p) { p[0] = p[1] * 0.5; }
__global__ void call(float *p) { p[0] = pow(p[1], 2); }
__global__ void promotion(float *p, double gain) { p[0] = gain * p[1] + p[2]; }
__global__ void narrow(double *p) { p[0] *= 0.1f; }
