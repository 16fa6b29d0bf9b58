#include "floatclean/Migrate/Choices.h"

using namespace llvm;

namespace floatclean::typeflow {

Expected<SelectionGlobs> recallChoices(SelectionGlobs Given,
                                       ArrayRef<std::string> Remembered) {
  for (StringRef Choice : Remembered) {
    auto [Option, Glob] = Choice.split('=');
    if (Choice == "--keep-sums")
      Given.KeepSums = true;
    else if (Option != "--keep" && Option != "--change")
      return createStringError("the generated header remembers '" + Choice +
                               "', which is no option that it can hold");
    else if (!is_contained(concat<std::string>(Given.Keep, Given.Change), Glob))
      (Option == "--keep" ? Given.Keep : Given.Change).emplace_back(Glob);
  }
  return Given;
}

std::vector<std::string> choicesOf(const SelectionGlobs &Globs) {
  std::set<std::string> Choices;
  for (const std::string &Glob : Globs.Keep)
    Choices.insert("--keep=" + Glob);
  for (const std::string &Glob : Globs.Change)
    Choices.insert("--change=" + Glob);
  if (Globs.KeepSums)
    Choices.insert("--keep-sums");
  return {Choices.begin(), Choices.end()};
}

} // namespace floatclean::typeflow
