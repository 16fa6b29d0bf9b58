// The files as a run sees them: the disk, under an overlay of unsaved buffers
// and trial edits. A file's text is read once, so `get` always gives one
// version. Workers read the disk themselves; `findStaleFiles` says where they
// saw another.
//
// A copy is cheap, shares that view of the disk, and has an overlay of its own:
//
//   Workspace Edited = Files;
//   Edited.apply(Edits);           // `Files` stays as it was.
//   writeChanges(Edited.changes());
//
// All paths are absolute. The const functions may be called from several
// threads.

#ifndef FLOATCLEAN_CORE_WORKSPACE_H
#define FLOATCLEAN_CORE_WORKSPACE_H

#include "floatclean/Core/ParseReport.h"
#include "floatclean/Core/SourceFile.h"
#include "floatclean/Support/FileChange.h"
#include <map>
#include <memory>

namespace floatclean {

class Workspace {
public:
  Workspace();

  /// A file that cannot be read is empty. The result lasts until the file is
  /// next changed in this workspace.
  const SourceFile &get(const std::string &File) const;
  bool exists(llvm::StringRef Path) const;
  /// Unset if `File` is no readable file.
  std::optional<uint64_t> hashOf(const std::string &File) const;

  /// Whether each of the files still has its content.
  bool matches(llvm::ArrayRef<FileStamp> Stamps) const;
  /// Whether a parse would find the files as this one did.
  bool isCurrent(const ParseReport &Parse) const;

  /// Puts `Text` in the overlay. The file need not exist.
  void set(const std::string &File, std::string Text);
  /// Applies all of `Edits` in the overlay, or fails and applies none.
  llvm::Error apply(std::vector<Edit> Edits);

  /// Sorted.
  std::vector<std::string> overlaidFiles() const;
  bool isOverlaid(const std::string &File) const {
    return Overlay.contains(File);
  }
  bool hasOverlay() const { return !Overlay.empty(); }
  Workspace withoutOverlay() const;
  /// What writing the overlay to the disk would change, sorted by file.
  std::vector<FileChange> changes() const;

  /// Follow a line through the calls of `apply`, back to the disk's text or
  /// forward from it. A line that an edit added goes to the place of that edit.
  unsigned lineBeforeEdits(const std::string &File, unsigned Line) const;
  unsigned lineAfterEdits(const std::string &File, unsigned Line) const;

private:
  class Disk;
  struct Revision;

  std::shared_ptr<const Revision> revisionOf(const std::string &File) const;

  std::shared_ptr<Disk> Saved;
  std::map<std::string, std::shared_ptr<const Revision>> Overlay;
};

} // namespace floatclean

#endif
