// What `tune` has measured and decided, as plain data for the printers.

#ifndef FLOATCLEAN_TUNE_RESULTS_H
#define FLOATCLEAN_TUNE_RESULTS_H

#include "floatclean/Migrate/Migration.h"
#include "floatclean/Migrate/PrecisionHeader.h"
#include <limits>

namespace floatclean::tune {

using typeflow::NumberFormat;

inline constexpr double Infinity = std::numeric_limits<double>::infinity();

/// A number, or an array, that differs from the original's.
struct Difference {
  /// As in "'energy #' on stdout".
  std::string Result;
  double Error = 0;
};

/// How one version of the program compares with the original.
struct Verdict {
  /// The later ones say less about its numbers.
  enum class Fault {
    None,
    FailsCheck,
    OtherOutput,
    OtherStatus,
    Hangs,
    DoesNotBuild
  };

  Fault Why = Fault::None;
  /// The particulars of the fault.
  std::string Detail;
  /// In the order of the run, each result that is worse than all before it.
  std::vector<Difference> Differences;

  /// Infinite for NaN, and if the run gave no results.
  double error() const;
  bool passes(double Tolerance) const {
    return Why == Fault::None && error() <= Tolerance;
  }
  /// The first result beyond `Limit`; null if there is none.
  const Difference *firstBeyond(double Limit) const;
  /// As in "gives 3e-4" or "hangs". It quotes nothing from the program.
  std::string summary(double Tolerance) const;
  /// Takes in the verdict on a later input.
  void add(const Verdict &Later);
};

/// The whole program in one format.
struct Rung {
  NumberFormat Format = NumberFormat::Double;
  Verdict Outcome;
  bool Passes = false;
  /// The error from which a result counts as wrong.
  double Limit = 0;
  /// For all inputs together; unset if it did not run to its end.
  std::optional<double> Seconds;
  /// How many of the groups have the format.
  size_t Changed = 0;
  /// Only a search has a model.
  double PredictedGain = 1;
};

/// A mix that the search tested.
struct Attempt {
  std::string Label;
  double Error = 0;
  double PredictedGain = 1;
  bool Passes = false;
  bool IsAnswer = false;
};

struct Declared {
  std::string Name;
  std::string File;
  /// In the text before the changes.
  unsigned Line = 0;
};

/// Declarations that have one format for one reason.
struct Cluster {
  NumberFormat Format = NumberFormat::Double;
  std::string Reason;
  /// Whether the reason is that a narrower format was tried, and failed.
  bool IsMeasured = false;
  /// The first declaration of each group, the most important group first.
  std::vector<Declared> Places;
  /// All the names in those groups.
  std::vector<std::string> Names;
};

enum class Conclusion {
  LadderOnly,
  AllFloat,
  Mixed,
  NoMixPays,
  /// The project was tuned already, and its mix was only tested.
  Retested
};

/// How an earlier mix fares on one input.
struct Retest {
  std::string Run;
  Verdict Outcome;
  bool Passes = false;
};

struct TuneResult {
  Conclusion Found = Conclusion::LadderOnly;
  /// The units, and the tuned text.
  MigrationResult Source;
  std::optional<double> Tolerance;
  /// The largest difference between runs of the original.
  double Noise = 0;
  double OriginalSeconds = 0;
  std::vector<Rung> Ladder;
  std::vector<Attempt> Attempts;
  std::vector<Cluster> Clusters;
  std::vector<Retest> Retests;
  /// How many versions of the program were built and tested.
  unsigned Runs = 0;

  /// Of the answer, on all inputs.
  double Error = 0;
  std::optional<double> Seconds;
  double PredictedGain = 1;
  /// What the prediction is for, as in "sm_86".
  std::string PredictedFor;
  /// The command that played no part in the search; empty if there is none.
  std::string HeldOut;
  /// The macro that makes the tuned source double again.
  std::string RestoringMacro;
  /// How the output differed in a version whose numbers were good enough.
  std::string ChangedWords;
  /// Why no mix pays.
  std::string Explanation;
  std::vector<std::string> Warnings;
};

/// "float", "double-single" or "double".
llvm::StringRef nameOf(NumberFormat Format);

/// Two digits, as in "3.1e-4".
std::string errorText(double Error);

/// "a, b, c and 4 more".
std::string someOf(llvm::ArrayRef<std::string> Names, size_t Most = 3);

} // namespace floatclean::tune

#endif
