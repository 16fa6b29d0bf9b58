// What one operation of the source takes in each format, on a GPU or on the
// host. The GPU's figures come from the cost model of `report`. They are added
// up although pipes overlap, so that each step towards float shows a gain.

#ifndef FLOATCLEAN_LIB_TUNE_PRICES_H
#define FLOATCLEAN_LIB_TUNE_PRICES_H

#include "Model.h"
#include "floatclean/Core/Gpu.h"

namespace floatclean::tune {

struct Prices {
  CostTable Add, Multiply, Divide, MathCall;
  /// A multiplication whose result is added to something.
  CostTable FusedMultiply;
  CostTable Convert;
  /// An element of a large array, with its address; and one that is at hand.
  CostTable ArrayAccess, NearAccess;
  /// A scalar variable: all that no format changes, such as loops.
  CostTable Overhead;
};

Prices pricesOn(const Gpu &Card);
Prices pricesOnHost();

} // namespace floatclean::tune

#endif
