// The generated header that defines the new type and the names that follow it.

#ifndef FLOATCLEAN_MIGRATE_PRECISION_PRECISIONHEADER_H
#define FLOATCLEAN_MIGRATE_PRECISION_PRECISIONHEADER_H

#include "floatclean/Analysis/TypeFlow/LibraryNames.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"
#include <map>
#include <set>

namespace floatclean::typeflow {

class PrecisionHeader {
public:
  explicit PrecisionHeader(std::string Name) : Name(std::move(Name)) {}

  /// The new type's name.
  std::string Name;
  /// Empty until the header has a place in the project.
  std::string Path;
  /// The precision that the project had.
  Precision Origin = Precision::Double;
  unsigned DefaultBits = 0;
  bool DoubleSingle = false;
  bool UsesMath = false;
  bool ConvertsFiles = false;
  /// The names that differ by precision, by their neutral spelling.
  std::map<std::string, NameFamily> Families;
  /// The project's macros that are undefined while the header is read.
  std::set<std::string> HiddenMacros;

  std::string fileName() const;
  /// `Pattern` with the type's name for `@`, in capitals before a `_`.
  std::string expand(llvm::StringRef Pattern) const;
  std::string setting(unsigned Bits) const;
  /// Makes the header define the family, and returns its neutral spelling.
  std::string use(const NameFamily &Family);
  /// Hides those of `Macros` that would break the header, as `#define pi 3.14`
  /// does.
  void hideMacros(const llvm::StringSet<> &Macros);
  /// All that the header defines.
  std::vector<std::string> definedNames() const;

  /// Takes over the content of the header that an earlier run wrote.
  llvm::Error read(llvm::StringRef Text);
  std::string render() const;
};

inline unsigned bitsOf(Precision Width) {
  return Width == Precision::Float ? 32 : 64;
}

} // namespace floatclean::typeflow

#endif
