// Guesses from the tokens alone where a statement ends. A compiler often gives
// a statement's code to its first line, while a finding may stand further down:
//
//   1  out[i] = a +           lastLine({File, 1}) is 2
//   2           b * 0.1;
//
// Macros are not expanded, and inactive code counts as code.

#ifndef FLOATCLEAN_LIB_VERIFY_STATEMENTS_H
#define FLOATCLEAN_LIB_VERIFY_STATEMENTS_H

#include "floatclean/Core/Workspace.h"
#include "floatclean/Support/RawTokens.h"
#include "floatclean/Verify/CompiledJob.h"

namespace floatclean::verify {

class StatementFinder {
public:
  /// `Sources` must outlive this, and stay as it is.
  explicit StatementFinder(const Workspace &Sources) : Sources(Sources) {}

  /// The last line of the statement that begins at `First`. For `if` and its
  /// kin, that is the last line of the condition.
  unsigned lastLine(const SourceLine &First);

private:
  const Workspace &Sources;
  std::map<std::string, std::vector<RawToken>> TokensByFile;
};

} // namespace floatclean::verify

#endif
