// Stream input and output, by way of double, with all of its formatting.

#ifndef FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_STREAMS_H
#define FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_STREAMS_H

#include "conversions.h"

#include <iosfwd>

namespace floatclean {

template <class Char, class Traits>
std::basic_ostream<Char, Traits> &
operator<<(std::basic_ostream<Char, Traits> &stream, double_single a) {
  return stream << static_cast<double>(a);
}

template <class Char, class Traits>
std::basic_istream<Char, Traits> &
operator>>(std::basic_istream<Char, Traits> &stream, double_single &a) {
  // At the end of the input nothing is stored, and `a` must stay as it is.
  const typename std::basic_istream<Char, Traits>::sentry has_input(stream);
  if (has_input) {
    double value = 0;
    stream >> value;
    a = value;
  }
  return stream;
}

} // namespace floatclean

#endif
