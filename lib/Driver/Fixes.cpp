#include "floatclean/Driver/Fixes.h"
#include "EditSet.h"
#include "floatclean/Core/Serialize.h"
#include "floatclean/Core/Wording.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace floatclean {
namespace {

/// Each round applies fixes that do not overlap, then checks the code again.
constexpr unsigned MaxRounds = 16;

/// By file and qualified name.
using Functions = std::set<std::pair<std::string, std::string>>;
using Texts = std::map<std::string, std::string>;

/// Orders parses from better to worse.
using Health = std::pair<ParseStatus, unsigned>;

Health healthOf(const CheckedJob &Done) {
  return {Done.Parse.Status, Done.ErrorCount};
}

/// One parse that a set of fixes must not make worse.
struct Probe {
  /// The device job that this repeats, or whose host side it is.
  size_t Index = 0;
  Side Target = Side::Device;
};

struct Breakage {
  Probe Where;
  std::string Reason;
};

class FixPlanner {
public:
  FixPlanner(const Project &Input, const FindingFilter &Filter,
             const FixOptions &Options, const RunOptions &Run,
             Functions &Unsettled)
      : Input(Input), Filter(Filter), Options(Options), Run(Run),
        Unsettled(Unsettled) {}

  /// Gives up if the fixes of some functions keep calling for more, and adds
  /// those to `Unsettled`.
  std::optional<FixPlan> plan(std::vector<CheckedJob> Jobs);

private:
  std::vector<Finding> chooseFixes();
  std::string obstacleTo(const Finding &Found);
  bool isAsParsed(const std::string &File);
  std::string identityOf(const Finding &Found);
  void drop(const Finding &Found, const Twine &Reason);

  Texts textsWith(ArrayRef<Finding> Fixes);
  std::vector<Probe> probesFor(const Texts &Edited) const;
  std::vector<CheckedJob> parseWith(ArrayRef<Probe> Probes, Texts Edited) const;
  std::optional<Breakage> firstBreakage(ArrayRef<Probe> Probes,
                                        ArrayRef<CheckedJob> Parses);
  void dropFirstCulprit(std::vector<Finding> &Fixes, Breakage Broken);
  void applyRound(std::vector<Finding> Fixes);

