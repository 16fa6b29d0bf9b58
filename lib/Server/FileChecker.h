// Checks one open file again and again, as `floatclean check FILE` would if all
// buffers were saved.

#ifndef FLOATCLEAN_LIB_SERVER_FILECHECKER_H
#define FLOATCLEAN_LIB_SERVER_FILECHECKER_H

#include "floatclean/Server/Server.h"

namespace floatclean::server {

/// The text of each open file, by its real path.
using Buffers = std::map<std::string, std::string>;

/// What one check found. It never changes, so threads can share it.
struct Analysis {
  std::string File;
  Workspace Sources;
  /// Why nothing was checked, such as settings that do not parse.
  std::string Failure;
  Project Input;
  FindingFilter Filter;
  std::vector<JobResult> Jobs;
  /// Its findings are those in `File` alone.
  CheckResult Result;
  /// False while other readers of a header are still to come.
  bool IsFinal = true;

  bool reads(llvm::StringRef Other) const;
};

/// A hash of what in a text decides its flags and its precompiled headers.
uint64_t outlineOf(llvm::StringRef Text);

class FileChecker {
public:
  FileChecker(std::string File, const ServerOptions &Options)
      : File(std::move(File)), Options(Options) {}

  struct Stops {
    std::stop_token OnEdit;
    /// Precompiling can take longer than the pause between two keys, so it goes
    /// on as long as the includes stay the same.
    std::stop_token OnNewOutline;
  };
  using Publisher = llvm::function_ref<void(Analysis)>;

  /// Unless it is stopped, the last call of `Publish` is with a final analysis.
  void check(const Buffers &Open, const Stops &Stop, Publisher Publish);

  /// Makes the next check find the file's units and flags anew.
  void forgetProject() { Loaded.reset(); }
  /// Whether a file on which the last check rests has changed on the disk.
  bool isOutOfDate(const Buffers &Open) const;

private:
  struct LoadedProject {
    uint64_t Outline = 0;
    Project Input;
    FindingFilter Filter;
    bool IsPrecompiled = false;
  };

  uint64_t buildFilesStamp() const;
  llvm::Error load(const Buffers &Open);
  void noteDependencies(const Analysis &Done);

  const std::string File;
  const ServerOptions &Options;
  std::optional<LoadedProject> Loaded;
  uint64_t BuildFiles = 0;
  std::map<std::string, FileStamp> UserFiles;
  /// Where a parse with errors looked for headers.
  std::set<std::string> MissedFiles;
};

} // namespace floatclean::server

#endif
