// How a rewrite spells a cast or a literal. It needs only the file's text, so
// it also serves a migration, which renders its edits when the tree is gone.
//
//   x * M_PI           ->  x * float(M_PI)
//   x * (M_PI / 180)   ->  x * float(M_PI / 180)
//   x * 0.1            ->  x * 0.1f

#ifndef FLOATCLEAN_SYNTAX_CASTTEXT_H
#define FLOATCLEAN_SYNTAX_CASTTEXT_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace floatclean {

enum class CastStyle {
  /// `T(a + b)`. Not C, and at the start of a statement `T(a)` declares `a`.
  Functional,
  /// `(T)(a + b)`.
  C,
  /// `(T)a[i]`, for an operand that binds at least as tightly as a cast.
  CWithoutParentheses,
};

/// The text to put before and after some bytes of a file, as by
/// `EditBuilder::wrap`.
struct CastText {
  unsigned Offset = 0;
  unsigned Length = 0;
  std::string Before;
  std::string After;
};

/// Casts the expression at `Offset` of `FileText` to `Type`. A functional cast
/// takes over parentheses that only group the expression, and the result then
/// covers them too.
CastText spellCast(llvm::StringRef Type, llvm::StringRef FileText,
                   unsigned Offset, unsigned Length, CastStyle Style);

/// Whether `Text` starts as a number does, and so is no macro's name.
bool startsAsNumber(llvm::StringRef Text);

/// The literal `0.1` as `0.1f`, and `2` as `2.0f`. Unset if no suffix makes a
/// float of it, as for `0x10`, `010` or a macro's name.
std::optional<std::string> withFloatSuffix(llvm::StringRef Literal);

/// The literal `0.1f` as `0.1`. Unset for any other text.
std::optional<llvm::StringRef> withoutFloatSuffix(llvm::StringRef Literal);

} // namespace floatclean

#endif
