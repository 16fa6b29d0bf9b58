// The file system as one parse sees it.

#ifndef FLOATCLEAN_FRONTEND_RECORDINGFILESYSTEM_H
#define FLOATCLEAN_FRONTEND_RECORDINGFILESYSTEM_H

#include "HeaderMaps.h"
#include "floatclean/Core/Job.h"
#include "floatclean/Core/Workspace.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <map>
#include <set>

namespace floatclean {

/// The disk, the overlay and the embedded headers. It records what is read and
/// what is missing, and refuses files that cannot be source code.
class RecordingFileSystem : public llvm::vfs::ProxyFileSystem {
public:
  RecordingFileSystem(const Workspace &Texts, const Unit &Source);

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;

  bool exists(const llvm::Twine &Path) override { return !!status(Path); }

  /// Serves `Bytes`, which must outlive this, as a file that no report names.
  void addUnrecorded(llvm::StringRef Path, llvm::StringRef Bytes);

  /// A file counts as a system header until this is called for it.
  void markAsUserFile(llvm::StringRef Path);

  /// Why the first refused file was refused.
  const std::optional<ParseProblem> &refusal() const { return Refusal; }

  /// Fills in `FilesRead`, `FilesAbsent` and `PathsFound`.
  void describeIn(ParseReport &Report) const;

private:
  struct Loaded {
    std::unique_ptr<llvm::MemoryBuffer> Text;
    uint64_t Hash = 0, Version = 0;
    bool IsSystem = true;
  };

  std::string resolve(llvm::StringRef Path);
  llvm::ErrorOr<llvm::StringRef> load(const std::string &RealPath,
                                      uint64_t Size);

  const Workspace &Texts;
  const Language Lang;
  const std::vector<HeaderMapFile> HeaderMaps;
  std::map<std::string, Loaded> Read;
  std::set<std::string> Absent;
  /// From each path that exists to its real path.
  std::map<std::string, std::string> Found;
  llvm::StringMap<std::pair<llvm::vfs::Status, llvm::StringRef>> Unrecorded;
  std::optional<ParseProblem> Refusal;
};

} // namespace floatclean

#endif
