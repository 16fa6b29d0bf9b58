#include <stdio.h>
#include <stdlib.h>
#include "num_precision.h"
#include "num_mix_precision.h"

#ifdef USE_SINGLE
typedef float real;
#else
typedef num real;
#endif

__host__ __device__ real smooth(int n) {
  NUM_LO_OR(real) y = n % 7 + 1;
  for (int k = 0; k < 8 * n; ++k)
    y = num_lo(0.5) * y + num_lo(0.3) / (num_lo(1.1) + y);
  return y;
}

__host__ __device__ real drift(int n) {
  real place = 1000;
  for (int k = 0; k < n; ++k)
    place += num(1e-3);
  return place - 1000;
}

int main(int, char **arguments) {
  int n = atoi(arguments[1]);
  printf("smooth %.15g\ndrift %.15g\n", smooth(n), drift(n));
}
