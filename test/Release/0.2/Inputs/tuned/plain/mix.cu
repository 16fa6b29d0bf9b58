#include <stdio.h>
#include <stdlib.h>
#include "float_mix_precision.h"

__host__ __device__ FLOAT_LO smooth(int n) {
  FLOAT_LO y = n % 7 + 1;
  for (int k = 0; k < n; ++k)
    y = FLOAT_LO(0.5) * y + FLOAT_LO(0.3) / (FLOAT_LO(1.1) + y);
  return y;
}

__host__ __device__ FLOAT_MID drift(int n) {
  FLOAT_MID place = 1000; /* place: float here gives 5e-2 */
  for (int k = 0; k < 8 * n; ++k)
    place = place * FLOAT_MID(0.9999999) + FLOAT_MID(1e-3);
  return place - 1000;
}

__host__ __device__ double grow(int n) {
  FLOAT_HI size = 1; /* size: float here gives NaN or infinity, and double-single here gives NaN or infinity */
  for (int k = 0; k < 8 * n; ++k)
    size = size * 1.03;
  return size;
}

int main(int, char **arguments) {
  int n = atoi(arguments[1]);
  printf("smooth %.15g\ndrift %.15g\ngrow %.15g\n", smooth(n), (double)drift(n), grow(n));
}
