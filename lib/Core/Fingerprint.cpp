#include "floatclean/Core/Fingerprint.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/RawTokens.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace floatclean {

namespace {

/// Text without its comments, white space and backslashes.
struct BareCode {
  explicit BareCode(StringRef Text) {
    for (const RawToken &Token : lexTokens(Text))
      for (auto [Index, C] : enumerate(Token.Text))
        if (!isSpace(C) && C != '\\') {
          Code += C;
          Offsets.push_back(Token.Offset + Index);
        }
  }

  size_t sizeBefore(unsigned Offset) const {
    return lower_bound(Offsets, Offset) - Offsets.begin();
  }

  std::string Code;
  /// Where each character of `Code` stands in the text.
  std::vector<unsigned> Offsets;
};

/// What the findings on one line share, which may be thousands.
struct LinePrint {
  std::string File;
  unsigned Number = 0;
  BareCode Text{""};
  /// By check: the hash of all but the finding's place in the line.
  std::map<std::string, BLAKE3> Starts;
};

} // namespace

/// For each line, how many earlier ones have the same code.
static std::vector<unsigned> countTwins(const SourceFile &Source) {
  std::vector<unsigned> Twins;
  StringMap<unsigned> Seen;
  for (unsigned Line = 1; Line <= Source.lineCount(); ++Line)
    Twins.push_back(Seen[BareCode(Source.line(Line)).Code]++);
  return Twins;
}

std::vector<std::string> fingerprintsOf(ArrayRef<Finding> Findings,
                                        const Workspace &Sources) {
  std::vector<std::string> Prints;
  StringMap<std::vector<unsigned>> TwinsByFile;
  LinePrint Line;
  for (const Finding &Found : Findings) {
    const Place &Where = Found.Where;
    const SourceFile &Source = Sources.get(Where.File);
    std::vector<unsigned> &Twins = TwinsByFile[Where.File];
    if (Twins.empty())
      Twins = countTwins(Source);
    if (Line.Number != Where.Line || Line.File != Where.File)
      Line = {Where.File, Where.Line, BareCode(Source.line(Where.Line))};
    auto [Start, IsNew] = Line.Starts.try_emplace(Found.Check);
    if (IsNew)
      Start->second.update(
          formatv("{0}\n{1}\n{2}\n{3}\n", Found.Check, displayPath(Where.File),
                  Line.Text.Code,
                  Twins[std::min<size_t>(Where.Line - 1, Twins.size() - 1)])
              .str());
    BLAKE3 Hash = Start->second;
    Hash.update(formatv("{0}\n{1}", Line.Text.sizeBefore(Where.Column - 1),
                        BareCode(Source.text(Where)).Code.size())
                    .str());
    Prints.push_back(toHex(Hash.final<16>(), /*LowerCase=*/true));
  }
  return Prints;
}

} // namespace floatclean
