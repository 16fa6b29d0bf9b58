#include "floatclean/Lint/CheckSelection.h"
#include "floatclean/Checks/Checks.h"
#include "floatclean/Support/Wording.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"

using namespace llvm;

namespace floatclean {

static bool matches(StringRef Pattern, StringRef Name) {
  auto Compiled = expectedToOptional(GlobPattern::create(Pattern));
  return Compiled && Compiled->match(Name);
}

CheckSelection::CheckSelection(StringRef List) {
  for (StringRef Item : split(List, ',')) {
    Item = Item.trim();
    bool Enables = !Item.consume_front("-");
    if (!Item.empty())
      Globs.push_back({Item.trim().str(), Enables});
  }
}

std::optional<bool> CheckSelection::isEnabled(StringRef Check) const {
  for (const Glob &Current : reverse(Globs))
    if (matches(Current.Pattern, Check))
      return Current.Enables;
  return std::nullopt;
}

bool CheckSelection::contains(StringRef Check, bool Default) const {
  bool NamesAll = !Globs.empty() && Globs.front().Enables;
  return isEnabled(Check).value_or(Default && !NamesAll);
}

Error CheckSelection::validate() const {
  std::vector<StringRef> Names;
  for (const CheckInfo *Info : allChecks())
    Names.push_back(Info->Name);
  for (const Glob &Current : Globs)
    if (none_of(Names,
                [&](StringRef Name) { return matches(Current.Pattern, Name); }))
      return createStringError("no check is named '" + Current.Pattern +
                               "'; did you mean '" +
                               nearestName(Current.Pattern, Names) + "'?");
  if (none_of(Names, [&](StringRef Name) { return contains(Name); }))
    return createStringError("the list of checks turns all of them off");
  return Error::success();
}

} // namespace floatclean
