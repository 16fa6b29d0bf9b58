// The form in which data travels between processes and rests in the cache. It
// is private to one build of the program: users get lib/Output's JSON.
//
// Numbers, enums, strings, optionals, pairs, standard containers and plain
// structs of those need no code of their own. Strings survive byte for byte.

#ifndef FLOATCLEAN_SUPPORT_SERIALIZE_H
#define FLOATCLEAN_SUPPORT_SERIALIZE_H

#include "floatclean/Support/Fields.h"
#include "llvm/ADT/StringRef.h"
#include <bit>
#include <optional>
#include <string>

namespace floatclean {

namespace detail {

template <class T>
concept Number = std::is_integral_v<T> || std::is_enum_v<T>;

template <class T>
concept Container = requires(T Values) { Values.clear(), Values.begin(); };

/// What a container holds, without the `const` on a map's keys.
template <class T> struct ElementOf {
  using Type = typename T::value_type;
};
template <class T>
  requires requires { typename T::mapped_type; }
struct ElementOf<T> {
  using Type = std::pair<typename T::key_type, typename T::mapped_type>;
};

class Writer {
public:
  std::string Bytes;

  void write(uint64_t Value);
  void write(double Value) { write(std::bit_cast<uint64_t>(Value)); }
  void write(const std::string &Text);
  template <class T> void write(const std::optional<T> &Value) {
    write(Value.has_value());
    if (Value)
      write(*Value);
  }
  template <class A, class B> void write(const std::pair<A, B> &Pair) {
    write(Pair.first);
    write(Pair.second);
  }
  template <class T> void write(const T &Value) {
    if constexpr (Number<T>) {
      write(static_cast<uint64_t>(Value));
    } else if constexpr (Container<T>) {
      write(Value.size());
      for (const auto &Element : Value)
        write(Element);
    } else {
      std::apply([&](const auto &...Fields) { (write(Fields), ...); },
                 fieldsOf(Value));
    }
  }
};

/// Each function returns false if the bytes are cut short or malformed.
class Reader {
public:
  llvm::StringRef Rest;

  bool read(uint64_t &Value);
  bool read(double &Value);
  bool read(std::string &Text);
  template <class T> bool read(std::optional<T> &Value) {
    bool Present = false;
    if (!read(Present))
      return false;
    Value.reset();
    return !Present || read(Value.emplace(T()));
  }
  template <class A, class B> bool read(std::pair<A, B> &Pair) {
    return read(Pair.first) && read(Pair.second);
  }
  template <class T> bool read(T &Value) {
    if constexpr (Number<T>) {
      uint64_t Wide = 0;
      bool Ok = read(Wide);
      Value = static_cast<T>(Wide);
      return Ok;
    } else if constexpr (Container<T>) {
      return readElements(Value);
    } else {
      return std::apply([&](auto &...Fields) { return (read(Fields) && ...); },
                        fieldsOf(Value));
    }
  }

private:
  template <class T> bool readElements(T &Values) {
    uint64_t Count = 0;
    if (!read(Count) || Count > Rest.size())
      return false;
    Values.clear();
    if constexpr (requires { Values.reserve(Count); })
      Values.reserve(Count);
    for (; Count > 0; --Count) {
      typename ElementOf<T>::Type Element{};
      if (!read(Element))
        return false;
      Values.insert(Values.end(), std::move(Element));
    }
    return true;
  }
};

} // namespace detail

/// Several values are written one after the other, as for a cache key.
template <class... T> std::string serialize(const T &...Values) {
  detail::Writer Out;
  (Out.write(Values), ...);
  return std::move(Out.Bytes);
}

/// Returns nothing if `Bytes` is not exactly one serialised `T`.
template <class T> std::optional<T> deserialize(llvm::StringRef Bytes) {
  detail::Reader In{Bytes};
  T Value{};
  if (!In.read(Value) || !In.Rest.empty())
    return std::nullopt;
  return Value;
}

} // namespace floatclean

#endif
