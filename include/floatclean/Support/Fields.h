// Lists the fields of a plain struct at compile time, so that code which
// handles every field cannot miss one that is added later.

#ifndef FLOATCLEAN_SUPPORT_FIELDS_H
#define FLOATCLEAN_SUPPORT_FIELDS_H

#include <cstddef>
#include <cstdlib>
#include <tuple>
#include <type_traits>

namespace floatclean {

namespace detail {

/// Stands for a field of any type, in code that never runs.
struct AnyValue {
  template <class T> operator T() const { std::abort(); }
};

/// The most values that `T{...}` accepts.
template <class T, class... Values> constexpr size_t countFields() {
  if constexpr (requires { T{Values()..., AnyValue()}; })
    return countFields<T, Values..., AnyValue>();
  else
    return sizeof...(Values);
}

} // namespace detail

/// References to all fields of `Value`. A struct that this cannot take apart,
/// such as one with private fields, does not compile.
template <class T> auto fieldsOf(T &Value) {
  static_assert(std::is_aggregate_v<T>, "only plain structs have known fields");
  constexpr size_t Count = detail::countFields<std::remove_const_t<T>>();
  static_assert(Count <= 24, "add a row below");
  if constexpr (Count == 0) {
    static_assert(std::is_empty_v<T>);
    return std::tuple();
  }
  // clang-format off
#define FLOATCLEAN_FIELDS(N, ...)                                              \
  if constexpr (Count == (N)) {                                                \
    auto &[__VA_ARGS__] = Value;                                               \
    return std::tie(__VA_ARGS__);                                              \
  }
  FLOATCLEAN_FIELDS(1, A)
  FLOATCLEAN_FIELDS(2, A,B)
  FLOATCLEAN_FIELDS(3, A,B,C)
  FLOATCLEAN_FIELDS(4, A,B,C,D)
  FLOATCLEAN_FIELDS(5, A,B,C,D,E)
  FLOATCLEAN_FIELDS(6, A,B,C,D,E,F)
  FLOATCLEAN_FIELDS(7, A,B,C,D,E,F,G)
  FLOATCLEAN_FIELDS(8, A,B,C,D,E,F,G,H)
  FLOATCLEAN_FIELDS(9, A,B,C,D,E,F,G,H,I)
  FLOATCLEAN_FIELDS(10, A,B,C,D,E,F,G,H,I,J)
  FLOATCLEAN_FIELDS(11, A,B,C,D,E,F,G,H,I,J,K)
  FLOATCLEAN_FIELDS(12, A,B,C,D,E,F,G,H,I,J,K,L)
  FLOATCLEAN_FIELDS(13, A,B,C,D,E,F,G,H,I,J,K,L,M)
  FLOATCLEAN_FIELDS(14, A,B,C,D,E,F,G,H,I,J,K,L,M,O)
  FLOATCLEAN_FIELDS(15, A,B,C,D,E,F,G,H,I,J,K,L,M,O,P)
  FLOATCLEAN_FIELDS(16, A,B,C,D,E,F,G,H,I,J,K,L,M,O,P,Q)
  FLOATCLEAN_FIELDS(17, A,B,C,D,E,F,G,H,I,J,K,L,M,O,P,Q,R)
  FLOATCLEAN_FIELDS(18, A,B,C,D,E,F,G,H,I,J,K,L,M,O,P,Q,R,S)
  FLOATCLEAN_FIELDS(19, A,B,C,D,E,F,G,H,I,J,K,L,M,O,P,Q,R,S,U)
  FLOATCLEAN_FIELDS(20, A,B,C,D,E,F,G,H,I,J,K,L,M,O,P,Q,R,S,U,V)
  FLOATCLEAN_FIELDS(21, A,B,C,D,E,F,G,H,I,J,K,L,M,O,P,Q,R,S,U,V,W)
  FLOATCLEAN_FIELDS(22, A,B,C,D,E,F,G,H,I,J,K,L,M,O,P,Q,R,S,U,V,W,X)
  FLOATCLEAN_FIELDS(23, A,B,C,D,E,F,G,H,I,J,K,L,M,O,P,Q,R,S,U,V,W,X,Y)
  FLOATCLEAN_FIELDS(24, A,B,C,D,E,F,G,H,I,J,K,L,M,O,P,Q,R,S,U,V,W,X,Y,Z)
#undef FLOATCLEAN_FIELDS
  // clang-format on
}

} // namespace floatclean

#endif
