#include "floatclean/Lint/Fixes.h"
#include "floatclean/Engine/Survey.h"
#include "floatclean/Engine/Validator.h"
#include "floatclean/Lint/Readers.h"
#include "floatclean/Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace floatclean {
namespace {

/// Each round applies fixes that do not overlap, then checks the code again.
constexpr unsigned MaxRounds = 16;

/// By file and qualified name.
using Functions = std::set<std::pair<std::string, std::string>>;

class FixPlanner {
public:
  FixPlanner(const Project &Input, const FindingFilter &Filter,
             const FixOptions &Options, const RunOptions &Run,
             Functions &Unsettled)
      : Input(Input), Filter(Filter), Options(Options), Run(Run),
        Unsettled(Unsettled) {}

  /// Gives up if the fixes of some functions keep calling for more, and adds
  /// those to `Unsettled`.
  std::optional<FixPlan> plan(std::vector<JobResult> Jobs, Workspace Sources);

private:
  std::vector<Finding> chooseFixes();
  std::string whyUnfixable(const Finding &Found) const;

  void drop(const Finding &Found, const Twine &Reason);
  ValidEdits validate(std::vector<Finding> &Fixes, bool KeepsStructure);
  void applyRound(std::vector<Finding> Fixes);

  /// A copy, since finding the readers adds to it.
  Project Input;
  const FindingFilter &Filter;
  const FixOptions &Options;
  const RunOptions &Run;
  Functions &Unsettled;
  FixPlan Plan;
  Readers Others{Input, Run};
  std::set<std::string> StaleFiles;
  std::set<std::string> FailedUnits;
  std::set<FindingKey> Dropped;
};

/// Why the fix cannot even be tried; empty if it can.
std::string FixPlanner::whyUnfixable(const Finding &Found) const {
  if (Unsettled.contains({Found.Where.File, Found.Function}))
    return formatv("the fixes in '{0}' do not settle within {1} rounds",
                   Found.Function, MaxRounds);
  std::vector<Edit> Edits = Found.SuggestedFix->Edits;
  for (const Edit &Change : Edits) {
    if (!Input.selects(Change.File))
      return "the fix edits " + displayPath(Change.File) +
             ", which is outside the given paths";
    if (auto Known = Input.Includers.find(Change.File);
        Known != Input.Includers.end())
      for (const std::string &Includer : Known->second)
        if (FailedUnits.contains(Includer))
          return displayPath(Includer) +
                 " shares this code and could not be analysed";
    if (StaleFiles.contains(Change.File))
      return displayPath(Change.File) + " has changed since it was read";
    if (Change.end() > Plan.Sources.get(Change.File).text().size())
      return "the fix lies beyond the end of " + displayPath(Change.File);
  }
  return normalizeEdits(Edits) ? "" : "the edits of the fix overlap";
}

void FixPlanner::drop(const Finding &Found, const Twine &Reason) {
  Dropped.insert(keyOf(Found, Plan.Sources));
  Plan.Remarks.push_back(formatv(
      "{0}:{1}:{2}: not fixed: {3} [{4}]", displayPath(Found.Where.File),
      Found.Where.Line, Found.Where.Column, Reason.str(), Found.Check));
}

std::vector<Finding> FixPlanner::chooseFixes() {
  CheckResult Result = summarize(Plan.Jobs, Input, Filter, Plan.Sources);
  if (Others.addTo(Plan.Jobs, Result.Findings, Plan.Sources))
    Result = summarize(Plan.Jobs, Input, Filter, Plan.Sources);
  StaleFiles = findStaleFiles(Plan.Jobs, Input, Plan.Sources);
  std::vector<Finding> Chosen;
  EditSet Taken;
  for (Finding &Found : Result.Findings) {
    const std::optional<Fix> &TheFix = Found.SuggestedFix;
    if (!TheFix || TheFix->Edits.empty() || !Input.selects(Found.Where.File) ||
        !(TheFix->isSafe() || Options.Unsafe) ||
        (Options.Only && Options.Only != std::pair(Found.Where, Found.Check)) ||
        Dropped.contains(keyOf(Found, Plan.Sources)))
      continue;
    if (std::string Reason = whyUnfixable(Found); !Reason.empty())
      drop(Found, Reason);
    else if (Taken.tryAdd(TheFix->Edits))
      Chosen.push_back(std::move(Found));
  }
  return Chosen;
}

/// Drops from `Fixes` those that do harm.
ValidEdits FixPlanner::validate(std::vector<Finding> &Fixes,
                                bool KeepsStructure) {
  std::vector<std::vector<Edit>> Groups;
  Groups.reserve(Fixes.size());
  for (const Finding &Found : Fixes)
    Groups.push_back(Found.SuggestedFix->Edits);
  auto Apply = [&](ArrayRef<size_t> Indices) {
    std::vector<Edit> Edits;
    for (size_t Index : Indices)
      append_range(Edits, Groups[Index]);
    Workspace Edited = Plan.Sources;
    cantFail(Edited.apply(std::move(Edits)));
    return Edited;
  };
  Validator Judged =
      KeepsStructure
          ? Validator(Plan.Jobs, Plan.Sources, checkAndStructureTask(), Run,
                      compareStructures)
          : Validator(Plan.Jobs, Plan.Sources, checkTask(), Run);
  ValidEdits Valid = Judged.dropBreakingEdits(Groups, Apply);
  for (const auto &[Index, Reason] : Valid.Dropped) {
    drop(Fixes[Index], "with the fix, " + Reason);
    Plan.Dropped[keyOf(Fixes[Index], Plan.Sources)] = "with the fix, " + Reason;
  }
  std::vector<Finding> Kept;
  Kept.reserve(Valid.Kept.size());
  for (size_t Index : Valid.Kept)
    Kept.push_back(std::move(Fixes[Index]));
  Fixes = std::move(Kept);
  return Valid;
}

void FixPlanner::applyRound(std::vector<Finding> Fixes) {
  // An unsafe fix may say that it picks another overload, and a vector rewrite
  // is there to change statements.
  std::vector<Finding> Judged, Rest;
  for (Finding &Found : Fixes)
    (Found.SuggestedFix->isSafe() && Found.Family != CheckFamily::Memory
         ? Judged
         : Rest)
        .push_back(std::move(Found));
  ValidEdits Valid;
  if (!Judged.empty())
    Valid = validate(Judged, /*KeepsStructure=*/true);
  if (!Rest.empty()) {
    move(Rest, std::back_inserter(Judged));
    Valid = validate(Judged, /*KeepsStructure=*/false);
  }
  move(Judged, std::back_inserter(Plan.Fixed));
  for (Trial &Each : Valid.Trials)
    if (Each.Result.Input.CompiledFor ==
        Plan.Jobs[Each.Reader].Input.CompiledFor)
      Plan.Jobs[Each.Reader] = std::move(Each.Result);
  Plan.Sources = std::move(Valid.Files);
}

std::optional<FixPlan> FixPlanner::plan(std::vector<JobResult> Jobs,
                                        Workspace Sources) {
  Plan.Jobs = std::move(Jobs);
  Plan.Sources = std::move(Sources);
  for (const JobResult &Done : Plan.Jobs)
    if (Done.Parse.hasFailed())
      FailedUnits.insert(Done.file());
  for (unsigned Round = 0; Round == 0 || !Options.OneRound; ++Round) {
    std::vector<Finding> Fixes = chooseFixes();
    if (Fixes.empty())
      break;
    if (Round == MaxRounds) {
      for (const Finding &Found : Fixes)
        Unsettled.emplace(Found.Where.File, Found.Function);
      return std::nullopt;
    }
    applyRound(std::move(Fixes));
  }
  return std::move(Plan);
}

} // namespace

FindingKey keyOf(const Finding &Found, const Workspace &Sources) {
  const Place &Where = Found.Where;
  return {Found.Check, Where.File, Found.Function,
          Sources.lineBeforeEdits(Where.File, Where.Line),
          Sources.get(Where.File).text(Where).str()};
}

FixPlan planFixes(ArrayRef<JobResult> Jobs, const Project &Input,
                  const Workspace &Sources, const FindingFilter &Filter,
                  const FixOptions &Options, const RunOptions &Run) {
  Functions Unsettled;
  while (true)
    if (auto Plan = FixPlanner(Input, Filter, Options, Run, Unsettled)
                        .plan(Jobs, Sources))
      return std::move(*Plan);
}

Error FixPlan::write() const {
  if (Error Failure = writeChanges(Sources.changes()))
    return createStringError(toString(std::move(Failure)) +
                             "; the fixes were not applied");
  return Error::success();
}

} // namespace floatclean
