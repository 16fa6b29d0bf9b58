#include <hip/hip_runtime.h>
__global__ void amd(float *p) { p[0] = rsqrt(p[1]); }
__global__ void nvidia(float *p) { p[0] = pow(p[1], 2); }
