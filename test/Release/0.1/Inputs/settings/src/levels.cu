#include <scale.h>
#if !defined(FROM_DATABASE) || !defined(FROM_SETTINGS) || SPLIT != 2
#error a flag is missing
#endif
__global__ void on(float *p) { p[0] = p[1] * SCALE; }
__global__ void note(float *p) { p[0] = pow(p[1], 2); }
__global__ void off(float *p, double gain) { p[0] = gain * p[1] + p[2]; }
__global__ void warning(float3 *p) { p[threadIdx.x] = {1, 2, 3}; }
