#include "CheckOptions.h"
#include "floatclean/Lint/CheckSelection.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace floatclean {

FilterOptions::FilterOptions()
    : Choosing("Choosing findings"),
      Checks(
          "checks", cl::cat(Choosing), cl::value_desc("GLOBS"),
          cl::desc("Which checks to report, as in 'fp64-*,-fp64-promotion'")),
      IgnoreFolded("ignore-folded", cl::cat(Choosing),
                   cl::desc("Leave out FP64 that the compiler optimises away")),
      BaselineFile("baseline", cl::cat(Choosing), cl::value_desc("FILE"),
                   cl::desc("Report only findings that FILE does not list")) {}

Expected<FindingFilter> FilterOptions::filter() const {
  FindingFilter Filter{join(Checks, ",")};
  if (IgnoreFolded.getNumOccurrences())
    Filter.IgnoreFolded = IgnoreFolded.getValue();
  if (Error Invalid = CheckSelection(Filter.Checks).validate())
    return Invalid;
  return Filter;
}

CheckCommandOptions::CheckCommandOptions()
    : Fixing("Fixing"),
      Fix("fix", cl::cat(Fixing), cl::desc("Apply the safe fixes")),
      UnsafeFixes("unsafe-fixes", cl::cat(Fixing),
                  cl::desc("Make --fix, --diff and --export-fixes take the "
                           "unsafe ones too")),
      Diff("diff", cl::cat(Fixing),
           cl::desc("Print the fixes as a patch, and change no file")),
      ExportFixes("export-fixes", cl::cat(Fixing), cl::value_desc("FILE"),
                  cl::desc("Write the fixes for clang-apply-replacements")),
      ChangedSince(
          "changed-since", cl::cat(Choosing), cl::value_desc("REV"),
          cl::desc("Report only on lines changed since a git revision")),
      WriteBaseline("write-baseline", cl::cat(Choosing), cl::value_desc("FILE"),
                    cl::desc("List the present findings in FILE")),
      ShardText("shard", cl::cat(Choosing), cl::value_desc("I/N"),
                cl::desc("Check the I-th of N parts of the project")),
      Output("output", cl::cat(Category), cl::value_desc("FILE"),
             cl::desc("Write --format to FILE, and print text as usual")) {
  auto &Formats = Format.getParser();
  Formats.addLiteralOption("sarif", OutputFormat::Sarif, "SARIF 2.1.0");
  Formats.addLiteralOption("github", OutputFormat::GitHub,
                           "GitHub Actions annotations");
  Formats.addLiteralOption("gitlab", OutputFormat::GitLab,
                           "GitLab Code Quality");
}

Error CheckCommandOptions::read(const CommandLine &Line) {
  if (Error Invalid = Line.parse())
    return Invalid;
  // In a script, an empty value is a variable that was never set.
  for (const cl::opt<std::string> *Option :
       {&ExportFixes, &ChangedSince, &BaselineFile, &WriteBaseline, &ShardText,
        &Output})
    if (Option->getNumOccurrences() && Option->empty())
      return createStringError("--" + Option->ArgStr + " needs a value");
  for (const auto *Option : {&ExportFixes, &WriteBaseline, &Output})
    if (Error Refused = refuseSourceAsOutput(*Option))
      return Refused;

  const struct {
    const cl::Option &One;
    const cl::Option &Other;
    StringRef Why;
  } Conflicts[] = {
      {Fix, ShardText, "a fix in a header must suit the units of every shard"},
      {Diff, ShardText, "a fix in a header must suit the units of every shard"},
      {ExportFixes, ShardText,
       "a fix in a header must suit the units of every shard"},
      {WriteBaseline, ShardText, "a baseline lists all findings"},
      {WriteBaseline, ChangedSince, "a baseline lists all findings"}};
  for (const auto &[One, Other, Why] : Conflicts)
    if (One.getNumOccurrences() && Other.getNumOccurrences())
      return createStringError("--" + One.ArgStr + " cannot be used with --" +
                               Other.ArgStr + ": " + Why);

  if (Output == "-")
    Output = "";
  if (!Format.getNumOccurrences() && Output.ends_with(".sarif"))
    Format = OutputFormat::Sarif;
  else if (!Format.getNumOccurrences() && Output.ends_with(".json"))
    Format = OutputFormat::Json;
  if (Diff && Output.empty() && Format != OutputFormat::Text &&
      Format != OutputFormat::Json)
    return createStringError(
        "--diff prints a patch; send this --format to a file with --output");
  return Error::success();
}

} // namespace floatclean
