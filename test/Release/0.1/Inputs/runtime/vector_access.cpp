#include "floatclean/runtime/vector_access.h"
#include <cassert>

int main() {
  const float in[5] = {1, 2, 3, 4, 5};
  float out[6] = {};
  const floatclean::pack<float, 4> four = floatclean::load<4>(in + 1);
  floatclean::pack<float, 4> doubled;
  for (int k = 0; k < 4; ++k)
    doubled[k] = 2 * four[k];
  floatclean::store(out + 1, doubled);
  assert(out[0] == 0 && out[1] == 4 && out[4] == 10 && out[5] == 0);

  floatclean::store<8>(out, floatclean::load<3, 8>(in));
  assert(out[0] == 1 && out[2] == 3 && out[3] == 8);
}
