#include "floatclean/Core/Fingerprint.h"
#include "floatclean/Core/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace floatclean {

std::string withoutLayout(StringRef Code) {
  std::string Result;
  Code.consume_front("\xEF\xBB\xBF");
  while (!Code.empty()) {
    if (Code.consume_front("//")) {
      Code = Code.split('\n').second;
    } else if (Code.consume_front("/*")) {
      Code = Code.split("*/").second;
    } else {
      if (!isSpace(Code.front()) && Code.front() != '\\')
        Result += Code.front();
      Code = Code.drop_front();
    }
  }
  return Result;
}

std::string digestOf(StringRef Bytes) {
  return toHex(BLAKE3::hash<16>(arrayRefFromStringRef(Bytes)),
               /*LowerCase=*/true);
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
                                        SourceFiles &Sources) {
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
