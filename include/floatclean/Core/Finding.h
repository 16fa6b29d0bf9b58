// What a check reports: plain data, with no syntax tree behind it.

#ifndef FLOATCLEAN_CORE_FINDING_H
#define FLOATCLEAN_CORE_FINDING_H

#include "floatclean/Core/Fix.h"

namespace floatclean {

/// What a check is about. Logic asks for this, and never reads a check's name.
enum class CheckFamily {
  /// FP64 that float code did not mean to have.
  Fp64,
  /// Digits that double code loses.
  Precision,
  Memory,
  Integer,
};

enum class Severity { Note, Warning };

/// Whether nvcc spends FP64 instructions on a region under the job's flags.
enum class Fp64Cost { Folded, Emitted };

struct RelatedPlace {
  Place Where;
  std::string Message;
  /// Whether it is more of the finding's FP64, and not only where that comes
  /// from.
  bool IsFp64 = false;

  auto operator<=>(const RelatedPlace &) const = default;
};

/// What `report` needs to price a finding that is not about FP64.
struct Slowdown {
  /// The L1 cache serves one line of this size in a turn.
  static constexpr unsigned CacheLineBytes = 128;

  enum Cause { Uncoalesced, NarrowAccesses, WideDivision };
  Cause Kind = Uncoalesced;
  unsigned ElementBytes = 0;
  /// From one lane's address to the next.
  unsigned LaneBytes = 0;
  /// Bytes that memory moves for each byte that the threads use.
  unsigned MovedPerByte = 1;
  /// How many of the global loads, and of the stores, on its lines it is about.
  unsigned PercentOfLoads = 0, PercentOfStores = 0;
  /// Whether a loop divides by the same number each time.
  bool RepeatsDivisor = false;

  auto operator<=>(const Slowdown &) const = default;
};

struct Finding {
  std::string Check;
  CheckFamily Family = CheckFamily::Fp64;
  Severity Level = Severity::Warning;
  std::string Message;
  Place Where;
  /// The qualified name of the enclosing function, without template arguments.
  std::string Function;
  /// Set by the fp64-* checks alone.
  std::optional<Fp64Cost> Fp64;
  /// Set by the memory-* checks of global memory: the bytes that one access
  /// could move.
  unsigned WideBytes = 0;
  std::optional<Slowdown> Slows;
  std::vector<RelatedPlace> Related;
  std::optional<Fix> SuggestedFix;
  /// Why there is no fix. A warning without one must say; follows "no fix: ".
  std::string NoFix;
  /// Other ways to write the fix. Another reading of the same text may need one
  /// of them in place of `SuggestedFix`.
  std::vector<Fix> OtherFixes;
  /// The constants and calls whose type the fix changes.
  std::vector<Site> Sites;
  /// Set when the finding comes from a template that its unit never
  /// instantiates: where that template is. Any instantiation supersedes it.
  std::optional<Place> UninstantiatedTemplate;

  /// `SuggestedFix`, then the others.
  std::vector<Fix> fixes() const;
  /// Unless there is none, suggests the best of `Fixes` and keeps the others.
  void offer(std::vector<Fix> Fixes);
  /// Takes every fix away, if there is one.
  void withdrawFix(const std::string &Reason);
  /// `Reason` stands if no other fix is left.
  void dropCxxFixes(const std::string &Reason);

  auto operator<=>(const Finding &) const = default;
};

} // namespace floatclean

#endif
