// In OpenCL C, `fmax(x, 0.0)` and `v4 * 0.5` are errors on a device with FP64,
// and fine on one without, where the literal is a float. To get a whole tree
// for them, the unit is parsed again as if it said
//
//   fmax(x, (float)(0.0))
//
// The added tokens have the operand's own locations, by which
// `isCastForOtherDevices` in Syntax/Expressions.h tells such a cast.

#ifndef FLOATCLEAN_FRONTEND_DOUBLEOPERANDS_H
#define FLOATCLEAN_FRONTEND_DOUBLEOPERANDS_H

#include "clang/Basic/SourceLocation.h"
#include <set>

namespace clang {
class ASTContext;
} // namespace clang

namespace floatclean {

/// The first and the last token of each. Two parses of one text give a token
/// the same location.
using DoubleOperands =
    std::set<std::pair<clang::SourceLocation, clang::SourceLocation>>;

/// The operands of expressions with errors that only literals make double.
DoubleOperands findDoubleOperands(clang::ASTContext &AST);

} // namespace floatclean

#endif
