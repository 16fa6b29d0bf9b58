// What is known about the names of the C, C++ and CUDA libraries.

#ifndef FLOATCLEAN_ANALYSIS_TYPEFLOW_LIBRARYNAMES_H
#define FLOATCLEAN_ANALYSIS_TYPEFLOW_LIBRARYNAMES_H

#include "floatclean/Analysis/TypeFlow/Facts.h"

namespace floatclean::typeflow {

/// One thing under its names for each precision. `@` stands for the name of the
/// new type.
struct NameFamily {
  enum class Kind { Type, Function, Math, Tag, Limit };
  Kind What = Kind::Function;
  /// What is written in their place.
  std::string Neutral;
  std::string Float;
  std::string Double;
  /// Empty if it has none.
  std::string DoubleSingle;
  /// In C++ the name for double serves every precision.
  bool Overloaded = false;

  bool drawsRandomNumbers() const { return Float.starts_with("curand"); }
  const std::string &nameFor(Precision Width) const {
    return Width == Precision::Float ? Float : Double;
  }
};

/// The family in which `Name` is the one for `Width`. A math function is found
/// by either name, since C++ overloads them.
std::optional<NameFamily> findFamily(llvm::StringRef Name, Precision Width);

/// The definition of a helper macro that a family names, such as `@_ADD`.
llvm::StringRef helperDefinition(llvm::StringRef Name);

enum class LibraryRole {
  None,
  /// Allocates, copies or hands on memory without reading it as numbers.
  Memory,
  BinaryFile,
  Texture,
  BitCast,
  Clock,
  /// A type that names the element type of a buffer, or a handle that has one.
  TagType,
  /// A template that compares types.
  TypeTest,
  /// A template that takes only built-in floating-point types.
  BuiltInOnly,
  /// An overloaded function that double_single provides too.
  TakesDoubleSingle
};

LibraryRole roleOf(llvm::StringRef Name);

} // namespace floatclean::typeflow

#endif
