// The sum needs double; its terms do not.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

__host__ __device__ double term(double x) {
  double y = x;
  for (int k = 0; k < 6; ++k)
    y = 0.5 * y + 0.3 * x / (1.1 + y);
  return y;
}

__host__ __device__ double mean(int n) {
  double total = 0;
  for (int i = 0; i < n; ++i)
    total += term(1 + i % 977 / 1024.0f);
  return total / n;
}

int main(int, char **arguments) { printf("mean %.15g\n", mean(atoi(arguments[1]))); }
