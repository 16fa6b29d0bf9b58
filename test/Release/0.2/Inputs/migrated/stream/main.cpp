#include <fstream>
#include "float_precision.h"
void launch(FLOAT *p);
int main() {
  FLOAT values[3] = {1.5, -2.25, 1024};
  if (false)
    launch(values);
  std::ofstream out("state.bin", std::ios::binary);
  out.write(FLOAT_FILE_BYTES((const char *)values, 3 * sizeof(FLOAT)));
}
