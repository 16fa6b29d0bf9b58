#include "floatclean/Syntax/CastText.h"
#include "floatclean/Support/RawTokens.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <cassert>

using namespace llvm;

namespace floatclean {
namespace {

/// Whether a `(` after `Text` groups an expression. After a name, a `)` or a
/// `>` it may start the arguments of a call.
bool opensGroupAfter(StringRef Text) {
  constexpr StringRef Operators = "=+-*/<?:,(";
  Text = Text.rtrim();
  return !Text.empty() && Operators.contains(Text.back()) &&
         !Text.ends_with("*/") &&
         !Text.rtrim("=+-*/<>!, ").ends_with("operator");
}

bool isFloatingLiteral(StringRef Text) {
  return startsAsNumber(Text) &&
         RawToken{Text, 0, clang::tok::numeric_constant}.isFloatingLiteral();
}

} // namespace

CastText spellCast(StringRef Type, StringRef FileText, unsigned Offset,
                   unsigned Length, CastStyle Style) {
  assert(size_t{Offset} + Length <= FileText.size() &&
         "the operand lies in the file");
  if (Style == CastStyle::C)
    return {Offset, Length, ("(" + Type + ")(").str(), ")"};
  if (Style == CastStyle::CWithoutParentheses)
    return {Offset, Length, ("(" + Type + ")").str(), ""};

  StringRef Before = FileText.take_front(Offset);
  StringRef After = FileText.drop_front(Offset + Length);
  if (Before.ends_with("(") && After.starts_with(")") &&
      opensGroupAfter(Before.drop_back()))
    return {Offset - 1, Length + 2, Type.str(), ""};
  // `return-x` must not become `returnfloat(-x)`.
  bool FollowsWord =
      !Before.empty() && clang::isAsciiIdentifierContinue(Before.back());
  return {Offset, Length, ((FollowsWord ? " " : "") + Type + "(").str(), ")"};
}

bool startsAsNumber(StringRef Text) {
  return !Text.empty() && (isDigit(Text.front()) || Text.front() == '.');
}

std::optional<std::string> withFloatSuffix(StringRef Literal) {
  // A backslash may continue the literal on the next line.
  if (!startsAsNumber(Literal) || Literal.contains('\\'))
    return std::nullopt;
  if (isFloatingLiteral(Literal))
    return (Literal.rtrim("lLfF") + "f").str();
  bool IsOctal = Literal.size() > 1 && Literal.front() == '0';
  if (IsOctal || !all_of(Literal, isDigit))
    return std::nullopt;
  return (Literal + ".0f").str();
}

std::optional<StringRef> withoutFloatSuffix(StringRef Literal) {
  if (!isFloatingLiteral(Literal) || !Literal.ends_with_insensitive("f"))
    return std::nullopt;
  return Literal.drop_back();
}

} // namespace floatclean
