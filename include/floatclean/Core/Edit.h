// Changes to text, and the one way to apply them.

#ifndef FLOATCLEAN_CORE_EDIT_H
#define FLOATCLEAN_CORE_EDIT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <set>
#include <vector>

namespace floatclean {

/// Replaces `Length` bytes at `Offset` of a file.
struct Edit {
  std::string File;
  unsigned Offset = 0;
  unsigned Length = 0;
  std::string Text;

  size_t end() const { return size_t{Offset} + Length; }
  /// Whether both cannot be applied: they overlap, or start at one offset,
  /// which leaves their order open.
  bool conflictsWith(const Edit &Other) const;

  auto operator<=>(const Edit &) const = default;
};

/// Sorts `Edits` and drops repeats. Returns false if two of them conflict.
bool normalizeEdits(std::vector<Edit> &Edits);

/// The text of `Change` with its line ends spelt as they are around it in
/// `Source`.
std::string textToInsert(const Edit &Change, llvm::StringRef Source);

/// The bytes of `Source` from `Begin` to `End`, with `Edits` applied and no
/// other change. Identical edits count once. Fails if two conflict, or if one
/// lies outside those bytes.
llvm::Expected<std::string> applyEdits(llvm::StringRef Source,
                                       std::vector<Edit> Edits,
                                       size_t Begin = 0,
                                       size_t End = llvm::StringRef::npos);

/// The edits of fixes that can be applied together.
class EditSet {
public:
  /// Adds all of `Group`, or none if one conflicts with an edit already here.
  bool tryAdd(llvm::ArrayRef<Edit> Group);

private:
  bool hasConflict(const Edit &Change) const;

  std::set<Edit> Edits;
};

} // namespace floatclean

#endif
