#include "model.h"
#include "float_precision.h"
real half_of(real x) { return x * (FLOAT)0.5; }
