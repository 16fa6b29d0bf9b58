#include <not_installed.h>
__global__ void partial(float *p) { p[0] = 1; }
