// Finds the Fortran and Python files that may call a C function. No compiler
// checks those calls, so they would go on passing doubles.

#ifndef FLOATCLEAN_PROJECT_FOREIGNCALLERS_H
#define FLOATCLEAN_PROJECT_FOREIGNCALLERS_H

#include "floatclean/Project/Project.h"
#include "llvm/ADT/StringMap.h"

namespace floatclean {

class ForeignCallers {
public:
  /// `Input` must outlive this. Its tree is read at the first question.
  explicit ForeignCallers(const Project &Input) : Input(Input) {}

  /// A file in which `Function` is a word; empty if there is none.
  llvm::StringRef fileNaming(llvm::StringRef Function);

private:
  void readTree();

  const Project &Input;
  bool IsRead = false;
  std::vector<std::string> Files;
  /// For each word, an index into `Files`. Fortran's are in lower case.
  llvm::StringMap<size_t> FortranWords, ScriptWords;
};

} // namespace floatclean

#endif
