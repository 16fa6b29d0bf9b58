#include "floatclean/Migrate/VectorLoads.h"
#include "floatclean/Analysis/PackRewrite.h"
#include "floatclean/Core/Serialize.h"
#include "floatclean/Core/Wording.h"
#include "floatclean/Driver/Suppressions.h"
#include "floatclean/Migrate/AddedHeaders.h"
#include <set>

using namespace clang;

namespace floatclean {
namespace {

struct Verdict {
  Place Where;
  /// Empty if the run is rewritten.
  std::string Refusal;
};

/// What one job would do to one instantiation of a function.
struct Proposal {
  Place Function;
  std::vector<Edit> Edits;
  std::vector<Verdict> Runs;

  size_t rewritten() const {
    return llvm::count_if(
        Runs, [](const Verdict &Run) { return Run.Refusal.empty(); });
  }
};

auto fieldsOf(Verdict &V) { return std::tie(V.Where, V.Refusal); }
auto fieldsOf(Proposal &V) { return std::tie(V.Function, V.Edits, V.Runs); }

std::vector<Proposal> propose(ASTContext &AST, const CodegenMode &Codegen) {
  DeviceCode Code = findDeviceCode(AST);
  MemoryTraces Memory(Code, Codegen);
  llvm::DenseSet<SourceLocation> Local;
  for (const AccessTrace &Trace : Memory.Traces)
    Local.insert_range(Trace.LocalAccesses);
  SourceFiles Sources;
  std::map<std::string, Suppressions> Comments;

  std::vector<Proposal> Proposals;
  for (const auto &[Function, Runs] : findRunsByFunction(Memory)) {
    Proposal &Current = Proposals.emplace_back(
        Proposal{placeOf(Function->Decl->getBody()->getSourceRange(), AST)});
    PackPlanner Planner(Code, *Function);
    std::vector<PackPlan> Plans;
    for (const AdjacentRun &Run : Runs) {
      Place Where = placeFinding(Run.Members, AST).Where;
      if (Comments.try_emplace(Where.File, Sources.get(Where.File))
              .first->second.silences("memory-scalar-access", Where.Line,
                                      Where.EndLine))
        continue;
      std::string &Refusal = Current.Runs.emplace_back(Verdict{Where}).Refusal;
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

/// Each proposal holds for any types and constants, so the fullest is taken,
/// unless it rewrites a run that another refuses. Returns null if all do.
const Proposal *choose(llvm::ArrayRef<Proposal> Proposals,
                       std::map<Place, std::string> &Refusals) {
  for (const Proposal &Candidate : Proposals)
    for (const Verdict &Run : Candidate.Runs)
      if (!Run.Refusal.empty())
        Refusals.try_emplace(Run.Where, Run.Refusal);
  const Proposal *Chosen = nullptr;
  for (const Proposal &Candidate : Proposals)
    if ((!Chosen || Candidate.rewritten() > Chosen->rewritten()) &&
        llvm::none_of(Candidate.Runs, [&](const Verdict &Run) {
          return Run.Refusal.empty() && Refusals.contains(Run.Where);
        }))
      Chosen = &Candidate;
  std::set<unsigned> Settled;
  if (Chosen)
    for (const Verdict &Run : Chosen->Runs)
      Settled.insert(Run.Where.Line);
  for (const Proposal &Other : Proposals)
    for (const Verdict &Run : Other.Runs)
      if (!Settled.contains(Run.Where.Line))
        Refusals.try_emplace(Run.Where,
                             "other instantiations or builds of this "
                             "function need another rewrite");
  return Chosen;
}

class VectorLoadsMigration : public Migration {
public:
  Task task() const override {
    return {.CacheKey = "migrate vector-loads",
            .Analyse = [](const Job &Work, ParsedUnit &Unit) {
              bool HasDeviceCode = Work.Target == Side::Device &&
                                   Work.Source.Flags.Lang == Language::Cuda;
              return serialize(
                  HasDeviceCode ? propose(Unit.AST, Work.Source.Flags.Codegen)
                                : std::vector<Proposal>());
            }};
  }

  llvm::Expected<MigrationPlan> plan(Survey &Facts) override {
    std::map<Place, std::vector<Proposal>> ByFunction;
    for (const JobResult &Result : Facts.Results) {
      auto Proposals = deserialize<std::vector<Proposal>>(Result.Facts);
      if (!Proposals)
        return llvm::createStringError(
            "a stored result is damaged; run again with --no-cache");
      for (Proposal &Found : *Proposals)
        if (llvm::binary_search(Facts.Sources.SelectedFiles,
                                Found.Function.File))
          ByFunction[Found.Function].push_back(std::move(Found));
    }

    MigrationPlan Plan;
    size_t Rewritten = 0;
    std::map<Place, std::string> Refusals;
    std::set<std::string> Files;
    for (const auto &[Function, Proposals] : ByFunction)
      if (const Proposal *Chosen = choose(Proposals, Refusals);
          Chosen && Chosen->rewritten()) {
        Rewritten += Chosen->rewritten();
        llvm::append_range(Plan.Edits, Chosen->Edits);
        Files.insert(Function.File);
      }
    for (const auto &[Where, Reason] : Refusals)
      Plan.Review.push_back({Where.File, Where.Line, "left scalar: " + Reason});
    Plan.Summary.push_back(
        llvm::formatv("{0} of adjacent accesses widened, {1} left scalar.",
                      counted(Rewritten, "run"), Refusals.size()));
    if (Files.empty())
      return Plan;

    std::string Header = addRuntimeHeader(
        "vector_access", commonFolder(llvm::to_vector(Files)), Plan);
    for (const std::string &File : Files)
      addInclude(File, Facts.Texts.get(File).text(), Header, Plan);
    return Plan;
  }
};

} // namespace

std::unique_ptr<Migration> createVectorLoadsMigration() {
  return std::make_unique<VectorLoadsMigration>();
}

} // namespace floatclean
