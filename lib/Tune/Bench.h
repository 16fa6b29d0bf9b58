// Builds and runs versions of the project, each in a copy of its own. Builds go
// side by side. Runs take turns, and no build disturbs them.

#ifndef FLOATCLEAN_LIB_TUNE_BENCH_H
#define FLOATCLEAN_LIB_TUNE_BENCH_H

#include "ProjectCopy.h"
#include "Tables.h"
#include "floatclean/Support/Process.h"
#include "floatclean/Tune/RunTune.h"

namespace floatclean::tune {

/// What one run left behind.
struct Observation {
  /// Has a fault, but no differences.
  Verdict Ending;
  Tables Buffers;
  /// Stdout, then the files.
  Tables Outputs;
  /// The `--compare` files that it did not write.
  std::vector<std::string> MissingFiles;
  /// What probes/floatclean_counts.h wrote.
  std::string Counts;
  double Seconds = 0;

  bool ranToEnd() const { return Ending.Why < Verdict::Fault::OtherStatus; }
  Tables results() const;
};

struct RunRequest {
  /// An index into `TestCommands::Runs`.
  size_t Input = 0;
  /// 0 means no limit.
  unsigned TimeoutSeconds = 0;
  /// Records and checks nothing, so that the time is the program's own.
  bool OnlyTimes = false;
};

/// Equal for equal overlays.
std::string digestOfOverlay(const Workspace &Texts);

class Bench {
public:
  static llvm::Expected<Bench> create(const TuneOptions &Options,
                                      std::set<std::string> Sources);

  const TreeListing &tree() const { return Tree; }
  /// How many builds go side by side.
  unsigned width() const { return Width; }
  /// How long the last of them took.
  double buildSeconds() const { return BuildSeconds; }

  /// Builds those that are not at hand. There must be at most `MostAtOnce`.
  void build(llvm::ArrayRef<Workspace> Versions);
  static constexpr unsigned MostAtOnce = 8;

  bool holds(const Workspace &Texts) const;

  /// Builds it first if need be.
  Observation run(const Workspace &Texts, const RunRequest &Request);

  /// Whether `Stop`, a signal or `Failure` has ended the work. What the last
  /// call gave then means nothing.
  bool isStopped() const;

  std::stop_token Stop;
  /// For each build; 0 means no limit.
  unsigned BuildTimeoutSeconds = 0;
  /// Set if the machine failed us, as with a full disk.
  std::string Failure;

private:
  struct Copy {
    std::string Folder;
    /// Of the version that it holds.
    std::string Digest;
    /// Empty if that was built.
    std::string BuildErrors;
    /// What it held after the build.
    TreeListing Built;
    std::string Failure;
    uint64_t LastUse = 0;
  };

  Bench(const TuneOptions &Options, std::set<std::string> Sources,
        TreeListing Tree, Scratch Folder);

  Copy &copyFor(const std::string &Digest);
  void buildIn(Copy &Place, const Workspace &Texts) const;
  ProcessResult execute(llvm::StringRef Command, Copy &Place,
                        ProcessOptions Limits) const;
  /// A path of the project, or one relative to the current folder, in the copy.
  std::string pathIn(const Copy &Place, llvm::StringRef Path) const;
  void readResults(const Copy &Place, llvm::StringRef Stdout,
                   Observation &Seen) const;

  const TuneOptions &Options;
  std::set<std::string> Sources;
  TreeListing Tree;
  Scratch Folder;
  std::vector<llvm::Regex> Ignored;
  unsigned Width = 1;
  std::vector<Copy> Copies;
  uint64_t Uses = 0;
  double BuildSeconds = 0;
};

} // namespace floatclean::tune

#endif
