#include "floatclean/Lint/Suppressions.h"
#include "floatclean/Lint/CheckSelection.h"
#include "floatclean/Support/RawTokens.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace floatclean {
namespace {

/// Reads the list that `Text` starts with, without its blanks. No list, or one
/// that its line does not close, means every check.
std::string globsAt(StringRef Text) {
  if (!Text.consume_front("("))
    return "*";
  size_t Close = Text.find_first_of(")\n");
  if (Close == StringRef::npos || Text[Close] != ')')
    return "*";
  std::string Globs = Text.take_front(Close).str();
  erase_if(Globs, isSpace);
  return Globs;
}

/// Globs that start with `-` mean nothing in a comment. A check also answers to
/// its name in the clang-tidy plugin.
bool names(StringRef Globs, StringRef Check) {
  std::string InPlugin = ("floatclean-" + Check).str();
  return any_of(split(Globs, ','), [&](StringRef Glob) {
    CheckSelection Selection(Glob);
    return Selection.isEnabled(Check).value_or(false) ||
           Selection.isEnabled(InPlugin).value_or(false);
  });
}

constexpr StringLiteral Prefix = "NOLINT";

bool isWordCharacter(char C) { return isAlnum(C) || C == '_'; }

/// The offsets of the words in comments that start with `Prefix`.
std::vector<size_t> findMarkers(StringRef Text) {
  std::vector<size_t> Offsets;
  if (!Text.contains(Prefix))
    return Offsets;
  RawLexer Lexer(Text, /*KeepComments=*/true);
  while (std::optional<RawToken> Token = Lexer.next()) {
    if (Token->Kind != clang::tok::comment)
      continue;
    StringRef Comment = Token->Text;
    for (size_t At = Comment.find(Prefix); At != StringRef::npos;
         At = Comment.find(Prefix, At + 1))
      if (!isWordCharacter(Comment[At - 1]))
        Offsets.push_back(Token->Offset + At);
  }
  return Offsets;
}

} // namespace

Suppressions::Suppressions(const SourceFile &Source) {
  StringRef Text = Source.code();
  std::map<std::string, std::vector<unsigned>> Open;
  for (size_t At : findMarkers(Text)) {
    unsigned Line = Source.lineOf(At);
    StringRef Kind =
        Text.substr(At + Prefix.size()).take_while(isWordCharacter);
    At += Prefix.size() + Kind.size();
    std::string Globs = globsAt(Text.substr(At));
    if (Kind.empty()) {
      GlobsByLine.emplace(Line, Globs);
    } else if (Kind == "NEXTLINE") {
      GlobsByLine.emplace(Line + 1, Globs);
    } else if (Kind == "BEGIN") {
      Open[Globs].push_back(Line);
    } else if (Kind == "END" && Open[Globs].empty()) {
      Mistakes.emplace(Line, "this NOLINT"
                             "END follows no NOLINT"
                             "BEGIN with the same checks");
    } else if (Kind == "END") {
      Blocks.push_back({Open[Globs].back(), Line, Globs});
      Open[Globs].pop_back();
    }
  }
  for (const std::vector<unsigned> &Lines : make_second_range(Open))
    for (unsigned Line : Lines)
      Mistakes.emplace(Line, "this NOLINT"
                             "BEGIN silences nothing: no NOLINT"
                             "END with the same checks follows it");
}

bool Suppressions::silences(StringRef Check, unsigned Line,
                            unsigned EndLine) const {
  return std::any_of(
             GlobsByLine.lower_bound(Line),
             GlobsByLine.upper_bound(std::max(Line, EndLine)),
             [&](const auto &Entry) { return names(Entry.second, Check); }) ||
         any_of(Blocks, [&](const Block &Range) {
           return Range.Line <= Line && Line <= Range.EndLine &&
                  names(Range.Globs, Check);
         });
}

} // namespace floatclean
