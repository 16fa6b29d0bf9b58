#include "floatclean/Output/Tune.h"
#include "TuneWording.h"
#include "floatclean/Output/Json.h"
#include "floatclean/Output/Messages.h"
#include "floatclean/Output/Migrate.h"
#include "floatclean/Output/Text.h"
#include "floatclean/Support/Diff.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace floatclean::tune;

namespace floatclean {

static unsigned lineOnDisk(const TuneResult &Result, const Declared &Where,
                           bool Written) {
  return Written ? Result.Source.Texts.lineAfterEdits(Where.File, Where.Line)
                 : Where.Line;
}

void printTuneText(raw_ostream &OS, const TuneResult &Result, bool Written) {
  // `git apply` and `patch` skip what follows the diff.
  if (std::vector<FileChange> Changes = Result.Source.Texts.changes();
      !Written && !Changes.empty()) {
    printUnifiedDiff(OS, Changes);
    remarkOnPatchFolder(Changes);
    OS << '\n';
  }
  for (const std::vector<std::string> &Row : ladderTable(Result)) {
    OS << left_justify(Row[0], 14) << right_justify(Row[1], 9)
       << right_justify(Row[2], 11);
    ListSeparator Break("\n");
    for (StringRef Line : split(Row[3], '\n'))
      OS << Break << (Line.empty() ? "" : "  ") << printable(Line);
    OS << '\n';
  }
  OS << (Result.Ladder.empty() ? "" : "\n");
  for (const Cluster &Each : Result.Clusters) {
    const Declared &Lead = Each.Places.front();
    OS << printable(displayPath(Lead.File)) << ':'
       << lineOnDisk(Result, Lead, Written) << ": " << tune::nameOf(Each.Format)
       << ": " << printable(someOf(Each.Names)) << ": "
       << printable(Each.Reason) << '\n';
  }
  printCauses(OS, causesOnDisk(Result.Source, Written));
  OS << (Result.Clusters.empty() ? "" : "\n");
  for (const std::string &Line : describeConclusion(Result))
    OS << printable(Line) << '\n';
}

/// JSON has no infinity, and null would compare as less than any tolerance.
static double finite(double Error) { return std::min(Error, 1e308); }

static void writeRung(json::OStream &Out, const Rung &Each) {
  Out.attribute("precision", bitsOf(Each.Format));
  Out.attribute("error", finite(Each.Outcome.error()));
  Out.attribute("seconds", Each.Seconds);
  Out.attribute("passes", Each.Passes);
  Out.attribute("changed_groups", Each.Changed);
  if (const Difference *First = Each.Outcome.firstBeyond(Each.Limit))
    Out.attribute("first_wrong", validUtf8(First->Result));
  if (Each.Outcome.Why != Verdict::Fault::None)
    Out.attribute("failure", validUtf8(Each.Outcome.summary(Infinity) + ": " +
                                       Each.Outcome.Detail));
}

static StringRef keyOf(Conclusion Found) {
  constexpr std::array<StringRef, 5> Keys{"ladder", "all-float", "mix",
                                          "no-mix-pays", "retest"};
  return Keys[static_cast<size_t>(Found)];
}

void printTuneJson(raw_ostream &OS, const TuneResult &Result, bool Written) {
  const MigrationResult &Source = Result.Source;
  printJsonReport(OS, Source.Files, {}, Source.Texts, [&](json::OStream &Out) {
    Out.attribute("answer", keyOf(Result.Found));
    writeObjects(Out, "ladder", Result.Ladder,
                 [&](const Rung &Each) { writeRung(Out, Each); });
    writeObjects(Out, "groups", Result.Clusters, [&](const Cluster &Each) {
      Out.attribute("names", json::Array(map_range(Each.Names, validUtf8)));
      Out.attribute("file", jsonPath(Each.Places.front().File));
      Out.attribute("line", lineOnDisk(Result, Each.Places.front(), Written));
      Out.attribute("precision", bitsOf(Each.Format));
      Out.attribute("reason", validUtf8(Each.Reason));
    });
    writeObjects(Out, "retests", Result.Retests, [&](const Retest &Each) {
      Out.attribute("run", validUtf8(Each.Run));
      Out.attribute("error", finite(Each.Outcome.error()));
      Out.attribute("passes", Each.Passes);
    });
    Out.attribute("runs", Result.Runs);
    Out.attribute("error", finite(Result.Error));
    Out.attribute("noise", finite(Result.Noise));
    Out.attribute("original_seconds", Result.OriginalSeconds);
    Out.attribute("seconds", Result.Seconds);
    Out.attribute("predicted_gain", Result.PredictedGain);
    Out.attribute("predicted_for", Result.PredictedFor);
    Out.attribute("held_out", validUtf8(Result.HeldOut));
    Out.attribute("restoring_macro", Result.RestoringMacro);
    Out.attribute("warnings",
                  json::Array(map_range(Result.Warnings, validUtf8)));
    writeCauses(Out, causesOnDisk(Source, Written));
    writeChangedFiles(Out, Source.Texts.changes());
  });
}

} // namespace floatclean
