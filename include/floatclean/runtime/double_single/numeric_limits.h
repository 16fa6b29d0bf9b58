// std::numeric_limits for double_single, and CCCL's, which CUB and Thrust ask.

#ifndef FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_NUMERIC_LIMITS_H
#define FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_NUMERIC_LIMITS_H

#include "conversions.h"

#include <limits>

// CCCL 3 stops a build that is older than C++17.
#if defined(FLOATCLEAN_DS_CUDA) && !defined(__HIP__) && __cplusplus >= 201703L
#if __has_include(<cuda/std/limits>)
#include <cuda/std/limits>
#define FLOATCLEAN_DS_CCCL
#endif
#endif

namespace floatclean {
namespace detail {

/// `FloatLimits` supplies what the pair shares with float.
template <class FloatLimits> struct limits : FloatLimits {
  static constexpr int digits = 48;
  static constexpr int digits10 = 14;
  static constexpr int max_digits10 = 17;
  static constexpr int min_exponent = -101;
  static constexpr int min_exponent10 = -30;
  static constexpr bool is_iec559 = false;
  static constexpr bool has_signaling_NaN = false;
  static constexpr auto round_style =
      static_cast<decltype(FloatLimits::round_style)>(std::round_indeterminate);

  /// 2^-102, the least number that still has all its digits.
  static FLOATCLEAN_DS_CONSTEXPR double_single(min)() noexcept {
    return to_pair(1.97215226e-31f);
  }
  static FLOATCLEAN_DS_CONSTEXPR double_single(max)() noexcept {
    return double_single::from_parts(largest_head, largest_tail);
  }
  static FLOATCLEAN_DS_CONSTEXPR double_single lowest() noexcept {
    return double_single::from_parts(-largest_head, -largest_tail);
  }
  /// 2^-47.
  static FLOATCLEAN_DS_CONSTEXPR double_single epsilon() noexcept {
    return to_pair(2 / (two_to_24 * two_to_24));
  }
  /// The bound of division, the least accurate operator, in epsilons.
  static FLOATCLEAN_DS_CONSTEXPR double_single round_error() noexcept {
    return to_pair(6.0f);
  }
  static FLOATCLEAN_DS_CONSTEXPR double_single infinity() noexcept {
    return to_pair(ieee::infinity);
  }
  static FLOATCLEAN_DS_CONSTEXPR double_single quiet_NaN() noexcept {
    return to_pair(ieee::quiet_nan);
  }
  static FLOATCLEAN_DS_CONSTEXPR double_single signaling_NaN() noexcept {
    return quiet_NaN();
  }
  static FLOATCLEAN_DS_CONSTEXPR double_single denorm_min() noexcept {
    return to_pair(1.40129846e-45f);
  }
};

} // namespace detail
} // namespace floatclean

template <>
class std::numeric_limits<floatclean::double_single>
    : public floatclean::detail::limits<std::numeric_limits<float>> {};

#ifdef FLOATCLEAN_DS_CCCL
template <>
class cuda::std::numeric_limits<floatclean::double_single>
    : public floatclean::detail::limits<::cuda::std::numeric_limits<float>> {};
#endif

#endif
