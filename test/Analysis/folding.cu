// Where nvcc's optimiser for sm_100 and later differs from the older one, and
// where it does not. `check` must say what the machine code does.
//
// REQUIRES: nvcc
// RUN: %python %S/Inputs/lines_with_fp64.py %s %t -arch=sm_86 | FileCheck %s --check-prefixes=ALL,OLD --implicit-check-not=line
// RUN: %python %S/Inputs/lines_with_fp64.py %s %t -arch=sm_100 | FileCheck %s --check-prefixes=ALL,NEW --implicit-check-not=line

#include <cmath>

// clang-format off
#define NAME(number) line##number
#define NAMED(number) NAME(number)
#define KERNEL extern "C" __global__ void NAMED(__LINE__)(float *o, float x, float y, int n, bool b)

KERNEL { *o = x * 0.5; }
KERNEL { *o = x * 0.1; } // ALL: line [[@LINE]]
KERNEL { *o = fabs(x * 1.0) * 2.0; } // OLD: line [[@LINE]]
KERNEL { *o = floor(x * 1.0) * 2.0; } // OLD: line [[@LINE]]
KERNEL { *o = floor(n); } // OLD: line [[@LINE]]
KERNEL { *o = floor(x * 0.5); } // ALL: line [[@LINE]]
KERNEL { *o = fmax(x, y * 1.0); } // OLD: line [[@LINE]]
KERNEL { *o = fmax(x, 0.5); } // ALL: line [[@LINE]]
KERNEL { *o = copysign(x, 0.5) * y; } // OLD: line [[@LINE]]
KERNEL { *o = copysign(0.1, x) * 2.0; } // ALL: line [[@LINE]]
KERNEL { *o = (b ? x : 0.5) > 0.5; } // OLD: line [[@LINE]]
KERNEL { *o = (b ? x : 0.5) * y; } // ALL: line [[@LINE]]
KERNEL { *o = b ? n : 0.5; } // OLD: line [[@LINE]]
KERNEL { *o = -(n * 1.0); } // OLD: line [[@LINE]]
KERNEL { *o = exp(1.0); } // NEW: line [[@LINE]]
KERNEL { *o = sqrt(2.0); }
