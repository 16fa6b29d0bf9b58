// floatclean migrate

#include "floatclean/Output/Migrate.h"
#include "Command.h"
#include "floatclean/Migrate/PrecisionMigration.h"
#include "floatclean/Migrate/VectorLoads.h"
#include "floatclean/Output/Messages.h"

using namespace llvm;

namespace floatclean {
namespace {

using Origin = PrecisionOptions::Origin;

/// A row of `Kinds`.
enum KindIndex : size_t {};

struct MigrateOptions : CommonOptions {
  MigrateOptions();

  cl::opt<KindIndex> To{"to", cl::Required, cl::desc("What to migrate to")};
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
  cl::list<std::string> Change{
      "change", cl::CommaSeparated, cl::value_desc("GLOB"),
      cl::desc("Change these although the review gives a reason to keep them")};
  cl::opt<bool> KeepSums{
      "keep-sums", cl::desc("Leave the accumulators of long sums double")};
  cl::opt<bool> FullReview{
      "full-review",
      cl::desc("Print every place to review, not just the causes")};
};

template <bool DoubleSingle>
Expected<MigrationResult> toPrecision(const MigrateOptions &Options,
                                      const Project &Input) {
  return migratePrecision(Input,
                          {Options.From,
                           Options.Name,
                           {{Options.Only.begin(), Options.Only.end()},
                            {Options.Keep.begin(), Options.Keep.end()},
                            {Options.Change.begin(), Options.Change.end()},
                            Options.KeepSums},
                           DoubleSingle},
                          Options.runOptions());
}

Expected<MigrationResult> toVectorLoads(const MigrateOptions &Options,
                                        const Project &Input) {
  for (const cl::Option *Unused : std::initializer_list<const cl::Option *>{
           &Options.From, &Options.Name, std::addressof(Options.Only),
           std::addressof(Options.Keep), std::addressof(Options.Change),
           &Options.KeepSums})
    if (Unused->getNumOccurrences())
      return createStringError("--" + Unused->ArgStr +
                               " does not apply to --to=vector-loads; choose "
                               "files by path, and keep lines with NOLINT");
  return migrateToVectorLoads(Input, Options.runOptions());
}

struct MigrationKind {
  StringRef Name;
  StringRef Description;
  Expected<MigrationResult> (*Run)(const MigrateOptions &, const Project &);
};

constexpr MigrationKind Kinds[] = {
    {"typedef", "One type that a macro sets to float or double",
     toPrecision<false>},
    {"double-single", "The same, with a pair of floats as its default",
     toPrecision<true>},
    {"vector-loads", "Wide loads and stores behind a test of the alignment",
     toVectorLoads},
};

MigrateOptions::MigrateOptions() {
  for (auto [Index, Row] : enumerate(Kinds))
    To.getParser().addLiteralOption(Row.Name, KindIndex(Index),
                                    Row.Description);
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
  if (any_of(Input->Units, [](const Unit &Source) {
        return Source.Flags.Lang == Language::OpenCl;
      }))
    printRemark("OpenCL kernels are not migrated, and the buffers that the "
                "host gives them keep their types");
  Expected<MigrationResult> Result = Kinds[Options.To].Run(Options, *Input);
  if (!Result)
    return Result.takeError();
  if (Options.Write)
    if (Error Failure = writeMigration(*Result, *Input, Options.AllowDirty))
      return Failure;

  printMigration(outs(), Options.Format, *Result, Options.Write,
                 Options.FullReview);
  if (!Result->isComplete()) {
    printFileProblems(Result->Files);
    return createStringError(
        "nothing was migrated, because every unit must parse completely\nhelp: "
        "put files that your build does not compile under 'exclude' in "
        ".floatclean.yaml");
  }
  printMigrationSummary(*Result, Options.Write);
  return ExitStatus::Clean;
}

} // namespace floatclean
