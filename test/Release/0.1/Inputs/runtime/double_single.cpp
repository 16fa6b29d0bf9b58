#include "floatclean/runtime/double_single.h"
#include "functions.h"
#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstring>
#include <sstream>
#include <vector>

using real = floatclean::double_single;
using limits = std::numeric_limits<real>;

static_assert(sizeof(real) == 8 && alignof(real) == 8, "");
static_assert(std::is_trivial<real>::value && std::is_standard_layout<real>::value, "");
static_assert(sizeof(floatclean::double_single2) == 16 && alignof(floatclean::double_single2) == 16, "");
static_assert(sizeof(floatclean::double_single3) == 24, "");
static_assert(sizeof(floatclean::double_single4) == 32 && alignof(floatclean::double_single4) == 16, "");
static_assert((real(1) + 2) * 4 / 3 - 1 == 3, "");
static_assert(limits::is_specialized && limits::digits == 48 && limits::digits10 == 14, "");
static_assert(limits::lowest() == -limits::max() && limits::max() < limits::infinity(), "");
static_assert(limits::denorm_min() < limits::min() && limits::min() < limits::epsilon(), "");

template <class Real> std::vector<double> results(Real a, Real b) {
  using namespace std;
#define RESULT(call) double(call),
  return {EACH_FUNCTION(RESULT)};
}

bool near(real got, double wanted) {
  return std::fabs(double(got) - wanted) <= 1e-13 * std::fabs(wanted);
}

int main() {
  const real a = 0.3, b = 1.7;
  const auto got = results(a, b), wanted = results(double(a), double(b));
  for (size_t i = 0; i < got.size(); ++i)
    assert(near(got[i], wanted[i]));

  int exponent;
  real whole, sine, cosine;
  assert(frexp(real(12), &exponent) == 0.75 && exponent == 4);
  assert(modf(real(2.5), &whole) == 0.5 && whole == 2);
  sincos(a, &sine, &cosine);
  assert(near(sine, std::sin(0.3)) && near(cosine, std::cos(0.3)) && near(rsqrt(real(4)), 0.5));
  assert(isnan(limits::quiet_NaN()));
#ifndef FLOATCLEAN_DOUBLE_SINGLE_UNGUARDED
  assert(isinf(b / real(0)) && sqrt(real(0)) == 0);
#endif

  // Files and device buffers hold the tail first.
  const real parts = real::from_parts(1.0f, 1e-9f);
  float stored[2];
  std::memcpy(stored, &parts, sizeof parts);
  assert(stored[0] == 1e-9f && stored[1] == 1.0f);
  assert(parts.x == parts.tail() && parts.y == parts.head() && parts.y == 1.0f);

  const int truncated = floatclean::implicitly(b);
  assert(truncated == 1 && (int)b == 1 && float(b) == 1.7f && bool(b));
  assert((long long)real((1LL << 48) - 1) == (1LL << 48) - 1);

  real x = 1;
  x += 5, x -= 2, x *= 3, x /= 4, ++x, x++, --x, x--;
  double sum = 1;
  sum += x;
  volatile real shared = x;
  shared = x, shared += 5, shared -= 2, shared *= 3, shared /= 2;
  assert(sum == 4 && real(shared) == 9 && double(shared) == 9);

  assert(floatclean::make_double_single2(1, 2).y == 2);
  assert(floatclean::make_double_single3(1, 2, 3).z == 3);
  assert(floatclean::make_double_single4(1, 2, 3, 4).w == 4);

  std::stringstream stream;
  stream << b;
  assert(stream.str() == "1.7" && stream >> x && x == b);
}
