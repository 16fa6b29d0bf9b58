#include "floatclean/Core/Workspace.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/Wording.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <mutex>

using namespace llvm;

namespace floatclean {
namespace {

/// The bytes that one edit covers, in the text before it or after it.
struct Extent {
  unsigned Begin = 0, End = 0;
};

/// The line of `To` on which the first word of `Line` of `From` stands. The two
/// lists give the same edits, in order, in each of the texts.
unsigned followLine(unsigned Line, const SourceFile &From,
                    ArrayRef<Extent> InFrom, const SourceFile &To,
                    ArrayRef<Extent> InTo) {
  StringRef Text = From.line(Line);
  unsigned Offset = From.offsetOf(Line) + Text.size() -
                    withoutByteOrderMark(Text).ltrim().size();
  size_t Passed =
      partition_point(InFrom, [&](Extent E) { return E.Begin <= Offset; }) -
      InFrom.begin();
  if (Passed == 0)
    return Line;
  unsigned End = InFrom[Passed - 1].End;
  return To.lineOf(InTo[Passed - 1].End + std::max(Offset, End) - End);
}

} // namespace

/// One version of a file's text.
struct Workspace::Revision {
  SourceFile Text;
  /// The version that was edited to give this one, if there is any.
  std::shared_ptr<const Revision> Previous;
  std::vector<Extent> Replaced, Inserted;

  unsigned lineFromOldest(unsigned Line) const {
    return Previous ? followLine(Previous->lineFromOldest(Line), Previous->Text,
                                 Replaced, Text, Inserted)
                    : Line;
  }
  unsigned lineInOldest(unsigned Line) const {
    return Previous ? Previous->lineInOldest(followLine(
                          Line, Text, Inserted, Previous->Text, Replaced))
                    : Line;
  }
};

class Workspace::Disk {
public:
  std::shared_ptr<const Revision> read(const std::string &File) {
    std::scoped_lock Lock(Guard);
    std::shared_ptr<const Revision> &Known = Texts[File];
    if (!Known) {
      std::unique_ptr<MemoryBuffer> Buffer = readRegularFile(File);
      Known = std::make_shared<Revision>(
          Revision{SourceFile(Buffer ? Buffer->getBuffer().str() : "", File)});
      Hashes[File] = Buffer ? std::optional(Known->Text.hash()) : std::nullopt;
    }
    return Known;
  }

  /// Keeps no text: most of these files are system headers.
  std::optional<uint64_t> hashOf(const FileStamp &Earlier) {
    std::scoped_lock Lock(Guard);
    auto [Entry, IsNew] = Hashes.try_emplace(Earlier.File);
    if (!IsNew)
      return Entry->second;
    if (Earlier.IsSystem && Earlier.Version &&
        Earlier.Version == fileVersion(Earlier.File))
      Entry->second = Earlier.Hash;
    else if (std::unique_ptr<MemoryBuffer> Buffer =
                 readRegularFile(Earlier.File))
      Entry->second = xxh3_64bits(Buffer->getBuffer());
    return Entry->second;
  }

  /// Empty if `Path` does not exist.
  StringRef resolve(StringRef Path) {
    std::scoped_lock Lock(Guard);
    auto [Entry, IsNew] = RealPaths.try_emplace(Path);
    if (SmallString<256> Real; IsNew && !sys::fs::real_path(Path, Real))
      Entry->second = Real.str();
    return Entry->second;
  }

  bool exists(StringRef Path) {
    std::scoped_lock Lock(Guard);
    return existsLocked(Path);
  }

private:
  bool existsLocked(StringRef Path) {
    if (auto Known = Existence.find(Path); Known != Existence.end())
      return Known->second;
    // One missing folder answers for all the headers that were sought in it.
    StringRef Folder = sys::path::parent_path(Path);
    bool Exists =
        (Folder.empty() || existsLocked(Folder)) && sys::fs::exists(Path);
    return Existence[Path] = Exists;
  }

