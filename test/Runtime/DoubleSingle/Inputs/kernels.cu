// One kernel for each operation, and for each way of writing a constant.

#include "operations.h"

// Every operand is loaded and stored whatever the expression, so that a kernel
// is longer than `nothing` by just the expression's instructions.
#define KERNEL(name, expression)                                               \
  extern "C" __global__ void kernel_##name(real *data) {                       \
    real *mine = data + threadIdx.x;                                           \
    real a = mine[0], b = mine[32], c = mine[64];                              \
    [[maybe_unused]] int exponent = 0;                                         \
    mine[96] = expression;                                                     \
    mine[128] = a, mine[160] = b, mine[192] = c;                               \
  }

constexpr double pi = 3.141592653589793;
__constant__ real weights[2] = {0.1, real(1) / 3};
__device__ real tiny = 1e-35;

KERNEL(nothing, a)
KERNEL(times_tenth, a * 0.1)
KERNEL(times_half, a * 0.5)
KERNEL(times_named_constant, a *(pi / 180))
KERNEL(plus_one, a + 1)
KERNEL(square, pow(a, 2.0))

#ifndef OPERATORS_ONLY
KERNEL(globals, weights[threadIdx.x & 1] * tiny)
KERNEL(constant_arguments, a > 1e-30 ? fmax(b, 0.3) : pow(c, 1.4))
KERNEL(extreme_constants, a * 1e-35 + 1e300)
FOR_EACH_OPERATION(KERNEL)
#else
KERNEL(add, a + b)
KERNEL(subtract, a - b)
KERNEL(multiply, a *b)
KERNEL(add_float, a + b.y)
KERNEL(multiply_float, a *b.y)
#endif
