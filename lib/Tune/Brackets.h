// Brackets and arguments among raw tokens. `<` and `>` count as no brackets.

#ifndef FLOATCLEAN_LIB_TUNE_BRACKETS_H
#define FLOATCLEAN_LIB_TUNE_BRACKETS_H

#include "floatclean/Support/RawTokens.h"
#include "llvm/ADT/ArrayRef.h"

namespace floatclean::tune {

using TokenRange = llvm::ArrayRef<RawToken>;

/// From the bracket that `Tokens` starts with to the one that closes it. Empty
/// if there is none.
TokenRange bracketed(TokenRange Tokens);

/// `a` and `f(b, c)` for `(a, f(b, c))`.
std::vector<TokenRange> splitArguments(TokenRange Parenthesised);

/// `a + f` for `a[i] + f(b)`.
std::vector<RawToken> outsideBrackets(TokenRange Tokens);

} // namespace floatclean::tune

#endif
