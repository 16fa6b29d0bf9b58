#ifndef FLOATCLEAN_FRONTEND_TOKENFILTER_H
#define FLOATCLEAN_FRONTEND_TOKENFILTER_H

#include "DoubleOperands.h"
#include <vector>

namespace clang {
class Preprocessor;
} // namespace clang

namespace floatclean {

class ProblemLog;
struct ParsedWord;

/// Stands between the preprocessor and the parser. It stops the parse at an
/// expression that is too long, and supplies the commas between the operands
/// of `asm`, which nvcc does not insist on. It appends what passes to `Words`.
void filterTokens(clang::Preprocessor &PP, ProblemLog &Log,
                  std::vector<ParsedWord> &Words,
                  const DoubleOperands &Narrowed);

} // namespace floatclean

#endif
