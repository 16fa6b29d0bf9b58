#ifndef FLOATCLEAN_LINT_CHECKSELECTION_H
#define FLOATCLEAN_LINT_CHECKSELECTION_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace floatclean {

/// A list such as `fp64-*,-fp64-promotion`. The last glob that matches a name
/// decides; one that starts with `-` turns checks off.
class CheckSelection {
public:
  explicit CheckSelection(llvm::StringRef List);

  /// Unset if no glob matches.
  std::optional<bool> isEnabled(llvm::StringRef Check) const;

  /// For a check that no glob matches: false if the list starts by turning
  /// checks on, as `fp64-*` does, and otherwise `Default`.
  bool contains(llvm::StringRef Check, bool Default = true) const;

  /// Fails, naming the nearest check, if a glob matches none; and if no check
  /// is left on.
  llvm::Error validate() const;

private:
  struct Glob {
    std::string Pattern;
    bool Enables = true;
  };
  std::vector<Glob> Globs;
};

} // namespace floatclean

#endif
