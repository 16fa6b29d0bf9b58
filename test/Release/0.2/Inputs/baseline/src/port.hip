#include <hip/hip_runtime.h>
__global__ void port(float *p) { p[0] = rsqrt(p[1]); }
