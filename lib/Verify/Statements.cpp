// Finds the extent of a statement from its text alone.

#include "floatclean/Verify/Verify.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace floatclean::sass {

static constexpr unsigned LongestStatement = 200;

static StringRef codeOn(const SourceFile &Source, unsigned Line) {
  StringRef Code = Source.line(Line).split("//").first.trim();
  return Code.ends_with("*/") ? Code.rsplit("/*").first.rtrim() : Code;
}

/// Whether a body without braces may follow, as a statement of its own.
static bool startsControl(StringRef Code) {
  StringRef Word = Code.ltrim("} \t").take_while(
      [](char C) { return isAlnum(C) || C == '_'; });
  return is_contained({"if", "else", "for", "while", "case", "default"}, Word);
}

unsigned lastLineOfStatement(const SourceFile &Source, unsigned Line) {
  bool IsControl = startsControl(codeOn(Source, Line));
  int Depth = 0;
  unsigned Last = Line;
  for (; Last < Source.lineCount() && Last - Line < LongestStatement; ++Last) {
    StringRef Code = codeOn(Source, Last);
    Depth += int(Code.count('(')) - int(Code.count(')'));
    if (Code.empty() || Code.ends_with("= {"))
      continue;
    // A brace inside parentheses opens a lambda, whose body has its own lines.
    if (Code.back() == '{' ||
        (Depth <= 0 &&
         StringRef(IsControl ? ";}):" : ";}").contains(Code.back())) ||
        Code.ends_with("else"))
      break;
    // A macro that stands for a statement may lack the semicolon.
    if (Depth <= 0 && Code.back() == ')' && Last == Line &&
        all_of(Code.split('(').first,
               [](char C) { return isUpper(C) || isDigit(C) || C == '_'; }))
      break;
  }
  return Last;
}

} // namespace floatclean::sass
