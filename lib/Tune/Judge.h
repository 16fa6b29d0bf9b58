// Says whether a version of the program is still right, by comparing its runs
// with the original's. It asks the journal before it asks the bench.

#ifndef FLOATCLEAN_LIB_TUNE_JUDGE_H
#define FLOATCLEAN_LIB_TUNE_JUDGE_H

#include "Bench.h"
#include "Journal.h"
#include "Reference.h"
#include "Rendering.h"

namespace floatclean::tune {

class Judge {
public:
  Judge(const Subject &Code, Bench &Machine);

  /// Runs the original three times on each input. Fails if it does not work.
  llvm::Error measureOriginal(std::vector<std::string> &Warnings);

  /// Whether to test it would start with a build.
  bool needsBuild(const Workspace &Texts) const;
  /// Builds side by side what `observe` or `test` is about to need.
  void buildAhead(llvm::ArrayRef<Workspace> Versions);

  /// The runs on the first `Inputs` inputs, up to one that does not end well.
  /// `IsSlow` is for counters and double-single, which get more time.
  std::vector<Observation> observe(const Workspace &Texts, size_t Inputs,
                                   bool IsSlow);
  /// The run on one input.
  Observation observeInput(const Workspace &Texts, size_t Input);
  Verdict compare(llvm::ArrayRef<Observation> Runs) const;
  Verdict compare(const Observation &Run, size_t Input) const;

  /// Tests the first `Inputs` inputs, up to one whose error exceeds `Limit`.
  Verdict test(const Version &Candidate, size_t Inputs, double Limit);

  /// The same, but if the candidate does not build, it first gets those lines
  /// back in double.
  Verdict repairAndTest(Version &Candidate, size_t Inputs, double Limit);

  /// Tests all inputs anew, on `Texts` exactly as it is.
  Verdict prove(const Workspace &Texts);

  /// For all inputs together, the best of a few rounds in which the versions
  /// take turns. Unset for one that fails. `IsRough` repeats only short runs,
  /// and may answer from the journal.
  std::vector<std::optional<double>> time(llvm::ArrayRef<Workspace> Versions,
                                          bool IsRough = false);

  size_t inputs() const { return Code.Options.Test.Runs.size(); }
  /// How many versions were tested, in this run or in the one that it resumes.
  unsigned runs() const { return Tested.size(); }
  /// About how long it takes to build a version and run it on all inputs.
  double secondsForVersion() const;
  bool isStopped() const { return Machine.isStopped(); }
  /// The project as it is on the disk, in double.
  const Workspace &original() const { return Original; }
  /// For all inputs together, from the first runs.
  double originalSeconds() const;

  /// For each input.
  std::vector<Reference> References;

private:
  llvm::Error runOriginal();
  bool isJournalCurrent();
  llvm::Error describeFailure(const Observation &Failed, size_t Input) const;
  Workspace withProbes(const Workspace &Texts) const;
  RunRequest requestFor(size_t Input, bool IsSlow) const;
  Observation observeOnce(const Workspace &Probed, const RunRequest &Request,
                          unsigned Repeat = 0);
  /// Notes that the version will need no build if the run is resumed.
  void markTested(const Workspace &Probed, size_t Inputs);
  bool isInJournal(const Workspace &Probed) const;

  const Subject &Code;
  Bench &Machine;
  Journal Log;
  Workspace Original;
  bool RecordsCopies = true;
  /// Of the original, for each input.
  std::vector<double> Seconds;
  /// Each version, with the number of its inputs; 0 for a proof.
  std::set<std::pair<std::string, size_t>> Tested;

  /// Of the slowest candidate that has passed, against the original.
  double Slowdown = 1;
};

} // namespace floatclean::tune

#endif
