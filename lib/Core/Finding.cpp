#include "floatclean/Core/Finding.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace floatclean {

/// Of spellings that are all wrong somewhere, `0.1f` does least harm: `T(0.1)`
/// would be 0 for an integer.
static bool isBetter(const Fix &A, const Fix &B) {
  auto Rank = [](const Fix &F) {
    return std::tuple(F.IsMisfit, F.IsMisfit && !F.TypeName.empty(),
                      !F.mayBeSafe(), F.Rank);
  };
  return Rank(A) != Rank(B) ? Rank(A) < Rank(B) : A.Edits < B.Edits;
}

std::vector<Fix> Finding::fixes() const {
  std::vector<Fix> Fixes = OtherFixes;
  if (SuggestedFix)
    Fixes.insert(Fixes.begin(), *SuggestedFix);
  return Fixes;
}

void Finding::offer(std::vector<Fix> Fixes) {
  if (Fixes.empty())
    return;
  sort(Fixes, isBetter);
  SuggestedFix = std::move(Fixes.front());
  Fixes.erase(Fixes.begin());
  OtherFixes = std::move(Fixes);
  NoFix.clear();
}

void Finding::withdrawFix(const std::string &Reason) {
  if (SuggestedFix)
    NoFix = Reason;
  SuggestedFix.reset();
  OtherFixes.clear();
}

void Finding::dropCxxFixes(const std::string &Reason) {
  std::vector<Fix> Fixes = fixes();
  if (Fixes.empty())
    return;
  llvm::erase_if(Fixes, std::mem_fn(&Fix::NeedsCxx));
  withdrawFix(Reason);
  offer(std::move(Fixes));
}

} // namespace floatclean
