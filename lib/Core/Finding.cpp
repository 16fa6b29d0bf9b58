#include "floatclean/Core/Finding.h"
#include "llvm/ADT/STLExtras.h"
#include <utility>

namespace floatclean {

bool Place::overlaps(const Place &Other) const {
  return std::pair(Line, Column) < std::pair(Other.EndLine, Other.EndColumn) &&
         std::pair(Other.Line, Other.Column) < std::pair(EndLine, EndColumn) &&
         File == Other.File;
}

bool tidyEdits(std::vector<Edit> &Edits) {
  llvm::sort(Edits);
  Edits.erase(llvm::unique(Edits), Edits.end());
  return llvm::adjacent_find(Edits, [](const Edit &A, const Edit &B) {
           return A.File == B.File &&
                  B.Offset < A.Offset + std::max(A.Length, 1U);
         }) == Edits.end();
}

} // namespace floatclean
