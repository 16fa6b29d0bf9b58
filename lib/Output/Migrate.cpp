#include "floatclean/Output/Migrate.h"
#include "floatclean/Output/Json.h"
#include "floatclean/Output/Messages.h"
#include "floatclean/Output/Text.h"
#include "floatclean/Support/Diff.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace floatclean {

/// With the summary and some notes, these fit in 30 lines.
constexpr size_t MostLines = 20;

static void printItem(raw_ostream &OS, const ReviewItem &Item) {
  OS << printable(displayPath(Item.File)) << ':' << Item.Line
     << ": review: " << printable(Item.text());
}

static void printCause(raw_ostream &OS, const RootCause &Cause) {
  printItem(OS, Cause.At);
  std::vector<std::string> Extent;
  if (Cause.Fp64Share > 0)
    Extent.push_back(
        Cause.Fp64Share < 0.01
            ? "under 1% of the FP64 left"
            : formatv("{0:f0}% of the FP64 left", 100 * Cause.Fp64Share).str());
  if (Cause.OtherPlaces)
    Extent.push_back(counted(Cause.OtherPlaces, "more place") + " like it");
  if (!Extent.empty())
    OS << " [" << join(Extent, "; ") << ']';
  OS << (Cause.Cure.empty() ? "" : "; cure: ") << printable(Cause.Cure) << '\n';
}

/// Where some must go, the smallest causes of FP64 make room for the others,
/// since those may make results wrong.
void printCauses(raw_ostream &OS, std::vector<RootCause> Causes) {
  size_t Total = Causes.size();
  size_t WithFp64 = count_if(
      Causes, [](const RootCause &Each) { return Each.Fp64Share > 0; });
  while (Causes.size() > MostLines)
    Causes.erase(WithFp64 > MostLines / 2 ? Causes.begin() + --WithFp64
                                          : Causes.end() - 1);
  for (const RootCause &Cause : Causes)
    printCause(OS, Cause);
  if (Total > Causes.size())
    OS << "... and " << Total - Causes.size() << " more\n";
}

static json::Object jsonOf(const ReviewItem &Item) {
  return json::Object{{"file", jsonPath(Item.File)},
                      {"line", Item.Line},
                      {"reason", validUtf8(Item.text())}};
}

void writeCauses(json::OStream &Json, ArrayRef<RootCause> Causes) {
  Json.attributeArray("causes", [&] {
    for (const RootCause &Cause : Causes) {
      json::Object Row = jsonOf(Cause.At);
      Row["cure"] = validUtf8(Cause.Cure);
      Row["fp64_share"] = Cause.Fp64Share;
      Json.value(std::move(Row));
    }
  });
}

std::vector<RootCause> causesOnDisk(const MigrationResult &Result,
                                    bool Written) {
  std::vector<RootCause> Causes = Result.Causes;
  if (Written)
    for (RootCause &Cause : Causes)
      Cause.At = Result.afterChanges(Cause.At);
  return Causes;
}

void printMigration(raw_ostream &OS, OutputFormat Format,
                    const MigrationResult &Result, bool Written,
                    bool FullReview) {
  auto OnDisk = [&](const ReviewItem &Item) {
    return Written ? Result.afterChanges(Item) : Item;
  };
  std::vector<RootCause> Causes = causesOnDisk(Result, Written);
  if (Format == OutputFormat::Json)
    return printJsonReport(OS, Result.Files, {}, Result.Texts,
                           [&](json::OStream &Json) {
                             writeChangedFiles(Json, Result.Texts.changes());
                             writeCauses(Json, Causes);
                             Json.attributeArray("review", [&] {
                               for (const ReviewItem &Item : Result.Review)
                                 Json.value(jsonOf(OnDisk(Item)));
                             });
                           });
  if (!Written) {
    std::vector<FileChange> Changes = Result.Texts.changes();
    printUnifiedDiff(OS, Changes);
    remarkOnPatchFolder(Changes);
  }
  // `git apply` and `patch` skip the review after the diff.
  if (!FullReview && !Causes.empty())
    return printCauses(OS, std::move(Causes));
  for (const ReviewItem &Item : Result.Review) {
    printItem(OS, OnDisk(Item));
    OS << '\n';
  }
}

void printMigrationSummary(const MigrationResult &Result, bool Written) {
  for (const std::string &Warning : Result.Warnings)
    printWarning(Warning);
  outs().flush();
  for (const std::string &Sentence : Result.Summary)
    errs() << Sentence << '\n';
  size_t Changed = Result.Texts.changes().size();
  if (Changed == 0)
    errs() << "Nothing to change";
  else
    errs() << (Written ? "Wrote " : "Would write ") << counted(Changed, "file");
  errs() << "; " << counted(Result.Review.size(), "place") << " to review"
         << (Result.Causes.empty() ? "." : ", which --full-review lists.");
  if (!Written && Changed > 0)
    errs() << " Add --write to apply this.";
  errs() << '\n';
}

} // namespace floatclean
