#include "EditSet.h"
#include "llvm/ADT/STLExtras.h"

namespace floatclean {

/// Two fixes that each close a bracket at one place need two brackets.
static bool canBeShared(const Edit &Change) {
  return llvm::count(Change.Text, '(') == llvm::count(Change.Text, ')');
}

bool EditSet::collides(const Edit &Change) const {
  auto Reaches = [](const Edit &First, const Edit &Second) {
    return First.File == Second.File &&
           Second.Offset < First.Offset + std::max(First.Length, 1U);
  };
  auto Next = Edits.lower_bound(Change);
  return (Next != Edits.end() && Reaches(Change, *Next)) ||
         (Next != Edits.begin() && Reaches(*std::prev(Next), Change));
}

bool EditSet::tryAdd(const Fix &Remedy) {
  auto IsKnown = [&](const Edit &Change) { return Edits.contains(Change); };
  if (llvm::all_of(Remedy.Edits, IsKnown))
    return true;
  if (llvm::any_of(Remedy.Edits, [&](const Edit &Change) {
        return IsKnown(Change) ? !canBeShared(Change) : collides(Change);
      }))
    return false;
  Edits.insert(Remedy.Edits.begin(), Remedy.Edits.end());
  return true;
}

} // namespace floatclean
