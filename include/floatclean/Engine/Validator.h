// Tries out edited text on every job that reads it, before anything is written.
//
// The rule is that no parse may get worse, on the device side or on the host
// side. So a unit that parsed completely must do so still, and one that lacks a
// header can be edited as long as it gains no errors. A trial that crashes,
// times out or is cancelled counts as worse.
//
// A caller can ask for more than that through a `Judge`. It knows only the
// readers that it is given, so those must include the C and C++ units.

#ifndef FLOATCLEAN_ENGINE_VALIDATOR_H
#define FLOATCLEAN_ENGINE_VALIDATOR_H

#include "floatclean/Engine/Task.h"

namespace floatclean {

/// One parse of the edited text.
struct Trial {
  /// The index of the job that this repeats, or whose host side it is.
  size_t Reader = 0;
  JobResult Result;
  bool IsWorse = false;
  /// Set if it parses as well as before, but the judge objects.
  std::string Objection;

  /// As in "a.cu does not compile for the host: expected ';'".
  std::string describeFailure() const;
};

/// What is left of some groups of edits once those that do harm are dropped.
struct ValidEdits {
  /// Indices of the groups, ascending.
  std::vector<size_t> Kept;
  /// The other groups, each with `Trial::describeFailure`.
  std::vector<std::pair<size_t, std::string>> Dropped;
  /// The text with the kept edits, and its trials, none of which is worse.
  Workspace Files;
  std::vector<Trial> Trials;
};

/// Compares the facts of one parse before and after the edits. Returns what is
/// wrong, or nothing.
using Judge = std::string (*)(const JobResult &Before, const JobResult &After);

class Validator {
public:
  /// `Readers` is a survey, and must outlive this. What differs from `Before`
  /// counts as edited. `TheTask` runs on each trial.
  Validator(llvm::ArrayRef<JobResult> Readers, Workspace Before, Task TheTask,
            RunOptions Run, Judge Compare = nullptr);

  /// Parses each reader of a file that `After` changes.
  std::vector<Trial> validate(const Workspace &After);

  /// Gives the text with some of the groups, named by ascending indices.
  using Applier = llvm::function_ref<Workspace(llvm::ArrayRef<size_t>)>;

  /// Finds the harmful ones of `Groups` by bisection. Each group must make
  /// sense without the others.
  ValidEdits dropBreakingEdits(llvm::ArrayRef<std::vector<Edit>> Groups,
                               Applier Apply);

private:
  /// A parse that must not get worse.
  struct Probe {
    size_t Reader = 0;
    Side CompiledFor = Side::Device;
  };
  /// Orders parses from better to worse.
  using Health = std::pair<ParseStatus, unsigned>;

  bool readsEditedFile(const JobResult &Reader, const Workspace &After) const;
  std::vector<Probe> probesFor(const Workspace &After) const;
  std::vector<JobResult> parse(llvm::ArrayRef<Probe> Probes,
                               const Workspace &Files) const;
  std::vector<Trial> runTrials(llvm::ArrayRef<Probe> Probes,
                               const Workspace &After);
  Trial repeat(const Trial &Earlier, const Workspace &After);
  void dropCulpritsOnErrorLines(const Trial &Broken,
                                llvm::ArrayRef<std::vector<Edit>> Groups,
                                Applier Apply, ValidEdits &Result);
  void dropFirstCulprit(Trial Broken, llvm::ArrayRef<std::vector<Edit>> Groups,
                        Applier Apply, ValidEdits &Result);

  llvm::ArrayRef<JobResult> Readers;
  Workspace Before;
  Task TheTask;
  RunOptions Run;
  Judge Compare;
  /// What the task finds in the old text. Only a judge needs it.
  std::map<std::pair<size_t, Side>, JobResult> ResultsBefore;
  /// How the old text parses, by reader and side.
  std::map<std::pair<size_t, Side>, Health> HealthBefore;
};

} // namespace floatclean

#endif
