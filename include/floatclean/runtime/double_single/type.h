// The class itself. conversions.h defines its conversions.

#ifndef FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_TYPE_H
#define FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_TYPE_H

#include "ieee.h"

#include <type_traits>
#include <utility>

namespace floatclean {

struct double_single;

namespace detail {

/// Whether a Type converts to double by the rules of the language alone, or is
/// an empty class that stands for an integer, as `threadIdx.x` is in HIP 5.
template <class Type>
struct is_number
    : std::integral_constant<bool,
                             std::is_arithmetic<Type>::value ||
                                 ((std::is_enum<Type>::value ||
                                   std::is_empty<Type>::value) &&
                                  std::is_convertible<Type, int>::value)> {};

template <class Type>
using if_number = std::enable_if_t<is_number<Type>::value, int>;

/// `__half`, `__nv_bfloat16` and their kin, which a float holds exactly.
template <class Type>
using if_narrow_float = std::enable_if_t<
    std::is_class<Type>::value && !std::is_empty<Type>::value &&
        (sizeof(Type) < sizeof(float)),
    decltype(static_cast<float>(std::declval<const Type &>()), 0)>;

template <class Type>
using if_double_single =
    std::enable_if_t<std::is_same<Type, double_single>::value, int>;

} // namespace detail

/// A real number held as the unevaluated sum of two floats, laid out as float2.
///
/// The head is that sum rounded to float, so |tail| <= ulp(head) / 2 and equal
/// numbers have equal parts. The tail of an infinity or a NaN is zero.
struct alignas(8) double_single {
  float x; ///< The tail.
  float y; ///< The head.

  double_single() = default;

  template <class Type, detail::if_number<Type> = 0>
  FLOATCLEAN_DS_CONSTEXPR double_single(Type value);

  template <class Type, detail::if_narrow_float<Type> = 0>
  FLOATCLEAN_DS_FUNCTION double_single(const Type &value)
      : x(0), y(static_cast<float>(value)) {}

  /// Explicit, so that no expression slips back into FP64 or float unseen.
  template <class Type,
            std::enable_if_t<std::is_arithmetic<Type>::value, int> = 0>
  FLOATCLEAN_DS_CONSTEXPR explicit operator Type() const;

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

  template <class Type, detail::if_double_single<Type> = 0>
  FLOATCLEAN_DS_FUNCTION double_single(const volatile Type &other)
      : x(other.x), y(other.y) {}

  template <class Type, detail::if_double_single<Type> = 0>
  FLOATCLEAN_DS_FUNCTION double_single &operator=(const volatile Type &other) {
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

  template <class Type,
            std::enable_if_t<std::is_arithmetic<Type>::value, int> = 0>
  FLOATCLEAN_DS_FUNCTION explicit operator Type() const volatile {
    return static_cast<Type>(from_parts(y, x));
  }

private:
  struct parts {};
  FLOATCLEAN_DS_CONSTEXPR double_single(float head, float tail, parts)
      : x(tail), y(head) {}
};

} // namespace floatclean

#endif
