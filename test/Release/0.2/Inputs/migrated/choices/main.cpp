#include "model.h"
#include <cstdio>
#include <ctime>
#include "float_precision.h"
#define FORMAT "%" FLOAT_SCN_LENGTH "g"
int main() {
  FLOAT_KEPT(real) start = clock();
  FLOAT x;
  if (sscanf("0.1", FORMAT, &x) != 1)
    return 1;
  real half = half_of(x);
  FLOAT forced = 0;
  for (int i = 0; i < 1000; ++i)
    forced += x;
  printf("%zu %zu %zu %.12f\n", sizeof half, sizeof start, sizeof forced, half);
}
