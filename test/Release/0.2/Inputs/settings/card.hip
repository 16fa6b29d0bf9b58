#include <hip/hip_runtime.h>
__global__ void card(float *p) { p[0] = 1; }
