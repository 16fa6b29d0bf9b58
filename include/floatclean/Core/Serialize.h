// The form in which summaries travel between processes and rest in the cache.
// It is private to one build of the program: users get lib/Output's JSON.
// Strings survive byte for byte, whatever their encoding.

#ifndef FLOATCLEAN_CORE_SERIALIZE_H
#define FLOATCLEAN_CORE_SERIALIZE_H

#include "floatclean/Core/Summary.h"
#include "llvm/ADT/StringRef.h"
#include <tuple>
#include <type_traits>

namespace floatclean {

/// A struct becomes serialisable through a `fieldsOf` in its own namespace.
inline auto fieldsOf(Place &V) {
  return std::tie(V.File, V.Line, V.Column, V.EndLine, V.EndColumn);
}
inline auto fieldsOf(Edit &V) {
  return std::tie(V.File, V.Offset, V.Length, V.Text);
}
inline auto fieldsOf(Fix &V) {
  return std::tie(V.Edits, V.Hazard, V.FloatOnly);
}
inline auto fieldsOf(RelatedPlace &V) { return std::tie(V.Where, V.Message); }
inline auto fieldsOf(Finding &V) {
  return std::tie(V.Check, V.Level, V.Message, V.Where, V.Function, V.Fp64,
                  V.WideBytes, V.Related, V.Remedy, V.UninstantiatedTemplate);
}
inline auto fieldsOf(ParseProblem &V) {
  return std::tie(V.Where, V.Cause, V.Cure, V.Via);
}
inline auto fieldsOf(FileStamp &V) {
  return std::tie(V.File, V.Hash, V.IsSystem);
}
inline auto fieldsOf(FoundPath &V) { return std::tie(V.Path, V.RealPath); }
inline auto fieldsOf(ParseReport &V) {
  return std::tie(V.Status, V.Problems, V.FilesRead, V.FilesAbsent,
                  V.DependsOnArchitecture, V.PathsFound);
}
inline auto fieldsOf(SilentRegion &V) {
  return std::tie(V.Why, V.Where, V.Detail);
}
inline auto fieldsOf(CheckFacts &V) {
  return std::tie(V.Findings, V.SilentRegions, V.InstantiatedTemplates);
}
inline auto fieldsOf(Summary &V) { return std::tie(V.Parse, V.Facts); }

namespace detail {

template <class T>
concept Number = std::is_integral_v<T> || std::is_enum_v<T>;

class Writer {
public:
  std::string Bytes;

  void write(uint64_t Value);
  void write(const std::string &Text);
  template <Number T> void write(const T &Value) {
    write(static_cast<uint64_t>(Value));
  }
  template <class T> void write(const std::optional<T> &Value) {
    write(Value.has_value());
    if (Value)
      write(*Value);
  }
  template <class T> void write(const std::vector<T> &Values) {
    write(Values.size());
    for (const T &Value : Values)
      write(Value);
  }
  template <class T> void write(const T &Struct) {
    // One `fieldsOf` serves both directions; nothing is modified here.
    std::apply([&](const auto &...Fields) { (write(Fields), ...); },
               fieldsOf(const_cast<T &>(Struct)));
  }
};

class Reader {
public:
  llvm::StringRef Rest;

  bool read(uint64_t &Value);
  bool read(std::string &Text);
  template <Number T> bool read(T &Value) {
    uint64_t Wide = 0;
    bool Ok = read(Wide);
    Value = static_cast<T>(Wide);
    return Ok;
  }
  template <class T> bool read(std::optional<T> &Value) {
    bool Present = false;
    return read(Present) && (!Present || read(Value.emplace()));
  }
  template <class T> bool read(std::vector<T> &Values) {
    uint64_t Count = 0;
    if (!read(Count) || Count > Rest.size())
      return false;
    Values.resize(Count);
    for (T &Value : Values)
      if (!read(Value))
        return false;
    return true;
  }
  template <class T> bool read(T &Struct) {
    return std::apply([&](auto &...Fields) { return (read(Fields) && ...); },
                      fieldsOf(Struct));
  }
};

} // namespace detail

template <class T> std::string serialize(const T &Value) {
  detail::Writer Out;
  Out.write(Value);
  return std::move(Out.Bytes);
}

/// Returns nothing if `Bytes` is not exactly one serialised `T`.
template <class T> std::optional<T> deserialize(llvm::StringRef Bytes) {
  detail::Reader In{Bytes};
  T Value;
  if (!In.read(Value) || !In.Rest.empty())
    return std::nullopt;
  return Value;
}

} // namespace floatclean

#endif
