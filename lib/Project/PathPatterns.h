// Patterns in the syntax of .gitignore.

#ifndef FLOATCLEAN_LIB_PROJECT_PATHPATTERNS_H
#define FLOATCLEAN_LIB_PROJECT_PATHPATTERNS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/GlobPattern.h"
#include <memory>
#include <optional>

namespace floatclean {

class PathPatterns {
public:
  /// Patterns are relative to `Dir`, and match nothing outside it.
  explicit PathPatterns(llvm::StringRef Dir) : Dir(Dir) {}

  /// Takes one line of a .gitignore file.
  llvm::Error add(llvm::StringRef Line);

  /// What the last pattern that matches `Path` itself says: false if it begins
  /// with `!`.
  std::optional<bool> match(llvm::StringRef Path, bool IsFolder) const;

  /// Whether the file, or a folder above it, is matched.
  bool covers(llvm::StringRef File) const;

private:
  struct Pattern {
    /// A GlobPattern points into the text that it was made from.
    std::shared_ptr<const std::string> Text;
    /// One for each component; unset stands for `**`.
    std::vector<std::optional<llvm::GlobPattern>> Parts;
    bool Anchored = false;
    bool OnlyFolders = false;
    bool Negated = false;

    bool matches(llvm::ArrayRef<llvm::StringRef> Components) const;
  };

  std::string Dir;
  std::vector<Pattern> Patterns;
};

} // namespace floatclean

#endif
