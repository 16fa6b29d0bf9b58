#include "floatclean/Driver/CheckProject.h"
#include "floatclean/Core/Merge.h"
#include "floatclean/Core/Wording.h"
#include "floatclean/Driver/CheckSelection.h"
#include "floatclean/Driver/Suppressions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace floatclean {
namespace {

bool isSelected(const Project &Input, const std::string &File) {
  return binary_search(Input.SelectedFiles, File);
}

CheckLevel levelOf(const Finding &Found, const Project &Input) {
  auto InFile = Input.Levels.find(Found.Where.File);
  if (InFile == Input.Levels.end())
    return CheckLevel::On;
  auto Level = InFile->second.find(Found.Check);
  return Level == InFile->second.end() ? CheckLevel::On : Level->second;
}

/// A header was analysed as well as its best reader managed, unless some
/// reader stumbled in the header itself.
FileReport reportOnHeader(const std::string &File,
                          ArrayRef<const ParseReport *> Readers) {
  FileReport Report{File};
  for (const ParseReport *Reader : Readers)
    for (const ParseProblem &Problem : Reader->Problems)
      if (Problem.Where.File == File)
        Report.add({Reader->Status, {Problem}});
  if (Report.Status == ParseStatus::Complete)
    Report.add(**min_element(Readers, [](const auto *A, const auto *B) {
      return A->Status < B->Status;
    }));
  return Report;
}

void reportOnFiles(ArrayRef<CheckedJob> Jobs, const Project &Input,
                   CheckResult &Result) {
  std::map<std::string, FileReport> Reports;
  std::map<std::string, std::vector<const ParseReport *>> Readers;
  for (const CheckedJob &Done : Jobs) {
    const std::string &File = Done.Work.Source.File;
    bool Failed = Done.Parse.Status == ParseStatus::Failed;
    if (isSelected(Input, File))
      Reports.try_emplace(File, FileReport{File}).first->second.add(Done.Parse);
    else if (Failed && !Done.Parse.Problems.empty())
      Result.Remarks.push_back(
          formatv("{0} may include a checked header, but was not analysed: {1}",
                  displayPath(File), Done.Parse.Problems.front().Cause));
    for (const FileStamp &Read : Done.Parse.FilesRead)
      if (!Failed && !Read.IsSystem && isSelected(Input, Read.File))
        Readers[Read.File].push_back(&Done.Parse);
  }
  for (const auto &[File, Parses] : Readers)
    if (!Reports.contains(File))
      Reports.emplace(File, reportOnHeader(File, Parses));
  move(make_second_range(Reports), std::back_inserter(Result.Files));
}

} // namespace

CheckResult summarize(ArrayRef<CheckedJob> Jobs, const Project &Input,
                      const FindingFilter &Filter, SourceFiles &Sources) {
  CheckResult Result;
  reportOnFiles(Jobs, Input, Result);

  std::vector<CheckFacts> Facts;
  for (const CheckedJob &Done : Jobs)
    Facts.push_back(Done.Facts);
  CheckFacts Merged = mergeFacts(std::move(Facts));
  for (SilentRegion &Region : Merged.SilentRegions)
    if (isSelected(Input, Region.Where.File))
      Result.SilentRegions.push_back(std::move(Region));

  CheckSelection Selection(Filter.Checks);
  std::map<std::string, Suppressions> Comments;
  for (Finding &Found : Merged.Findings) {
    const std::string &File = Found.Where.File;
    if (!isSelected(Input, File))
      continue;
    auto [InFile, IsNew] = Comments.try_emplace(File, Sources.get(File));
    if (IsNew)
      for (const auto &[Line, Mistake] : InFile->second.mistakes())
        Result.Remarks.push_back(
            formatv("{0}:{1}: {2}", displayPath(File), Line, Mistake));

    CheckLevel Level = levelOf(Found, Input);
    if (Level == CheckLevel::Note || Level == CheckLevel::Warning)
      Found.Level =
          Level == CheckLevel::Note ? Severity::Note : Severity::Warning;

    if (InFile->second.silences(Found))
      Result.Suppressed.push_back(std::move(Found));
    else if (!Selection.contains(Found.Check, Level != CheckLevel::Off) ||
             (Filter.IgnoreFolded && Found.Fp64 == Fp64Cost::Folded))
      Result.Unwanted.push_back(std::move(Found));
    else
      Result.Findings.push_back(std::move(Found));
  }
  return Result;
}

CheckResult checkProject(const Project &Input, const FindingFilter &Filter,
                         const RunOptions &Run, SourceFiles &Sources) {
  return summarize(checkAllUnits(Input, Run), Input, Filter, Sources);
}

} // namespace floatclean
