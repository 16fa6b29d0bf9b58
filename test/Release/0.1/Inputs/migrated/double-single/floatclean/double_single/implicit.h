// An implicit way out of double_single, for a macro or a template that cannot
// name the type it assigns to.

#ifndef FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_IMPLICIT_H
#define FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_IMPLICIT_H

#include "conversions.h"

namespace floatclean {
namespace detail {

struct convertible : double_single {
  FLOATCLEAN_DS_CONSTEXPR explicit convertible(double_single value)
      : double_single(value) {}

  template <class Type,
            std::enable_if_t<std::is_arithmetic<Type>::value, int> = 0>
  FLOATCLEAN_DS_CONSTEXPR operator Type() const {
    return convert(*this, type_tag<Type>());
  }
};

} // namespace detail

/// `value`, which converts to any arithmetic type without a cast.
FLOATCLEAN_DS_CONSTEXPR detail::convertible implicitly(double_single value) {
  return detail::convertible(value);
}

template <class Type> FLOATCLEAN_DS_CONSTEXPR Type implicitly(Type value) {
  return value;
}

} // namespace floatclean

#endif
