#include <stdio.h>

int main(void) {
  double place = 1000;
  for (int k = 0; k < 500; ++k)
    place += 1e-3;
  double moved = place - 1000;
  float rounded = moved;
  fprintf(fopen("text", "w"), "moved %.15g\n", moved);
  fwrite(&moved, sizeof moved, 1, fopen("doubles", "wb"));
  fwrite(&rounded, sizeof rounded, 1, fopen("floats", "wb"));
  printf("%.15g\n", moved);
}
