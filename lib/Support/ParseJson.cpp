#include "floatclean/Support/ParseJson.h"
#include "floatclean/Support/Wording.h"

using namespace llvm;

namespace floatclean {

/// LLVM's JSON parser recurses without a bound.
static bool nestsTooDeeply(StringRef Json) {
  constexpr int MaxDepth = 64;
  int Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Json.size() && Depth <= MaxDepth; ++I) {
    char C = Json[I];
    if (C == '\\')
      ++I;
    else if (C == '"')
      InString = !InString;
    else if (!InString)
      Depth += (C == '[' || C == '{') - (C == ']' || C == '}');
  }
  return Depth > MaxDepth;
}

Expected<json::Value> parseJson(StringRef Text) {
  Text = withoutByteOrderMark(Text);
  if (nestsTooDeeply(Text))
    return createStringError("it is nested too deeply");
  return json::parse(Text);
}

} // namespace floatclean
