// Reads from a project's host code how its OpenCL programs are built:
//
//   load("blur.cl");
//   std::string options = "-DTILE=16";
//   if (precise) options += " -DUSE_DOUBLE";
//   clBuildProgram(program, 1, &device, options.c_str(), nullptr, nullptr);
//
// gives blur.cl two builds, with and without USE_DOUBLE. Nothing is run, so a
// build may be one that the program never makes; see `Guess` in Core/Job.h.

#ifndef FLOATCLEAN_LIB_PROJECT_OPENCLHOSTS_H
#define FLOATCLEAN_LIB_PROJECT_OPENCLHOSTS_H

#include "FileTree.h"
#include "HostScan.h"
#include "SourceScan.h"
#include "floatclean/Core/Job.h"
#include <map>
#include <set>

namespace floatclean {

/// Leaving this out finds more, so it counts only where the host always has it.
inline constexpr llvm::StringRef SingleConstantsOption =
    "-cl-single-precision-constant";

struct OpenClBuild {
  std::vector<std::string> Words;
  Guess Guessed = Guess::None;
};

class OpenClHosts {
public:
  OpenClHosts(FileTree &Tree, SourceScans &Scans) : Tree(Tree), Scans(Scans) {}

  /// Never empty. Adds to `StandIns` each macro that got a made-up value.
  std::vector<OpenClBuild> buildsOf(llvm::StringRef File,
                                    std::set<std::string> &StandIns);

private:
  /// By path. They are read when the first OpenCL file needs them.
  const std::map<std::string, HostScan> &hosts();
  std::vector<HostOptions> optionsFor(llvm::StringRef File);
  /// The files whose text the host may put in front of this one.
  std::vector<std::string> filesBefore(llvm::StringRef File);

  FileTree &Tree;
  SourceScans &Scans;
  std::optional<std::map<std::string, HostScan>> Hosts;
};

} // namespace floatclean

#endif
