// The findings that a project has accepted for now.

#ifndef FLOATCLEAN_LINT_BASELINE_H
#define FLOATCLEAN_LINT_BASELINE_H

#include "floatclean/Core/FileReport.h"
#include "floatclean/Core/Finding.h"
#include "floatclean/Core/Workspace.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace floatclean {

/// Counts findings by file, function, check and code. Lines and layout play no
/// part, and paths are relative to the baseline's own folder.
class Baseline {
public:
  /// An empty baseline that belongs in the file `Path`.
  explicit Baseline(llvm::StringRef Path);

  static llvm::Expected<Baseline> read(llvm::StringRef Path);
  static llvm::Expected<Baseline> parse(llvm::StringRef Path,
                                        llvm::StringRef Text);

  /// Whether an entry lists `Found`. Each call that says so lowers that entry's
  /// count, so that a new copy of an accepted finding is reported.
  bool claim(const Finding &Found, const Workspace &Sources);

  /// Makes `Findings` the entries of the files that were analysed, and forgets
  /// the files that are gone. Other files keep their entries.
  void update(llvm::ArrayRef<FileReport> Files,
              llvm::ArrayRef<Finding> Findings, const Workspace &Sources);

  /// JSON with one entry on each line, sorted.
  std::string text() const;
  llvm::Error write() const;

private:
  struct Key {
    std::string File;
    std::string Function;
    std::string Check;
    std::string Code;

    auto operator<=>(const Key &) const = default;
  };
  Key keyOf(const Finding &Found, const Workspace &Sources) const;
  std::string nameOf(llvm::StringRef File) const;

  std::string Path;
  std::string Folder;
  std::map<Key, uint64_t> Counts;
};

} // namespace floatclean

#endif