  std::mutex Guard;
  StringMap<std::shared_ptr<const Revision>> Texts;
  StringMap<std::optional<uint64_t>> Hashes;
  StringMap<bool> Existence;
  StringMap<std::string> RealPaths;
};

Workspace::Workspace() : Saved(std::make_shared<Disk>()) {}

std::shared_ptr<const Workspace::Revision>
Workspace::revisionOf(const std::string &File) const {
  auto Found = Overlay.find(File);
  return Found == Overlay.end() ? Saved->read(File) : Found->second;
}

const SourceFile &Workspace::get(const std::string &File) const {
  return revisionOf(File)->Text;
}

bool Workspace::exists(StringRef Path) const {
  if (Saved->exists(Path))
    return true;
  if (Overlay.empty())
    return false;
  // A new file in the overlay brings its folders along.
  std::string Plain = withoutDots(Path);
  auto Below = Overlay.lower_bound(Plain + '/');
  return Overlay.contains(Plain) ||
         (Below != Overlay.end() && isWithin(Below->first, Plain));
}

std::optional<uint64_t> Workspace::hashOf(const std::string &File) const {
  return isOverlaid(File) ? get(File).hash() : Saved->hashOf({File});
}

bool Workspace::matches(ArrayRef<FileStamp> Stamps) const {
  // The user's own files are few, and the likeliest to have changed.
  for (bool IsSystem : {false, true})
    for (const FileStamp &Stamp : Stamps)
      if (Stamp.IsSystem == IsSystem &&
          (isOverlaid(Stamp.File) ? hashOf(Stamp.File)
                                  : Saved->hashOf(Stamp)) != Stamp.Hash)
        return false;
  return true;
}

bool Workspace::isCurrent(const ParseReport &Parse) const {
  auto LeadsToSameFile = [&](const FoundPath &Found) {
    StringRef Real = Saved->resolve(Found.Path);
    return Real.empty()
               ? exists(Found.Path) && withoutDots(Found.Path) == Found.RealPath
               : Real == Found.RealPath;
  };
  return matches(Parse.FilesRead) &&
         all_of(Parse.PathsFound, LeadsToSameFile) &&
         none_of(Parse.FilesAbsent,
                 [&](StringRef Path) { return exists(Path); });
}

void Workspace::set(const std::string &File, std::string Text) {
  Overlay[File] =
      std::make_shared<Revision>(Revision{SourceFile(std::move(Text), File)});
}

Error Workspace::apply(std::vector<Edit> Edits) {
  std::map<std::string, std::vector<Edit>> ByFile;
  for (Edit &Change : Edits)
    ByFile[Change.File].push_back(std::move(Change));
  decltype(Overlay) Edited;
  for (auto &[File, InFile] : ByFile) {
    std::shared_ptr<const Revision> Old = revisionOf(File);
    // `applyEdits` reports any conflict.
    normalizeEdits(InFile);
    Expected<std::string> Text = applyEdits(Old->Text.text(), InFile);
    if (!Text)
      return Text.takeError();
    Revision New{SourceFile(std::move(*Text), File), Old};
    int64_t Growth = 0;
    for (const Edit &Change : InFile) {
      unsigned Begin = Change.Offset + Growth;
      unsigned Length = textToInsert(Change, Old->Text.text()).size();
      New.Replaced.push_back({Change.Offset, Change.Offset + Change.Length});
      New.Inserted.push_back({Begin, Begin + Length});
      Growth += int64_t{Length} - Change.Length;
    }
    Edited[File] = std::make_shared<Revision>(std::move(New));
  }
  for (auto &[File, New] : Edited)
    Overlay[File] = std::move(New);
  return Error::success();
}

std::vector<std::string> Workspace::overlaidFiles() const {
  auto Files = make_first_range(Overlay);
  return {Files.begin(), Files.end()};
}

Workspace Workspace::withoutOverlay() const {
  Workspace Result;
  Result.Saved = Saved;
  return Result;
}

std::vector<FileChange> Workspace::changes() const {
  std::vector<FileChange> Changes;
  for (const auto &[File, Now] : Overlay) {
    FileChange Change{File, std::nullopt, Now->Text.text().str()};
    if (Saved->exists(File))
      Change.Before = Saved->read(File)->Text.text();
    if (Change.Before != Change.After)
      Changes.push_back(std::move(Change));
  }
  return Changes;
}

unsigned Workspace::lineBeforeEdits(const std::string &File,
                                    unsigned Line) const {
  return isOverlaid(File) ? revisionOf(File)->lineInOldest(Line) : Line;
}

unsigned Workspace::lineAfterEdits(const std::string &File,
                                   unsigned Line) const {
  return isOverlaid(File) ? revisionOf(File)->lineFromOldest(Line) : Line;
}

} // namespace floatclean
