// The generated header that defines one named type, and the names that follow
// its precision. It is also all that a migration remembers: the next run reads
// it back.

#ifndef FLOATCLEAN_MIGRATE_PRECISIONHEADER_H
#define FLOATCLEAN_MIGRATE_PRECISIONHEADER_H

#include "floatclean/Analysis/TypeFlow/LibraryNames.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"
#include <map>
#include <set>

namespace floatclean::typeflow {

/// What a named type can be set to. The values are those of the header's
/// `NAME_PRECISION` macro, so the wider format is the greater.
enum class NumberFormat : unsigned {
  Float = 32,
  DoubleSingle = 48,
  Double = 64
};

inline NumberFormat formatOf(Precision Width) {
  return Width == Precision::Float ? NumberFormat::Float : NumberFormat::Double;
}

inline unsigned bitsOf(NumberFormat Format) {
  return static_cast<unsigned>(Format);
}

struct PrecisionHeader {
  /// The type's name.
  std::string Name;
  /// Empty until the header has a place in the project.
  std::string Path;
  /// The precision that the project had, and that its binary files keep.
  Precision Origin = Precision::Double;
  NumberFormat Default = NumberFormat::Double;
  /// Whether 48 is among its settings.
  bool WithDoubleSingle = false;
  bool UsesMath = false;
  bool ConvertsFiles = false;
  bool ConvertsStreams = false;
  /// Whether it has the length modifier of scanf on its own.
  bool HasScanLength = false;
  /// Whether it has the macros that go around the project's own switch.
  bool FollowsSwitch = false;
  /// Tells this project's objects from those of another with the same type
  /// name. Empty in format 1, which does not check that objects agree.
  std::string ProgramId;
  /// The options that later runs apply again, as in `--keep=sum`.
  std::vector<std::string> Choices;
  /// The names that differ by precision, by their neutral spelling.
  std::map<std::string, NameFamily> Families;
  /// The project's macros that are undefined while the header is read.
  std::set<std::string> HiddenMacros;

  /// Recovers the header from `Text`, which an earlier run wrote for the type
  /// `Name`. Its layout and comments may have been changed since.
  static llvm::Expected<PrecisionHeader>
  read(llvm::StringRef Name, llvm::StringRef Path, llvm::StringRef Text);
  std::string text() const;
  /// The words that its first comment must hold, and all after that comment.
  std::string marker() const;
  std::string definitions() const;
  /// Whether a migration wrote `Text` as the header of some type.
  static bool isGenerated(llvm::StringRef Text);
  /// The macros of a generated header that can select double-single, such as
  /// `FLOAT_MID_PRECISION`. They point into `Text`.
  static std::vector<llvm::StringRef>
  doubleSingleSwitches(llvm::StringRef Text);

  /// `float_precision.h` for `FLOAT`.
  static std::string fileNameFor(llvm::StringRef Name);
  /// `Pattern` with the type's name for `@`, in capitals before a `_`.
  std::string expand(llvm::StringRef Pattern) const;
  /// As in `FLOAT_PRECISION=32`.
  std::string setting(NumberFormat Format) const;
  /// Each setting that the header accepts.
  std::vector<std::string> settings() const;
  /// The type and all macros.
  std::vector<std::string> definedNames() const;

  /// What stood in place of one of the macros for files and formats.
  std::string originalSpellingOf(llvm::StringRef Macro) const;

  /// Makes the header define the family, and returns its neutral spelling.
  std::string define(const NameFamily &Family);
  /// Hides those of `Macros` that would break the header, as `#define pi 3.14`
  /// does.
  void hideMacros(const llvm::StringSet<> &Macros);
};

} // namespace floatclean::typeflow

#endif
