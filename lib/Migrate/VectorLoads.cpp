#include "floatclean/Migrate/VectorLoads.h"
#include "floatclean/Analysis/Memory/PackRewrite.h"
#include "floatclean/Checks/Check.h"
#include "floatclean/Engine/Validator.h"
#include "floatclean/Lint/Suppressions.h"
#include "floatclean/Migrate/AddedHeaders.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/Serialize.h"
#include "floatclean/Support/Wording.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace clang;

namespace floatclean {
namespace {

struct RunOutcome {
  Place Where;
  /// Empty if the run is rewritten.
  std::string Refusal;
};

/// What one job would do to one instantiation of a function.
struct Proposal {
  Place Function;
  std::vector<Edit> Edits;
  std::vector<RunOutcome> Runs;

  size_t countRewritten() const {
    return llvm::count_if(
        Runs, [](const RunOutcome &Run) { return Run.Refusal.empty(); });
  }
};

std::vector<Proposal> propose(ParsedUnit &Unit, const Target &TheTarget) {
  ASTContext &AST = Unit.AST;
  DeviceCode Code = findDeviceCode(AST);
  MemoryTraces Memory(Code, TheTarget);
  llvm::DenseSet<SourceLocation> Local;
  for (const AccessTrace &Trace : Memory.Traces)
    Local.insert_range(Trace.LocalAccesses);
  std::map<std::string, Suppressions> Comments;

  std::vector<Proposal> Proposals;
  for (const auto &[Function, Runs] : findRunsByFunction(Memory)) {
    Proposal &Current = Proposals.emplace_back(
        Proposal{placeOf(Function->Decl->getBody()->getSourceRange(), AST)});
    PackPlanner Planner(Code, TheTarget, *Function);
    std::vector<PackPlan> Plans;
    for (const AdjacentRun &Run : Runs) {
      Place Where = placeFinding(Run.Members, AST).Where;
      if (Comments.try_emplace(Where.File, Unit.Files.get(Where.File))
              .first->second.silences(MemoryScalarAccess.Info.Name, Where.Line,
                                      Where.EndLine))
        continue;
      std::string &Refusal =
          Current.Runs.emplace_back(RunOutcome{Where}).Refusal;
      // Testing the address of a local array would force it out of registers.
      if (Local.contains(Run.Members.front()->At.Expr->getEndLoc()))
        Refusal = "another caller passes a local array here";
      else if (llvm::Expected<PackPlan> Plan = Planner.plan(Run))
        Plans.push_back(std::move(*Plan));
      else
        Refusal = llvm::toString(Plan.takeError());
    }
    if (!Plans.empty())
      Current.Edits = editsFor(Plans, PackStyle::Guarded, *Function->Decl);
  }
  return Proposals;
}

/// Picks one of the proposals for a function. Each is right for any types and
/// constants, so the one that rewrites most is taken, but none that rewrites a
/// run which another refuses. Returns null if that leaves none.
const Proposal *choose(llvm::ArrayRef<Proposal> Proposals,
                       std::map<Place, std::string> &Refusals) {
  for (const Proposal &Candidate : Proposals)
    for (const RunOutcome &Run : Candidate.Runs)
      if (!Run.Refusal.empty())
        Refusals.try_emplace(Run.Where, Run.Refusal);
  const Proposal *Chosen = nullptr;
  for (const Proposal &Candidate : Proposals)
    if ((!Chosen || Candidate.countRewritten() > Chosen->countRewritten()) &&
        llvm::none_of(Candidate.Runs, [&](const RunOutcome &Run) {
          return Run.Refusal.empty() && Refusals.contains(Run.Where);
        }))
      Chosen = &Candidate;
  std::set<unsigned> ChosenLines;
  if (Chosen)
    for (const RunOutcome &Run : Chosen->Runs)
      ChosenLines.insert(Run.Where.Line);
  for (const Proposal &Other : Proposals)
    for (const RunOutcome &Run : Other.Runs)
      if (!ChosenLines.contains(Run.Where.Line))
        Refusals.try_emplace(Run.Where,
                             "other instantiations or builds of this "
                             "function need another rewrite");
  return Chosen;
}

const TaskKind ProposeRewrites("vector-loads", [](const Job &TheJob,
                                                  ParsedUnit &Unit, StringRef) {
  return serialize(TheJob.CompiledFor == Side::Device
                       ? propose(Unit, TheJob.target())
                       : std::vector<Proposal>());
});

/// At most one for each function of the selected files.
std::vector<Proposal> chooseRewrites(const Survey &Surveyed,
                                     std::map<Place, std::string> &Refusals) {
  std::map<Place, std::vector<Proposal>> ByFunction;
  for (const JobResult &Result : Surveyed.Results)
    for (Proposal &Found : Result.facts<std::vector<Proposal>>())
      if (Surveyed.Sources.selects(Found.Function.File))
        ByFunction[Found.Function].push_back(std::move(Found));
  std::vector<Proposal> Rewrites;
  for (const auto &[Function, Proposals] : ByFunction)
    if (const Proposal *Chosen = choose(Proposals, Refusals);
        Chosen && Chosen->countRewritten())
      Rewrites.push_back(*Chosen);
  return Rewrites;
}

/// The edits of some of `Rewrites`, and the header that they need.
MigrationPlan planFor(ArrayRef<Proposal> Rewrites, ArrayRef<size_t> Indices,
                      const Workspace &Texts) {
  MigrationPlan Plan;
  std::set<std::string> Files;
  for (size_t Index : Indices) {
    llvm::append_range(Plan.Edits, Rewrites[Index].Edits);
    Files.insert(Rewrites[Index].Function.File);
  }
  if (Files.empty())
    return Plan;
  std::string Header = addRuntimeHeader(
      "vector_access", commonFolder(llvm::to_vector(Files)), Texts, Plan);
  for (const std::string &File : Files)
    addInclude(File, Texts.get(File).text(), Header, Plan.Edits);
  return Plan;
}

} // namespace

llvm::Expected<MigrationResult> migrateToVectorLoads(const Project &Input,
                                                     const RunOptions &Run) {
  MigrationResult Result;
  Survey Surveyed = surveyProgram(Input, ProposeRewrites.task(), Run, Result);
  if (!Result.isComplete())
    return Result;
  std::map<Place, std::string> Refusals;
  std::vector<Proposal> Rewrites = chooseRewrites(Surveyed, Refusals);

  std::vector<std::vector<Edit>> Groups;
  Groups.reserve(Rewrites.size());
  for (const Proposal &Each : Rewrites)
    Groups.push_back(Each.Edits);
  auto Apply = [&](ArrayRef<size_t> Indices) {
    MigrationResult Candidate;
    // If the edits do not fit the text, applying the final plan says so.
    llvm::consumeError(applyPlan(planFor(Rewrites, Indices, Surveyed.Texts),
                                 Surveyed, Candidate));
    return Candidate.Texts;
  };
  ValidEdits Valid = Validator(Surveyed.Results, Surveyed.Texts, Task(), Run)
                         .dropBreakingEdits(Groups, Apply);
  for (const auto &[Index, Reason] : Valid.Dropped)
    for (const RunOutcome &Each : Rewrites[Index].Runs)
      Refusals.try_emplace(Each.Where, "with the rewrite, " + Reason);

  MigrationPlan Plan = planFor(Rewrites, Valid.Kept, Surveyed.Texts);
  for (const auto &[Where, Reason] : Refusals)
    Plan.Review.push_back({Where.File, Where.Line, "left scalar: " + Reason});
  size_t Rewritten = 0;
  for (size_t Index : Valid.Kept)
    Rewritten += Rewrites[Index].countRewritten();
  Plan.Summary.push_back(
      llvm::formatv("{0} of adjacent accesses widened, {1} left scalar.",
                    counted(Rewritten, "run"), Refusals.size()));
  if (llvm::Error Failure = applyPlan(std::move(Plan), Surveyed, Result))
    return Failure;
  return Result;
}

} // namespace floatclean
