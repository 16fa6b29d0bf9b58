// The first two stages of a precision migration. `extractionTask` reads the
// facts of each job, through the cache. `linkProgram` merges them: declarations
// of one thing, and text that several jobs read, get one slot.
//
//   a.cu: void cool(double *t);           slot 1 \  one slot in
//   b.cu: void cool(double *t) { ... }    slot 1 /  the program
//
// It adds what only the whole program shows, such as which functions are
// defined nowhere. The later stages only read the result.

#ifndef FLOATCLEAN_MIGRATE_LINKEDPROGRAM_H
#define FLOATCLEAN_MIGRATE_LINKEDPROGRAM_H

#include "floatclean/Core/EditBuilder.h"
#include "floatclean/Migrate/Migration.h"
#include "floatclean/Migrate/PrecisionHeader.h"
#include "floatclean/Support/RawTokens.h"

namespace floatclean::typeflow {

/// The task for `surveyProgram`. If there is an `Earlier` header, its type is
/// read as the precision `ReadAs`; if not, the task is always the same. The
/// types of `OtherHeaders`, which other migrations wrote, are left alone.
Task extractionTask(const std::optional<PrecisionHeader> &Earlier = {},
                    Precision ReadAs = Precision::Double,
                    llvm::ArrayRef<std::string> OtherHeaders = {},
                    const Workspace &Files = Workspace());

/// The precision that more places in device code use; double on a tie.
Precision mostUsedPrecision(const Survey &Surveyed);

struct LinkOptions {
  /// The precision that is migrated. The other is left alone.
  Precision Source = Precision::Double;
  /// Whether double-single may be assigned. A class needs more ties and pins
  /// than a built-in type, so this can make groups larger.
  bool WithDoubleSingle = false;
  CallRule Calls = CallRule::Follow;
  /// As given to `extractionTask`.
  std::optional<PrecisionHeader> Earlier;
  std::vector<std::string> OtherHeaders;
  /// Whether arrays that share only a size variable, or an allocator that takes
  /// bytes, may have different types. This can add arithmetic to their sizes.
  bool UntiesSizes = false;
};

struct ProgramFile {
  const SourceFile *Source = nullptr;
  std::vector<RawLine> Lines;
  /// A migration wrote it.
  bool IsGenerated = false;
  /// It may be edited.
  bool IsSelected = false;
  bool ReadAsC = false;
  bool ReadAsHip = false;
  /// What every job that read the file skipped; unset if none read it.
  std::optional<std::vector<Span>> Inactive;

  /// Whether no job compiled the text at `Offset`.
  bool isInactive(unsigned Offset) const;
};

/// How a slot is spelled, as far as the project's own precision switch goes. A
/// switch is an alias that another build makes the other precision: through
/// `#if`, or on the command line.
enum class SwitchUse {
  None,
  /// `real`.
  Plain,
  /// `FLOAT_KEPT(real)`: the switch decides, unless the named type is set to
  /// another precision; it is then as in the build that was migrated.
  Kept,
  /// `FLOAT_OR(real)`: the same, but it is then the named type.
  Changed
};

/// An index into `Facts::Files`, and a line of that file.
using FileLine = std::pair<unsigned, unsigned>;

/// In a linked program, `Scope::HasTwin` holds for all that lies in an overload
/// or specialisation whose twin for the other precision is in any unit.
struct LinkedProgram : Facts {
  LinkOptions Options;
  /// Owns the text that `Contents` points into.
  Workspace Texts;
  /// In the order of `Files`.
  std::vector<ProgramFile> Contents{1};
  /// For each slot, whether it is spelled with a name from the earlier header,
  /// directly or through aliases.
  std::vector<bool> IsSettled;
  /// For each slot.
  std::vector<SwitchUse> SwitchUses;
  /// The names of the switches.
  llvm::StringSet<> Switches;
  /// From each file to the files that it includes inside a function, an
  /// initialiser or a namespace.
  std::vector<Link> Fragments;
  /// The `-D` and `-U` flags of all jobs.
  std::vector<MacroFlag> MacroFlags;
  /// The names of those, and of the macros that the project defines.
  llvm::StringSet<> MacroNames;

  llvm::StringRef text(Span Where) const;
  FileRange rangeOf(Span Where) const {
    return {Files[Where.File], Where.Offset, Where.Length};
  }
  /// All of the file's text that comes before `Where`.
  llvm::StringRef textBefore(Span Where) const {
    return text({Where.File, 0, Where.Offset});
  }
  /// Whether `Where` is in the body of a `#define`.
  bool isInMacro(Span Where) const;
  unsigned lineOf(Span Where) const;
  FileLine fileLineOf(Span Where) const { return {Where.File, lineOf(Where)}; }
  ReviewItem reviewItem(Span Where, const llvm::Twine &Reason,
                        Span Cause = {}) const;
};

/// `Surveyed` must come from `extractionTask`, and be complete. The result does
/// not refer to it.
LinkedProgram linkProgram(const Survey &Surveyed, LinkOptions Options);

inline Span spanOf(unsigned File, const RawToken &Token) {
  return {File, Token.Offset, static_cast<unsigned>(Token.Text.size())};
}

} // namespace floatclean::typeflow

#endif
