// Parses jobs and analyses each tree, in worker processes and through the
// cache.
//
// A worker shares no memory with its parent, so an analysis is known by name
// and gets its options as bytes:
//
//   const TaskKind CountLoops("count-loops",
//       [](const Job &, ParsedUnit &Unit, StringRef Arguments) {
//         return serialize(countLoops(Unit.AST));
//       });
//   for (const JobResult &Result : runJobs(Jobs, CountLoops.task(), Files,
//   Run))
//     Total += Result.facts<unsigned>();

#ifndef FLOATCLEAN_ENGINE_TASK_H
#define FLOATCLEAN_ENGINE_TASK_H

#include "floatclean/Frontend/Parse.h"
#include "floatclean/Support/RunOptions.h"
#include "floatclean/Support/Serialize.h"

namespace floatclean {

/// What to learn from each syntax tree. The default only parses. All of it is a
/// part of the cache's key.
struct Task {
  /// The name of a `TaskKind`.
  std::string Kind;
  std::string Arguments;
  /// As in `ParseOptions`.
  bool RecordPreprocessing = false;
  /// `NAME=VALUE` macros that override the jobs' own.
  std::vector<std::string> Settings;
  /// Whether the host side of a unit with `-fopenmp` has its directives
  /// checked. Otherwise only OpenMP's macro is defined.
  bool ChecksOpenMp = false;
};

/// An analysis that workers can run. Define each one as a global constant.
class TaskKind {
public:
  /// Returns serialised facts, which may depend on nothing but its parameters.
  using Function = std::string (*)(const Job &, ParsedUnit &,
                                   llvm::StringRef Arguments);

  TaskKind(llvm::StringLiteral Name, Function Analyse);

  Task task(std::string Arguments = "") const {
    return {Name.str(), std::move(Arguments)};
  }

private:
  llvm::StringLiteral Name;
};

struct JobResult {
  Job Input;
  /// A crash, a timeout or a cancellation is a failed parse with that cause.
  ParseReport Parse;
  /// Empty if the parse failed.
  std::string Facts;

  /// What the task serialised; an empty `T` if the parse failed.
  template <class T> T facts() const {
    std::optional<T> Value = deserialize<T>(Facts);
    assert((Value || Facts.empty()) && "the task made another type");
    return Value ? std::move(*Value) : T();
  }
  const std::string &file() const { return Input.Source.File; }
  bool reads(llvm::StringRef File) const;
};

/// Returns one result for each job, in the same order. Several threads may call
/// this at once.
///
/// `EarlierParses` is empty, or has an entry for each job. It changes no
/// result, but spares each worker the parts of a large overlay that it will not
/// read.
std::vector<JobResult>
runJobs(llvm::ArrayRef<Job> Jobs, const Task &TheTask, const Workspace &Files,
        const RunOptions &Run,
        llvm::ArrayRef<const ParseReport *> EarlierParses = {});

/// A program that calls `runJobs` must call this first in `main`. In a worker
/// it does not return.
void serveJobIfWorker(llvm::ArrayRef<const char *> Arguments);

} // namespace floatclean

#endif
