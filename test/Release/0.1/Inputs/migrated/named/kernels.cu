#include "real_t_precision.h"
__global__ void decay(real_t *p) { p[0] = REAL_T_fast_exp(p[1]) * real_t(0.1); }
