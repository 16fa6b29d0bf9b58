// The class itself. conversions.h defines its conversions.

#ifndef FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_TYPE_H
#define FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_TYPE_H

#include "ieee.h"

#include <type_traits>

namespace floatclean {

struct double_single;

namespace detail {

/// Whether a T converts to double by the rules of the language alone.
template <class T>
struct is_number
    : std::integral_constant<bool, std::is_arithmetic<T>::value ||
                                       (std::is_enum<T>::value &&
                                        std::is_convertible<T, int>::value)> {};

template <class T> using if_number = std::enable_if_t<is_number<T>::value, int>;

template <class T>
using if_double_single =
    std::enable_if_t<std::is_same<T, double_single>::value, int>;

} // namespace detail

/// A real number held as the unevaluated sum of two floats, laid out as float2.
///
/// The head is that sum rounded to float, so |tail| <= ulp(head) / 2 and equal
/// numbers have equal parts. The tail of an infinity or a NaN is zero.
struct alignas(8) double_single {
  float x; ///< The tail.
  float y; ///< The head.

  double_single() = default;

  template <class T, detail::if_number<T> = 0>
  FLOATCLEAN_DS_CONSTEXPR double_single(T value);

  /// Explicit, so that no expression slips back into FP64 or float unseen.
  template <class T, std::enable_if_t<std::is_arithmetic<T>::value, int> = 0>
  FLOATCLEAN_DS_CONSTEXPR explicit operator T() const;

  /// `head` must equal `head + tail` in float. For any other pair, write
  /// `double_single(a) + b`.
  static FLOATCLEAN_DS_CONSTEXPR double_single from_parts(float head,
                                                          float tail) {
    return double_single(head, tail, parts());
  }

  FLOATCLEAN_DS_CONSTEXPR float head() const { return y; }
  FLOATCLEAN_DS_CONSTEXPR float tail() const { return x; }

  // Access to volatile objects. A template never counts as a copy operation,
  // so the class stays trivially copyable.

  template <class T, detail::if_double_single<T> = 0>
  FLOATCLEAN_DS_FUNCTION double_single(const volatile T &other)
      : x(other.x), y(other.y) {}

  template <class T, detail::if_double_single<T> = 0>
  FLOATCLEAN_DS_FUNCTION double_single &operator=(const volatile T &other) {
    x = other.x;
    y = other.y;
    return *this;
  }

  /// Returns the value: a reference would be read again, or draw a warning.
  template <class = void>
  FLOATCLEAN_DS_FUNCTION double_single operator=(double_single value) volatile {
    x = value.x;
    y = value.y;
    return value;
  }

  template <class T, std::enable_if_t<std::is_arithmetic<T>::value, int> = 0>
  FLOATCLEAN_DS_FUNCTION explicit operator T() const volatile {
    return static_cast<T>(from_parts(y, x));
  }

private:
  struct parts {};
  FLOATCLEAN_DS_CONSTEXPR double_single(float head, float tail, parts)
      : x(tail), y(head) {}
};

} // namespace floatclean

#endif
