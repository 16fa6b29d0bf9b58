// In float, `smooth` keeps seven digits and `drift` two.
#include <stdio.h>
#include <stdlib.h>

__host__ __device__ double smooth(int n) {
  double y = n % 7 + 1;
  for (int k = 0; k < 8 * n; ++k)
    y = 0.5 * y + 0.3 / (1.1 + y);
  return y;
}

__host__ __device__ double drift(int n) {
  double place = 1000;
  for (int k = 0; k < n; ++k)
    place += 1e-3;
  return place - 1000;
}

int main(int, char **arguments) {
  int n = atoi(arguments[1]);
  printf("smooth %.15g\ndrift %.15g\n", smooth(n), drift(n));
}
