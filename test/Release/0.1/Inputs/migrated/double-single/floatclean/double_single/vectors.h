// The counterparts of double2, double3 and double4.

#ifndef FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_VECTORS_H
#define FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_VECTORS_H

#include "type.h"

namespace floatclean {

struct alignas(16) double_single2 {
  double_single x, y;
};

struct double_single3 {
  double_single x, y, z;
};

struct alignas(16) double_single4 {
  double_single x, y, z, w;
};

FLOATCLEAN_DS_CONSTEXPR double_single2 make_double_single2(double_single x,
                                                           double_single y) {
  return {x, y};
}

FLOATCLEAN_DS_CONSTEXPR double_single3 make_double_single3(double_single x,
                                                           double_single y,
                                                           double_single z) {
  return {x, y, z};
}

FLOATCLEAN_DS_CONSTEXPR double_single4 make_double_single4(double_single x,
                                                           double_single y,
                                                           double_single z,
                                                           double_single w) {
  return {x, y, z, w};
}

} // namespace floatclean

#endif
