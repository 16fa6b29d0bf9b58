// Seeded random operands, weighted toward the places where errors are largest.

#ifndef FLOATCLEAN_TEST_DOUBLE_SINGLE_SAMPLER_H
#define FLOATCLEAN_TEST_DOUBLE_SINGLE_SAMPLER_H

#include "operations.h"

#include <random>

class sampler {
public:
  explicit sampler(unsigned seed) : engine(seed) {}

  /// From `low` to `high`, both included.
  int integer(int low, int high) {
    return low +
           static_cast<int>(engine() % static_cast<unsigned>(high - low + 1));
  }

  bool one_in(int n) { return integer(1, n) == 1; }

  real either_sign(real value) { return one_in(2) ? value : -value; }

  /// Between 2^low and 2^high, often next to a power of two.
  real positive(int low, int high) {
    const double ulps = integer(0, 40) * 0x1p-23;
    const double mantissa = one_in(6)   ? 1 + ulps
                            : one_in(5) ? 2 - ulps
                                        : 1 + fraction();
    return with_tail(
        static_cast<float>(std::ldexp(mantissa, integer(low, high - 1))));
  }

  real any(int low, int high) { return either_sign(positive(low, high)); }

  /// Evenly spread over the interval, or, one time in four, close to zero.
  real between(double low, double high) {
    for (;;) {
      const real value =
          low <= 0 && one_in(4)
              ? any(-100, 0)
              : with_tail(static_cast<float>(low + (high - low) * fraction()));
      if (low <= value && value <= high)
        return value;
    }
  }

  /// Sharing from none to all of its bits with `center`.
  real near(real center) {
    return one_in(20) ? center : center + center * any(-55, -1);
  }

  /// At or next to a whole or half number below 2^bits.
  real near_half_integer(int bits) {
    const real tie = trunc(any(0, bits)) * 0.5f;
    return one_in(2) ? tie : tie + any(-60, 0);
  }

  /// At or next to a multiple of pi/2 up to `limit`, or anywhere up to it.
  real angle(double limit) {
    if (one_in(2))
      return between(-limit, limit);
    const real half_pi = 1.5707963267948966;
    const real multiple = half_pi * integer(1, static_cast<int>(limit / 1.58));
    return either_sign(one_in(2) ? multiple : multiple + any(-50, -1));
  }

private:
  double fraction() { return static_cast<double>(engine() >> 11) * 0x1p-53; }

  /// The tail is zero, nearly half an ulp, far smaller than that, or random.
  real with_tail(float head) {
    int exponent = 0;
    std::frexp(head, &exponent);
    const double size = one_in(10)  ? 0
                        : one_in(5) ? 1 - fraction() / 64
                        : one_in(8) ? std::ldexp(fraction(), -integer(1, 30))
                                    : fraction();
    const auto tail = static_cast<float>(std::ldexp(size, exponent - 25));
    return real(head) + (one_in(2) ? tail : -tail);
  }

  // The engine's output is fixed by the standard; the distributions' is not.
  std::mt19937_64 engine;
};

#endif