  const Project &Input;
  const FindingFilter &Filter;
  const FixOptions &Options;
  const RunOptions &Run;
  Functions &Unsettled;
  FixPlan Plan;
  std::map<std::string, FileChange> Changes;
  std::map<std::string, bool> AsParsed;
  std::map<size_t, Health> HostHealth;
  std::set<std::string> FailedUnits;
  std::set<std::string> Dropped;
};

bool FixPlanner::isAsParsed(const std::string &File) {
  auto [Entry, IsNew] = AsParsed.try_emplace(File, true);
  if (IsNew) {
    uint64_t Hash = xxh3_64bits(Plan.Sources.get(File).text());
    for (const CheckedJob &Done : Plan.Jobs)
      for (const FileStamp &Read : Done.Parse.FilesRead)
        if (Read.File == File && Read.Hash != Hash)
          Entry->second = false;
  }
  return Entry->second;
}

std::string FixPlanner::obstacleTo(const Finding &Found) {
  if (Unsettled.contains({Found.Where.File, Found.Function}))
    return formatv("the fixes in '{0}' do not settle within {1} rounds",
                   Found.Function, MaxRounds);
  const Fix &Remedy = *Found.Remedy;
  for (const Edit &Change : Remedy.Edits) {
    if (!Input.selects(Change.File))
      return "the fix edits " + displayPath(Change.File) +
             ", which is outside the given paths";
    if (auto Known = Input.Includers.find(Change.File);
        Known != Input.Includers.end())
      for (const std::string &Includer : Known->second)
        if (FailedUnits.contains(Includer))
          return displayPath(Includer) +
                 " shares this code and could not be analysed";
    if (!isAsParsed(Change.File))
      return displayPath(Change.File) + " has changed since it was read";
    if (size_t{Change.Offset} + Change.Length >
        Plan.Sources.get(Change.File).text().size())
      return "the fix lies beyond the end of " + displayPath(Change.File);
  }
  EditSet Own;
  for (const Edit &Change : Remedy.Edits)
    if (!Own.tryAdd({{Change}}))
      return "the edits of the fix overlap";
  return "";
}

/// Stays the same from round to round, while offsets move.
std::string FixPlanner::identityOf(const Finding &Found) {
  const SourceFile &Source = Plan.Sources.get(Found.Where.File);
  return serialize(std::vector<std::string>{
      Found.Check, Found.Where.File, Found.Function,
      std::to_string(Found.Where.Line), Source.text(Found.Where).str()});
}

void FixPlanner::drop(const Finding &Found, const Twine &Reason) {
  Dropped.insert(identityOf(Found));
  Plan.Remarks.push_back(formatv(
      "{0}:{1}:{2}: not fixed: {3} [{4}]", displayPath(Found.Where.File),
      Found.Where.Line, Found.Where.Column, Reason.str(), Found.Check));
}

std::vector<Finding> FixPlanner::chooseFixes() {
  std::vector<Finding> Chosen;
  EditSet Taken;
  for (Finding &Found :
       summarize(Plan.Jobs, Input, Filter, Plan.Sources).Findings) {
    if (!Found.Remedy || Found.Remedy->Edits.empty() ||
        !Input.selects(Found.Where.File) ||
        !(Found.Remedy->isSafe() || Options.Unsafe) ||
        Dropped.contains(identityOf(Found)))
      continue;
    if (std::string Obstacle = obstacleTo(Found); !Obstacle.empty())
      drop(Found, Obstacle);
    else if (Taken.tryAdd(*Found.Remedy))
      Chosen.push_back(std::move(Found));
  }
  return Chosen;
}

/// The files that `Fixes` edit, as they would become.
Texts FixPlanner::textsWith(ArrayRef<Finding> Fixes) {
  std::map<std::string, std::vector<Edit>> ByFile;
  for (const Finding &Found : Fixes)
    for (const Edit &Change : Found.Remedy->Edits)
      ByFile[Change.File].push_back(Change);
  Texts Edited;
  for (auto &[File, Edits] : ByFile)
    Edited[File] =
        cantFail(applyEdits(Plan.Sources.get(File).text(), std::move(Edits)));
  return Edited;
}

std::vector<Probe> FixPlanner::probesFor(const Texts &Edited) const {
  std::vector<Probe> Probes;
  for (auto [Index, Done] : enumerate(Plan.Jobs)) {
    if (Done.Parse.Status == ParseStatus::Failed ||
        none_of(Done.Parse.FilesRead, [&](const FileStamp &Read) {
          return Edited.contains(Read.File);
        }))
      continue;
    Probes.push_back({Index, Side::Device});
    // The host sees the same code whatever the architecture.
    const auto &Architectures = Done.Work.Source.Flags.Architectures;
    if (Architectures.empty() || Architectures[0] == Done.Work.Architecture)
      Probes.push_back({Index, Side::Host});
  }
  return Probes;
}

std::vector<CheckedJob> FixPlanner::parseWith(ArrayRef<Probe> Probes,
                                              Texts Edited) const {
  for (const auto &[File, Earlier] : Changes)
    Edited.try_emplace(File, Earlier.After);
  std::vector<Job> Jobs;
  for (const Probe &Current : Probes)
    Jobs.emplace_back(Plan.Jobs[Current.Index].Work).Target = Current.Target;
  return checkJobs(Jobs, Run, Edited);
}

std::optional<Breakage> FixPlanner::firstBreakage(ArrayRef<Probe> Probes,
                                                  ArrayRef<CheckedJob> Parses) {
  // The host side of the old text matters only where the new text has errors.
  std::vector<Probe> Unknown;
  for (auto [Current, After] : zip(Probes, Parses))
    if (Current.Target == Side::Host && healthOf(After) != Health() &&
        !HostHealth.contains(Current.Index))
      Unknown.push_back(Current);
  for (auto [Current, Before] : zip(Unknown, parseWith(Unknown, {})))
    HostHealth[Current.Index] = healthOf(Before);

  for (auto [Current, After] : zip(Probes, Parses)) {
    bool IsHost = Current.Target == Side::Host;
    if (healthOf(After) == Health() ||
        healthOf(After) <= (IsHost ? HostHealth[Current.Index]
                                   : healthOf(Plan.Jobs[Current.Index])))
      continue;
    std::string Reason = formatv(
        "with the fix, {0} does not compile for the {1}",
        displayPath(After.Work.Source.File), IsHost ? "host" : "device");
    if (!After.Parse.Problems.empty())
      Reason += ": " + After.Parse.Problems.back().Cause;
    return Breakage{Current, Reason};
  }
  return std::nullopt;
}

/// Finds by bisection the first fix that cannot join those before it.
void FixPlanner::dropFirstCulprit(std::vector<Finding> &Fixes,
                                  Breakage Broken) {
  const Probe Failing = Broken.Where;
  // Fixes in files that this parse does not read cannot be at fault.
  std::vector<Finding> Suspects;
  copy_if(Fixes, std::back_inserter(Suspects), [&](const Finding &Found) {
    return any_of(Found.Remedy->Edits, [&](const Edit &Change) {
      return Plan.Jobs[Failing.Index].reads(Change.File);
    });
  });
  if (Suspects.empty())
    Suspects = Fixes;
  size_t Good = 0;
  size_t Bad = Suspects.size();
  while (Bad - Good > 1) {
    size_t Middle = (Good + Bad) / 2;
    Texts Edited = textsWith(ArrayRef(Suspects).take_front(Middle));
    if (auto Still = firstBreakage(Failing, parseWith(Failing, Edited))) {
      Bad = Middle;
      Broken = std::move(*Still);
    } else {
      Good = Middle;
    }
  }
  drop(Suspects[Good], Broken.Reason);
  erase(Fixes, Suspects[Good]);
}

void FixPlanner::applyRound(std::vector<Finding> Fixes) {
  Texts Edited;
  std::vector<Probe> Probes;
  std::vector<CheckedJob> Parses;
  while (true) {
    Edited = textsWith(Fixes);
    Probes = probesFor(Edited);
    Parses = parseWith(Probes, Edited);
    if (!firstBreakage(Probes, Parses))
      break;
    // Each parse that broke is mended alone before all are tried again. What
    // is dropped for one may have mended the next.
    size_t Tried = Fixes.size();
    for (auto [Current, After] : zip(Probes, Parses)) {
      std::optional<Breakage> Broken = firstBreakage(Current, After);
      if (Broken && Fixes.size() == Tried)
        dropFirstCulprit(Fixes, *Broken);
      while (Broken && !Fixes.empty()) {
        Broken = firstBreakage(Current, parseWith(Current, textsWith(Fixes)));
        if (Broken)
          dropFirstCulprit(Fixes, *Broken);
      }
    }
  }

  for (auto [Current, After] : zip(Probes, Parses))
    if (Current.Target == Side::Device)
      Plan.Jobs[Current.Index] = std::move(After);
  for (const auto &[File, Text] : Edited) {
    FileChange First{File, Plan.Sources.get(File).text().str()};
    Changes.try_emplace(File, std::move(First)).first->second.After = Text;
    Plan.Sources.set(File, Text);
  }
  move(Fixes, std::back_inserter(Plan.Fixed));
}

std::optional<FixPlan> FixPlanner::plan(std::vector<CheckedJob> Jobs) {
  Plan.Jobs = std::move(Jobs);
  for (const CheckedJob &Done : Plan.Jobs)
    if (Done.Parse.Status == ParseStatus::Failed)
      FailedUnits.insert(Done.Work.Source.File);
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
  for (FileChange &Change : make_second_range(Changes))
    if (Change.Before != Change.After)
      Plan.Changes.push_back(std::move(Change));
  return std::move(Plan);
}

} // namespace

FixPlan planFixes(ArrayRef<CheckedJob> Jobs, const Project &Input,
                  const FindingFilter &Filter, const FixOptions &Options,
                  const RunOptions &Run) {
  Functions Unsettled;
  while (true)
    if (auto Plan =
            FixPlanner(Input, Filter, Options, Run, Unsettled).plan(Jobs))
      return std::move(*Plan);
}

} // namespace floatclean
