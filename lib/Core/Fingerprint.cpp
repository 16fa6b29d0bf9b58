#include "floatclean/Core/Fingerprint.h"
#include "floatclean/Support/Cache.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/RawTokens.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace floatclean {

/// `Code` without comments, white space and backslashes.
static std::string withoutLayout(StringRef Code) {
  std::string Result;
  for (const RawToken &Token : lexTokens(Code))
    Result += Token.Text;
  erase_if(Result, [](char C) { return isSpace(C) || C == '\\'; });
  return Result;
}

/// For each line, how many earlier ones have the same code.
static std::vector<unsigned> countTwins(const SourceFile &Source) {
  std::vector<unsigned> Twins;
  StringMap<unsigned> Seen;
  for (unsigned Line = 1; Line <= Source.lineCount(); ++Line)
    Twins.push_back(Seen[withoutLayout(Source.line(Line))]++);
  return Twins;
}

std::vector<std::string> fingerprintsOf(ArrayRef<Finding> Findings,
                                        const Workspace &Sources) {
  std::vector<std::string> Prints;
  StringMap<std::vector<unsigned>> TwinsByFile;
  for (const Finding &Found : Findings) {
    const Place &Where = Found.Where;
    const SourceFile &Source = Sources.get(Where.File);
    std::vector<unsigned> &Twins = TwinsByFile[Where.File];
    if (Twins.empty())
      Twins = countTwins(Source);
    StringRef Line = Source.line(Where.Line);
    Prints.push_back(digestOf(
        formatv("{0}\n{1}\n{2}\n{3}\n{4}\n{5}", Found.Check,
                displayPath(Where.File), withoutLayout(Line),
                Twins[std::min<size_t>(Where.Line - 1, Twins.size() - 1)],
                withoutLayout(Line.take_front(Where.Column - 1)).size(),
                withoutLayout(Source.text(Where)).size())
            .str()));
  }
  return Prints;
}

} // namespace floatclean
