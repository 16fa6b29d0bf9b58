#include "floatclean/Core/Edit.h"
#include "floatclean/Support/Paths.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace floatclean {

std::string textToInsert(const Edit &Change, StringRef Source) {
  if (!StringRef(Change.Text).contains('\n'))
    return Change.Text;
  size_t Newline = Source.find('\n', Change.Offset);
  if (Newline == StringRef::npos)
    Newline = Source.rfind('\n');
  if (Newline == StringRef::npos || !Source.take_front(Newline).ends_with("\r"))
    return Change.Text;
  std::string Text;
  for (char C : Change.Text) {
    if (C == '\n' && !Text.ends_with('\r'))
      Text += '\r';
    Text += C;
  }
  return Text;
}

bool Edit::conflictsWith(const Edit &Other) const {
  return File == Other.File && (Offset == Other.Offset ||
                                (Offset < Other.end() && Other.Offset < end()));
}

/// Sorts `Edits` and drops repeats. Returns the later one of the first two that
/// conflict, or null.
static const Edit *sortAndFindConflict(std::vector<Edit> &Edits) {
  sort(Edits);
  Edits.erase(unique(Edits), Edits.end());
  auto First = adjacent_find(Edits, std::mem_fn(&Edit::conflictsWith));
  return First == Edits.end() ? nullptr : &*std::next(First);
}

bool normalizeEdits(std::vector<Edit> &Edits) {
  return !sortAndFindConflict(Edits);
}

Expected<std::string> applyEdits(StringRef Source, std::vector<Edit> Edits,
                                 size_t Begin, size_t End) {
  if (const Edit *Conflict = sortAndFindConflict(Edits))
    return createStringError(
        "two edits overlap at " + displayPath(Conflict->File) + ":" +
        Twine(Source.take_front(Conflict->Offset).count('\n') + 1));
  End = std::min(End, Source.size());
  std::string Result;
  size_t Done = Begin;
  for (const Edit &Change : Edits) {
    if (Change.Offset < Begin || Change.end() > End)
      return createStringError("an edit lies beyond the end of " +
                               displayPath(Change.File));
    Result += Source.slice(Done, Change.Offset);
    Result += textToInsert(Change, Source);
    Done = Change.end();
  }
  Result += Source.slice(Done, End);
  return Result;
}

bool EditSet::hasConflict(const Edit &Change) const {
  auto Next = Edits.lower_bound(Change);
  return (Next != Edits.end() && Change.conflictsWith(*Next)) ||
         (Next != Edits.begin() && Change.conflictsWith(*std::prev(Next)));
}

/// Two fixes may need the same edit, as of a constant in a macro. But two that
/// each close a bracket at one place need two brackets.
static bool canBeShared(const Edit &Change) {
  return count(Change.Text, '(') == count(Change.Text, ')');
}

bool EditSet::tryAdd(ArrayRef<Edit> Group) {
  auto IsKnown = [&](const Edit &Change) { return Edits.contains(Change); };
  if (all_of(Group, IsKnown))
    return true;
  if (any_of(Group, [&](const Edit &Change) {
        return IsKnown(Change) ? !canBeShared(Change) : hasConflict(Change);
      }))
    return false;
  Edits.insert(Group.begin(), Group.end());
  return true;
}

} // namespace floatclean
