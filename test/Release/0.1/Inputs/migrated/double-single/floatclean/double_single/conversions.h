// Conversions between double_single and the arithmetic types.

#ifndef FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_CONVERSIONS_H
#define FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_CONVERSIONS_H

#include "arithmetic.h"

namespace floatclean {
namespace detail {

template <class Type>
using if_integer = std::enable_if_t<std::is_integral<Type>::value, int>;

constexpr float two_to_24 = 16777216.0f;
constexpr float largest_head = 3.40282347e38f;
constexpr float largest_tail = largest_head / (2 * two_to_24);

/// Whether converting to float is known to be exact. For a constant the
/// compiler answers this, so choosing an algorithm by it costs nothing.
FLOATCLEAN_DS_CONSTEXPR bool fits_float(float) { return true; }

template <class Type, if_integer<Type> = 0>
FLOATCLEAN_DS_CONSTEXPR bool fits_float(Type n) {
  using unsigned_type = std::make_unsigned_t<Type>;
  const unsigned_type limit = 1 << 24;
  const unsigned_type offset = std::is_signed<Type>::value ? limit : 0;
  return static_cast<unsigned_type>(n) + offset <= limit + offset;
}

FLOATCLEAN_DS_CONSTEXPR bool in_range(double value) {
  constexpr double largest =
      static_cast<double>(largest_head) + static_cast<double>(largest_tail);
  return (value < 0 ? -value : value) <= largest;
}

FLOATCLEAN_DS_CONSTEXPR bool fits_float(double value) {
  return in_range(value) && static_cast<double>(ieee::narrow(value)) == value;
}

/// The type in which a Type enters the functions of this file.
template <class Type>
using promoted = std::conditional_t<std::is_same<Type, long double>::value,
                                    double, decltype(+Type())>;

FLOATCLEAN_DS_CONSTEXPR double_single split(float value) {
  return to_pair(value);
}

/// The FP64 steps are plain C++, so that the compiler folds them for a
/// constant.
FLOATCLEAN_DS_CONSTEXPR double_single split(double value) {
  if (!in_range(value))
    return to_pair(value > 0   ? ieee::infinity
                   : value < 0 ? -ieee::infinity
                               : ieee::quiet_nan);
  const float head = ieee::narrow(value);
  // Scaled up, because this conversion flushes subnormals under fast math.
  const float excess = ieee::narrow((static_cast<double>(head) - value) *
                                    static_cast<double>(two_to_24));
  if (excess == 0)
    return to_pair(head);
  return ordered_difference(head, ieee::mul(excess, 1 / two_to_24));
}

/// Exact up to 2^48.
template <class Type, if_integer<Type> = 0>
FLOATCLEAN_DS_CONSTEXPR double_single split(Type n) {
  if (fits_float(n))
    return to_pair(static_cast<float>(n));
  const Type low = n & 0xffff;
  if (sizeof(Type) <= 4)
    return ordered_sum(static_cast<float>(n - low), static_cast<float>(low));
  const Type middle = n & static_cast<Type>(0xffffff0000);
  return add(ordered_sum(static_cast<float>(n - middle - low),
                         static_cast<float>(middle)),
             static_cast<float>(low));
}

/// floor(a) for a >= 0, or the largest Unsigned if that is less. NaN gives 0.
template <class Unsigned>
FLOATCLEAN_DS_CONSTEXPR Unsigned floor_to_unsigned(double_single a) {
  constexpr Unsigned top_bit = Unsigned(1) << (8 * sizeof(Unsigned) - 1);
  constexpr float modulus = 2 * static_cast<float>(top_bit);
  if (!(a.y < modulus || (a.y == modulus && a.x < 0)))
    return a.y > 0 ? ~Unsigned(0) : 0;
  const Unsigned head = a.y < modulus ? static_cast<Unsigned>(a.y) : 0;
  if (a.y < two_to_24 && static_cast<float>(head) != a.y)
    return head;
  const auto tail = static_cast<std::make_signed_t<Unsigned>>(a.x);
  return head + static_cast<Unsigned>(tail) -
         (ieee::lt(a.x, static_cast<float>(tail)) ? 1 : 0);
}

template <class Type> struct type_tag {};

/// Rounds toward zero and saturates, as the GPU does for double.
template <class Type, if_integer<Type> = 0>
FLOATCLEAN_DS_CONSTEXPR Type convert(double_single a, type_tag<Type>) {
  using wide = decltype(+Type());
  using unsigned_type = std::make_unsigned_t<wide>;
  const bool negative = a.y < 0;
  const auto magnitude =
      floor_to_unsigned<unsigned_type>(negative ? negate(a) : a);
  if (!std::is_signed<wide>::value)
    return static_cast<Type>(negative ? 0 : magnitude);
  const unsigned_type limit = ~unsigned_type(0) / 2 + (negative ? 1 : 0);
  const unsigned_type clamped = magnitude < limit ? magnitude : limit;
  return static_cast<Type>(negative ? 0 - clamped : clamped);
}

FLOATCLEAN_DS_CONSTEXPR bool convert(double_single a, type_tag<bool>) {
  return !ieee::eq(a.y, 0.0f);
}

FLOATCLEAN_DS_CONSTEXPR float convert(double_single a, type_tag<float>) {
  return a.y;
}

template <class Type,
          std::enable_if_t<std::is_floating_point<Type>::value, int> = 0>
FLOATCLEAN_DS_CONSTEXPR Type convert(double_single a, type_tag<Type>) {
  // Subtracting 0 - tail keeps the sign of a zero.
  return static_cast<Type>(ieee::widen(a.y)) -
         static_cast<Type>(ieee::widen(ieee::sub(0.0f, a.x)));
}

} // namespace detail

template <class Type, detail::if_number<Type>>
FLOATCLEAN_DS_CONSTEXPR double_single::double_single(Type value)
    : double_single(detail::split(static_cast<detail::promoted<Type>>(value))) {
}

template <class Type, std::enable_if_t<std::is_arithmetic<Type>::value, int>>
FLOATCLEAN_DS_CONSTEXPR double_single::operator Type() const {
  return detail::convert(*this, detail::type_tag<Type>());
}

} // namespace floatclean

#endif
