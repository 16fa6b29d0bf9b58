#include "model.h"
#include <cmath>
#include <cstdio>
#include "float_precision.h"
#define ADD(out, a, b) out = a + b
double reference(double x) { return x * 0.1; } // floatclean: keep
int main() {
  FLOAT x, sum;
  int whole;
  if (FLOAT_SCAN(sscanf)("0.1", "%" FLOAT_SCN, &x) != 1)
    return 1;
  ADD(sum, x, x);
  ADD(whole, 1, 2);
  Cell cells[number] = {{x, 1}, {sum, sqrt(x)}}, again[number];
  FILE *file = tmpfile();
  FLOAT_fwrite(cells, sizeof(Cell), number, file);
  long bytes = ftell(file);
  rewind(file);
  if (FLOAT_fread(again, sizeof(Cell), number, file) != number)
    return 1;
  printf("%zu %ld %d %.12f %.3f\n", sizeof x, bytes, whole, (double)again[1].heat, reference((double)x));
}
