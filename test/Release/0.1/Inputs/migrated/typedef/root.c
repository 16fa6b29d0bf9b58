#include <math.h>
#include "float_precision.h"
FLOAT root(FLOAT x) { return FLOAT_sqrt(x) * (FLOAT)0.5; }
