// Prices each kernel as it is, and as nvcc compiles it with the fixes applied.

#include "VerifiedUnits.h"
#include "floatclean/Lint/Fixes.h"
#include "floatclean/Support/Paths.h"

using namespace llvm;
using floatclean::sass::KernelEstimate;
using floatclean::sass::Row;
using floatclean::sass::Verdict;

namespace floatclean {
namespace {

bool isAccidental(const Row &R) {
  return R.Outcome == Verdict::Confirmed && !R.IsAboutMemory;
}

/// A unit with every FP64 fix applied, the unsafe ones too.
struct FixedUnit {
  CompiledJob Compiled;
  std::vector<Row> Rows;
};

std::vector<Row> rowsOf(ArrayRef<Row> Rows, StringRef Kernel) {
  std::vector<Row> Result;
  copy_if(Rows, std::back_inserter(Result),
          [&](const Row &R) { return R.Kernel == Kernel && !R.IsAboutMemory; });
  return Result;
}

/// `Work` with float in place of the findings' share of its FP64.
sass::Mix withoutAccidents(const sass::Mix &Work, ArrayRef<Row> Rows) {
  double Accidental = 0, All = 0;
  for (const Row &R : Rows) {
    Accidental += isAccidental(R) ? R.Instructions : 0;
    All += R.Outcome == Verdict::Library ? 0 : R.Instructions;
  }
  double Share = All > 0 ? Accidental / All : 0;
  sass::Mix Result;
  Result.add(Work, 1 - Share);
  Result.add(sass::inFloat(Work), Share);
  // A fix leaves the stored data as it is.
  Result.Memory = Work.Memory;
  Result.OfDoubles = Work.OfDoubles;
  return Result;
}

/// Fills in what does not depend on the card.
KernelEstimate describe(const CompiledKernel &Kernel, const VerifiedUnit &Done,
                        const std::optional<FixedUnit> &Fixed) {
  KernelEstimate E;
  E.Key = {Done.Job.Work.Source.File, Kernel.Name};
  E.CompiledFor = Done.Job.Work.Architecture.name();
  E.Where = Kernel.Where;
  E.Uses = Kernel.Uses;
  E.Code = Kernel.Code;
  std::vector<Row> Rows = rowsOf(Done.Rows, Kernel.Name);
  std::set<unsigned> Findings;
  for (const Row &R : Rows)
    Findings.insert(R.Findings.begin(), R.Findings.end());
  E.FindingCount = Findings.size();
  E.FixedWork = withoutAccidents(Kernel.Code.total(), Rows);
  if (!Fixed || Findings.empty())
    return E;
  for (const CompiledKernel &After : Fixed->Compiled.Kernels)
    if (After.Name == Kernel.Name) {
      Rows = rowsOf(Fixed->Rows, Kernel.Name);
      E.FixedWork = withoutAccidents(After.Code.total(), Rows);
      E.FixWasCompiled = none_of(Rows, isAccidental);
    }
  return E;
}

void priceOn(const Gpu &Card, sass::DataPlace Data, KernelEstimate &E) {
  sass::Mix Work = E.Code.total();
  E.Card = &Card;
  E.Now = sass::price(Work, Card, Data);
  E.BoundInCache = sass::price(Work, Card, sass::DataPlace::Cache).Bound;
  E.IdlePipe = sass::bestRebalance(Work, Card, Data);
  E.Fixed = sass::price(E.FixedWork, Card, Data);
  E.AllFloat = sass::price(sass::inFloat(E.FixedWork), Card, Data);
  E.DoubleSingle = sass::price(sass::inDoubleSingle(Work), Card, Data);
}

void rank(std::vector<KernelEstimate> &Kernels, ArrayRef<GpuArch> Order) {
  auto KeyOf = [&](const KernelEstimate &E) {
    return std::tuple(find(Order, GpuArch::parse(E.Key.Architecture)),
                      E.Card->Capability, std::tie(E.Key.Architecture),
                      -E.Now.Clocks, std::tie(E.Where, E.Key.Name, E.Key.Unit));
  };
  sort(Kernels, [&](auto &A, auto &B) { return KeyOf(A) < KeyOf(B); });
  // A kernel in a header is compiled by each of its includers, and counts once.
  std::set<std::tuple<sass::SourceLine, std::string, std::string>> Seen;
  erase_if(Kernels, [&](const KernelEstimate &E) {
    return !Seen.emplace(E.Where, E.Key.Name, E.Key.Architecture).second;
  });
}

/// One for each unit; unset if no fix can change its FP64. No file is written.
std::vector<std::optional<FixedUnit>>
compileFixes(const VerifiedUnits &Verified, const VerifyOptions &Options,
             const Workspace &Sources) {
  std::vector<std::optional<FixedUnit>> Fixes(Verified.Units.size());
  auto HasAccidents = [](const VerifiedUnit &Done) {
    return any_of(Done.Rows, isAccidental);
  };
  if (none_of(Verified.Units, HasAccidents))
    return Fixes;
  FindingFilter Fp64Only = Options.Filter;
  Fp64Only.OnlyFamily = CheckFamily::Fp64;
  FixPlan Plan = planFixes(Verified.Checked, Verified.WithHeaders, Sources,
                           Fp64Only, {/*Unsafe=*/true}, Options.Run);

  std::vector<CompileJob> Jobs;
  for (auto [Done, Fixed] : zip(Verified.Units, Fixes)) {
    if (!HasAccidents(Done) ||
        none_of(Done.Job.UserFiles, [&](const auto &Entry) {
          return Plan.Sources.isOverlaid(Entry.first);
        }))
      continue;
    Fixed.emplace();
    CompileJob &Job = Jobs.emplace_back(Done.Job);
    for (const auto &[File, Hash] : Job.UserFiles)
      Job.Texts[File] = Plan.Sources.get(File).text();
  }
  std::vector<CompiledJob> Compiled = compileJobs(Jobs, Options.Run);
  sass::SourceFacts Facts =
      factsOf(Plan.Jobs, Verified.WithHeaders, Options.Filter, Plan.Sources);
  auto Next = Compiled.begin();
  for (std::optional<FixedUnit> &Fixed : Fixes)
    if (Fixed) {
      Fixed->Compiled = std::move(*Next++);
      Fixed->Rows = sass::reconcile(Fixed->Compiled.Sites, Facts, Plan.Sources);
    }
  return Fixes;
}

} // namespace

Expected<sass::Report> reportOnProject(const Project &Input,
                                       const VerifyOptions &Options,
                                       const sass::Assumptions &Assumed,
                                       const Workspace &Sources) {
  Expected<VerifiedUnits> Verified =
      verifyUnits(Input, Options, Assumed.TripCount, Sources);
  if (!Verified)
    return Verified.takeError();
  sass::Report Result{mergeUnits(*Verified, Input, Sources), Assumed};
  std::vector<std::optional<FixedUnit>> Fixes =
      compileFixes(*Verified, Options, Sources);

  for (auto [Done, Fixed] : zip(Verified->Units, Fixes)) {
    if (Fixed && !Fixed->Compiled.Failure.empty())
      Result.Verified.Remarks.push_back(
          "a fixed copy of " + displayPath(Done.Job.Work.Source.File) +
          " did not compile, so its gains are modelled on the unfixed code");
    for (const CompiledKernel &Kernel : Done.Compiled.Kernels) {
      KernelEstimate Estimate = describe(Kernel, Done, Fixed);
      for (const GpuArch &Architecture : Done.StandsFor) {
        Expected<const Gpu &> Card = findGpu(Architecture);
        if (!Card)
          return createStringError(toString(Card.takeError()) +
                                   "; choose one with --arch");
        Estimate.Key.Architecture = Architecture.name();
        priceOn(*Card, Assumed.Data, Estimate);
        Result.Kernels.push_back(Estimate);
      }
    }
  }
  rank(Result.Kernels, Options.Architectures);
  return Result;
}

} // namespace floatclean
