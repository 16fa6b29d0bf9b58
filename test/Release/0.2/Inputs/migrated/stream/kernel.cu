#include "float_precision.h"
__global__ void scale(FLOAT *p) { p[0] *= FLOAT(0.1); }
void launch(FLOAT *p) { scale<<<1, 1>>>(p); }
