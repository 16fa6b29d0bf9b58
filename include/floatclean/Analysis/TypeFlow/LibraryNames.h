// What is known about the names of the C, C++ and CUDA libraries.

#ifndef FLOATCLEAN_ANALYSIS_TYPEFLOW_LIBRARYNAMES_H
#define FLOATCLEAN_ANALYSIS_TYPEFLOW_LIBRARYNAMES_H

#include "floatclean/Analysis/TypeFlow/Facts.h"

namespace floatclean::typeflow {

/// One thing under its names for each precision. `@` stands for the name of the
/// new type.
struct NameFamily {
  enum class Kind { Type, Function, Math, Tag, Limit, Bits };
  Kind What = Kind::Function;
  /// What is written in their place.
  std::string Neutral;
  std::string Float;
  std::string Double;
  /// Empty if it has none.
  std::string DoubleSingle;
  /// In C++ the name for double serves every precision.
  bool Overloaded = false;

  const std::string &nameFor(Precision Width) const {
    return Width == Precision::Float ? Float : Double;
  }
};

/// The family in which `Name` is the one for `Width`. A math function is found
/// by either name, since C++ overloads them.
std::optional<NameFamily> findFamily(llvm::StringRef Name, Precision Width);

/// The families that are written only where the code around a name allows it:
/// in a compare-and-swap loop, and for the operation of an MPI reduction.
std::optional<NameFamily> findContextFamily(llvm::StringRef Name,
                                            Precision Width);

/// The definition of a helper macro that a family names, such as `@_ADD`.
llvm::StringRef helperDefinition(llvm::StringRef Name);

/// What the review says after the name of a function that changes; empty if
/// only its rounding differs.
llvm::StringRef remarkOn(llvm::StringRef Function);

/// A library that is built once for each precision. Each build has its own
/// settings and allocator, so all calls of it change together.
struct SplitLibrary {
  llvm::StringRef Functions;
  llvm::StringRef LinkAdvice;
};

/// Null unless `Function` belongs to such a library.
const SplitLibrary *findSplitLibrary(llvm::StringRef Function);

/// Whether it is the file name of a header that builds often find through `-I`,
/// so that it is a library's without being a system header.
bool isLibraryHeader(llvm::StringRef FileName);

/// The index of the parameter of `Function` that gives the bytes of one
/// element, if its type is not `size_t`.
std::optional<unsigned> elementSizeParameter(llvm::StringRef Function);

enum class LibraryRole {
  None,
  /// Allocates, copies or hands on memory without reading it as numbers.
  Memory,
  BinaryFile,
  /// Converts between the type of a file and that which a tag gives the memory.
  ConvertsFile,
  /// A tag that is the type of a file, except in a call of the above.
  FileTag,
  /// A constant that has its value because of the digits or range of its type.
  FormatConstant,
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
  TakesDoubleSingle,
  /// The two ends of a message, which must agree on its type.
  Send,
  Receive,
  /// Any other function of MPI that takes a datatype.
  MpiData,
  /// A tag for a type that no migration changes.
  IntegerTag,
  /// A template that holds an array.
  Container
};

LibraryRole roleOf(llvm::StringRef Name);

} // namespace floatclean::typeflow

#endif
