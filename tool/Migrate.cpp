// floatclean migrate

#include "Command.h"
#include "floatclean/Core/Diff.h"
#include "floatclean/Core/Wording.h"
#include "floatclean/Migrate/PrecisionMigration.h"
#include "floatclean/Migrate/RunMigration.h"
#include "floatclean/Migrate/VectorLoads.h"
#include "floatclean/Output/Json.h"
#include "floatclean/Output/Messages.h"
#include "floatclean/Output/Text.h"

using namespace llvm;

namespace floatclean {
namespace {

using Origin = PrecisionOptions::Origin;

/// A row of `Targets`.
enum TargetIndex : size_t {};

struct MigrateOptions : CommonOptions {
  MigrateOptions();

  cl::opt<TargetIndex> To{"to", cl::Required, cl::desc("What to migrate to")};
  cl::opt<bool> Write{"write", cl::desc("Change the files, and print no diff")};
  cl::opt<bool> AllowDirty{
      "allow-dirty", cl::desc("Write although git has uncommitted changes")};
  cl::opt<Origin> From{
      "from", cl::init(Origin::MostUsed),
      cl::desc("Which type to replace (default: what most device code uses)"),
      cl::values(clEnumValN(Origin::Float, "float", "Leave double alone"),
                 clEnumValN(Origin::Double, "double", "Leave float alone"),
                 clEnumValN(Origin::Both, "both", "Replace both"))};
  cl::opt<std::string> Name{"name", cl::init("FLOAT"), cl::value_desc("NAME"),
                            cl::desc("The new type's name (default: FLOAT)")};
  cl::list<std::string> Only{
      "only", cl::CommaSeparated, cl::value_desc("GLOB"),
      cl::desc("Change only these functions, variables, types or files")};
  cl::list<std::string> Keep{
      "keep", cl::CommaSeparated, cl::value_desc("GLOB"),
      cl::desc("Leave these functions, variables, types or files as they are")};
};

template <bool DoubleSingle>
Expected<std::unique_ptr<Migration>> toPrecision(const MigrateOptions &Options,
                                                 const Project &Input) {
  return createPrecisionMigration({Options.From,
                                   Options.Name,
                                   {Options.Only.begin(), Options.Only.end()},
                                   {Options.Keep.begin(), Options.Keep.end()},
                                   DoubleSingle},
                                  Input);
}

Expected<std::unique_ptr<Migration>>
toVectorLoads(const MigrateOptions &Options, const Project &) {
  for (const cl::Option *Unused : std::initializer_list<const cl::Option *>{
           &Options.From, &Options.Name, std::addressof(Options.Only),
           std::addressof(Options.Keep)})
    if (Unused->getNumOccurrences())
      return createStringError("--" + Unused->ArgStr +
                               " does not apply to --to=vector-loads; choose "
                               "files by path, and keep lines with NOLINT");
  return createVectorLoadsMigration();
}

struct Target {
  StringRef Name;
  StringRef Description;
  Expected<std::unique_ptr<Migration>> (*Create)(const MigrateOptions &,
                                                 const Project &);
};

constexpr Target Targets[] = {
    {"typedef", "One type that a macro sets to float or double",
     toPrecision<false>},
    {"double-single", "The same, with a pair of floats as its default",
     toPrecision<true>},
    {"vector-loads", "Wide loads and stores behind a test of the alignment",
     toVectorLoads},
};

MigrateOptions::MigrateOptions() {
  for (auto [Index, Row] : enumerate(Targets))
    To.getParser().addLiteralOption(Row.Name, TargetIndex(Index),
                                    Row.Description);
}

void printJson(const MigrationResult &Result, ArrayRef<ReviewItem> Review) {
  SourceFiles Unused;
  printJsonReport(outs(), Result.Files, {}, Unused, [&](json::OStream &Json) {
    Json.attributeArray("changed", [&] {
      for (const FileChange &Change : Result.Changes)
        Json.value(jsonPath(Change.File));
    });
    Json.attributeArray("review", [&] {
      for (const ReviewItem &Item : Review)
        Json.value(json::Object{{"file", jsonPath(Item.File)},
                                {"line", Item.Line},
                                {"reason", validUtf8(Item.text())}});
    });
  });
}

/// `git apply` and `patch` skip the review list after the diff.
void printText(const MigrationResult &Result, ArrayRef<ReviewItem> Review,
               bool Written) {
  if (!Written)
    for (const FileChange &Change : Result.Changes)
      printUnifiedDiff(outs(), Change);
  for (const ReviewItem &Item : Review)
    outs() << printable(displayPath(Item.File)) << ':' << Item.Line
           << ": review: " << printable(Item.text()) << '\n';
}

void printSummary(const MigrationResult &Result, bool Written) {
  for (const std::string &Warning : Result.Warnings)
    printWarning(Warning);
  outs().flush();
  for (const std::string &Sentence : Result.Summary)
    errs() << Sentence << '\n';
  if (Result.Changes.empty())
    errs() << "Nothing to change";
  else
    errs() << (Written ? "Wrote " : "Would write ")
           << counted(Result.Changes.size(), "file");
  errs() << "; " << counted(Result.Review.size(), "place") << " to review.";
  if (!Written && !Result.Changes.empty())
    errs() << " Add --write to apply this.";
  errs() << '\n';
}

} // namespace

Expected<ExitStatus> runMigrate(const CommandLine &Line) {
  MigrateOptions Options;
  if (Error Invalid = Line.parse())
    return Invalid;
  ProjectOptions Wanted = Options.projectOptions(Line);
  Wanted.WithHostUnits = true;
  Expected<Project> Input = openProject(Wanted);
  if (!Input)
    return Input.takeError();
  auto Kind = Targets[Options.To].Create(Options, *Input);
  if (!Kind)
    return Kind.takeError();
  Expected<MigrationResult> Result =
      runMigration(*Input, **Kind, Options.runOptions());
  if (!Result)
    return Result.takeError();

  if (Options.Write) {
    if (!Options.AllowDirty)
      if (Error Dirty = requireCommitted(*Input, Result->Changes))
        return Dirty;
    if (Error Failed = writeChanges(Result->Changes))
      return Failed;
  }
  std::vector<ReviewItem> Review =
      Options.Write ? Result->Review : Result->reviewBeforeChanges();
  if (Options.Format == OutputFormat::Json)
    printJson(*Result, Review);
  else
    printText(*Result, Review, Options.Write);
  if (!Result->isComplete()) {
    printFileProblems(Result->Files);
    return createStringError(
        "nothing was migrated, because every unit must parse completely\nhelp: "
        "put files that your build does not compile under 'exclude' in "
        ".floatclean.yaml");
  }
  printSummary(*Result, Options.Write);
  return ExitStatus::Clean;
}

} // namespace floatclean
