// A file's tokens without preprocessing, so inactive code is among them.

#ifndef FLOATCLEAN_MIGRATE_RAWTOKENS_H
#define FLOATCLEAN_MIGRATE_RAWTOKENS_H

#include "llvm/ADT/StringRef.h"
#include <vector>

namespace floatclean {

struct RawToken {
  llvm::StringRef Text;
  unsigned Offset = 0;

  bool isFloatingLiteral() const;
};

/// A line that has tokens, with those that backslashes join to it.
struct RawLine {
  std::vector<RawToken> Tokens;
  /// One past its line break.
  unsigned End = 0;
  /// The comments on it, and those on lines of their own directly above.
  std::vector<llvm::StringRef> Comments;

  unsigned begin() const { return Tokens.front().Offset; }
  /// `include` for `#include`; empty for a line of code.
  llvm::StringRef directive() const;
  /// 1 for `#if` and its kin, -1 for `#endif`.
  int depthChange() const;
  bool mentions(llvm::StringRef Token) const;
};

/// `Text` must be followed by a null byte, as a MemoryBuffer's is.
std::vector<RawLine> lexLines(llvm::StringRef Text);

} // namespace floatclean

#endif
