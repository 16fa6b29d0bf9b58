#pragma once
#include "float_precision.h"
#ifdef USE_SINGLE
typedef float real;
#else
typedef FLOAT real;
#endif
#ifdef __cplusplus
extern "C"
#endif
real half_of(real x);
