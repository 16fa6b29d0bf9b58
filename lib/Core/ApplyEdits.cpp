#include "floatclean/Core/FileChange.h"
#include "floatclean/Core/Wording.h"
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

Expected<std::string> applyEdits(StringRef Source, std::vector<Edit> Edits) {
  sort(Edits);
  Edits.erase(unique(Edits), Edits.end());
  std::string Result;
  size_t Done = 0;
  const Edit *Previous = nullptr;
  for (const Edit &Change : Edits) {
    size_t End = size_t{Change.Offset} + Change.Length;
    if (End > Source.size())
      return createStringError("an edit lies beyond the end of " +
                               displayPath(Change.File));
    if (Change.Offset < Done || (Previous && Previous->Offset == End))
      return createStringError(
          "two edits overlap at " + displayPath(Change.File) + ":" +
          Twine(Source.take_front(Change.Offset).count('\n') + 1));
    Result += Source.slice(Done, Change.Offset);
    Result += textToInsert(Change, Source);
    Done = End;
    Previous = &Change;
  }
  Result += Source.substr(Done);
  return Result;
}

} // namespace floatclean
