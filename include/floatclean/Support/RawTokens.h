// The tokens of a text without preprocessing, so inactive code is among them.
// All code that looks into source text uses this, and so agrees with Clang on
// where comments and literals end.

#ifndef FLOATCLEAN_SUPPORT_RAWTOKENS_H
#define FLOATCLEAN_SUPPORT_RAWTOKENS_H

#include "clang/Basic/TokenKinds.h"
#include "llvm/ADT/StringRef.h"
#include <memory>
#include <optional>
#include <vector>

namespace floatclean {

struct RawToken {
  /// A part of the lexer's text.
  llvm::StringRef Text;
  unsigned Offset = 0;
  /// Keywords are `raw_identifier`s.
  clang::tok::TokenKind Kind = clang::tok::unknown;
  /// Whether nothing but blanks stands before it on its line. A line that ends
  /// in a backslash goes on.
  bool StartsLine = false;

  unsigned end() const { return Offset + Text.size(); }
  bool isWord() const { return Kind == clang::tok::raw_identifier; }
  bool isFloatingLiteral() const;
};

/// Reads any bytes as C++, one token at a time.
class RawLexer {
public:
  /// `Text` must outlive the tokens.
  explicit RawLexer(llvm::StringRef Text, bool KeepComments = false);
  ~RawLexer();

  /// Unset at the end.
  std::optional<RawToken> next();
  /// To be called after `#include`: `<a/b.h>` or `"b.h"` as one token. Unset if
  /// something else follows, which is then skipped.
  std::optional<RawToken> nextHeaderName();

private:
  struct State;
  std::unique_ptr<State> Self;
};

/// Without comments.
std::vector<RawToken> lexTokens(llvm::StringRef Text);

/// OpenCL code that a C++ file includes stands in raw strings. This blanks
/// their brackets and the C++ around them, and keeps every offset. Unset if
/// there is no raw string.
std::optional<std::string> unwrapRawStrings(llvm::StringRef Text);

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

std::vector<RawLine> lexLines(llvm::StringRef Text);

} // namespace floatclean

#endif
