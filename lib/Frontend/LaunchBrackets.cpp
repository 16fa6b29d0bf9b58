#include "LaunchBrackets.h"
#include "floatclean/Support/RawTokens.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace floatclean {
namespace {

/// The length of exactly three `Bracket`s and the blanks between them at the
/// start of `Text`, or 0.
size_t tripleLength(StringRef Text, StringRef Bracket) {
  StringRef Rest = Text;
  for (int Count = 0; Count < 3; ++Count) {
    Rest = Rest.ltrim();
    if (!Rest.consume_front(Bracket))
      return 0;
  }
  return Rest.ltrim().starts_with(Bracket) ? 0 : Text.size() - Rest.size();
}

/// Spares nearly every file the lexer.
bool mayHaveLaunch(StringRef Source) {
  for (size_t At = Source.find('<'); At != StringRef::npos;
       At = Source.find('<', At + 1))
    if (tripleLength(Source.substr(At), "<"))
      return true;
  return false;
}

/// Moves the three brackets to the front of their span. A line end in the span
/// moves behind them, so the following tokens keep their lines.
void join(std::string &Text, size_t Offset, size_t Length) {
  char Bracket = Text[Offset];
  std::string Blanks = Text.substr(Offset, Length);
  llvm::erase(Blanks, Bracket);
  Text.replace(Offset, Length, std::string(3, Bracket) + Blanks);
}

} // namespace

std::optional<std::string> joinLaunchBrackets(StringRef Source) {
  if (!mayHaveLaunch(Source))
    return std::nullopt;

  RawLexer Lexer(Source);
  std::string Joined = Source.str();
  bool InLaunch = false;
  StringRef Previous;
  while (std::optional<RawToken> Next = Lexer.next()) {
    size_t Offset = Next->Offset;
    StringRef Rest = Source.substr(Offset);
    // `operator<< <T>` names a specialisation.
    if (size_t Length = tripleLength(Rest, "<");
        Length && Previous != "operator") {
      join(Joined, Offset, Length);
      InLaunch = true;
    } else if (size_t Length = InLaunch ? tripleLength(Rest, ">") : 0) {
      join(Joined, Offset, Length);
    } else if (Next->Text == ";") {
      InLaunch = false;
    }
    Previous = Next->Text;
  }
  if (Joined == Source)
    return std::nullopt;
  return Joined;
}

} // namespace floatclean
