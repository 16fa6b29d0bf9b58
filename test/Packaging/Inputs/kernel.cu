#include <stddef.h>

__global__ void scale(float *data, size_t i) { data[i] = data[i] * 0.1; }
