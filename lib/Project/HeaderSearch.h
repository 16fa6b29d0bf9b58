// Follows a unit's includes through the project, and finds the folders that a
// build would have put on its include path.

#ifndef FLOATCLEAN_LIB_PROJECT_HEADERSEARCH_H
#define FLOATCLEAN_LIB_PROJECT_HEADERSEARCH_H

#include "FileTree.h"
#include "FolderIndex.h"
#include "SourceScan.h"
#include "floatclean/Core/Job.h"

namespace floatclean {

/// How a unit includes PyTorch's headers, going by a scan of its text.
struct PyTorchUse {
  /// Whether it includes one at all, and whether outside any `#if`.
  bool Possible = false, Certain = false;
  /// Whether one of them, or of the pybind11 that comes with them, is missing.
  bool MissesHeader = false;
  /// Whether the unit's flags, or the system's folders, lead to a PyTorch.
  bool FindsPyTorch = false;
};

/// Which vendors a unit is written for, going by a scan of its text.
struct VendorUse {
  /// Whether it includes one of HIP's headers at all, and whether it is meant
  /// for hipcc: it includes one for device code outside any `#if`, or by
  /// default and with no sign of CUDA.
  bool MayUseHip = false, UsesHip = false;
  /// Whether it names CUDA's headers or its API at all, and outside any `#if`.
  bool MayUseCuda = false, UsesCuda = false;
  bool TestsForHip = false;

  bool buildsForAmd() const { return !UsesCuda || MayUseHip || TestsForHip; }
};

class HeaderSearch {
public:
  HeaderSearch(FileTree &Tree, SourceScans &Scans,
               llvm::ArrayRef<std::string> BuiltinHeaders)
      : Tree(Tree), Scans(Scans), BuiltinHeaders(BuiltinHeaders) {}

  /// The files of the project that the unit seems to include, directly or not.
  std::vector<llvm::StringRef> includedFiles(const Unit &Source);

  /// Adds the folders of the headers that the unit's flags do not reach.
  void completeFlags(Unit &Source);

  /// Whether a C++ unit has code that only a CUDA compiler takes, in itself or
  /// in the headers that it includes outside any `#if`.
  bool needsCuda(Unit Source);

  PyTorchUse pyTorchUse(const Unit &Source);

  VendorUse vendorUse(Unit Source);

  /// Whether it includes, outside any `#if`, a header that C++20 brought.
  bool needsCxx20(Unit Source);

private:
  struct Candidate {
    llvm::StringRef File;
    /// The folder that the name is relative to.
    std::string Dir;
  };

  struct Indexes {
    FolderIndex Quoted, Angled;
  };

  std::vector<llvm::StringRef> follow(Unit &Source, bool MayGuess,
                                      bool WithConditional = true);
  /// The unit's own file, and those that it seems to include.
  std::vector<llvm::StringRef> filesOf(Unit &Source, bool WithConditional);
  llvm::StringRef resolve(const IncludeLine &Line, llvm::StringRef FromDir,
                          const CompileFlags &Flags, Indexes &Known);
  /// The folder of the flags in which the header is found, but for `-isystem`.
  llvm::StringRef folderOf(const IncludeLine &Line, const CompileFlags &Flags,
                           Indexes &Known);
  llvm::StringRef guess(const IncludeLine &Line, llvm::StringRef From,
                        Unit &Source);
  Candidate findNearby(llvm::StringRef Name, llvm::StringRef FromDir);
  Candidate findInTree(llvm::StringRef Name, llvm::StringRef FromDir,
                       llvm::StringRef UnitFile);
  /// Whether a source in `Dir` defines `main`. The headers there are then
  /// likely to be private to that program.
  bool holdsProgram(llvm::StringRef Dir);
  bool isInstalled(llvm::StringRef Name, const Unit &Source);

  /// The real path of `Dir/Name`; empty if that is no file.
  llvm::StringRef fileAt(llvm::StringRef Dir, llvm::StringRef Name);

  FileTree &Tree;
  SourceScans &Scans;
  llvm::ArrayRef<std::string> BuiltinHeaders;
  llvm::StringMap<std::string> RealFiles;
  llvm::StringMap<bool> ProgramDirs;
};

} // namespace floatclean

#endif
