#include "floatclean/Verify/RunReport.h"
#include "LinePrices.h"
#include "VerifiedProject.h"
#include "floatclean/Lint/Fixes.h"
#include "floatclean/Support/Paths.h"

using namespace llvm;

namespace floatclean::verify {

static bool isAccidentalFp64(const Row &R) {
  return R.Outcome == Verdict::Confirmed && !R.IsAboutMemory;
}

static bool hasAccidentalFp64(const VerifiedUnit &Done) {
  return any_of(Done.Rows, isAccidentalFp64);
}

/// Compiles and reconciles the units again with every FP64 fix, the unsafe ones
/// too. The keys are indices into `Verified.Units`; a unit whose FP64 no fix
/// can change is left out.
static std::map<size_t, VerifiedUnit>
compileWithFixes(const VerifiedProject &Verified, const VerifyOptions &Options,
                 const Workspace &Sources) {
  if (none_of(Verified.Units, hasAccidentalFp64))
    return {};
  FindingFilter Fp64Only = Options.Filter;
  Fp64Only.OnlyFamily = CheckFamily::Fp64;
  FixPlan Plan = planFixes(Verified.Checked, Verified.WithHeaders, Sources,
                           Fp64Only, {.Unsafe = true}, Options.Run);

  std::vector<size_t> Indices;
  std::vector<VerifiedUnit> Units;
  for (auto [Index, Done] : enumerate(Verified.Units))
    if (hasAccidentalFp64(Done) && Done.Request.readsOverlay(Plan.Sources)) {
      Indices.push_back(Index);
      Units.push_back({Done.Compiler, Done.Request, Done.StandsFor});
    }
  compileUnits(Units, Plan.Sources, Options.Run);
  reconcileUnits(Units,
                 selectFacts(mergeCheckFacts(Plan.Jobs), Plan.Jobs,
                             Verified.WithHeaders, Options.Filter,
                             Plan.Sources),
                 Plan.Sources);

  std::map<size_t, VerifiedUnit> ByIndex;
  for (auto [Index, Fixed] : zip_equal(Indices, Units))
    ByIndex.emplace(Index, std::move(Fixed));
  return ByIndex;
}

static std::vector<Row> fp64RowsOf(const CompiledKernel &Kernel,
                                   const VerifiedUnit &Done) {
  std::vector<Row> Rows;
  copy_if(Done.Rows, std::back_inserter(Rows), [&](const Row &R) {
    return R.Kernel == Kernel.Name && !R.IsAboutMemory;
  });
  return Rows;
}

/// Models a fix that was not compiled: the findings' share of the FP64 in
/// `Before` becomes float. `Rows` are the kernel's FP64 rows.
static Mix modelFixes(const Mix &Before, ArrayRef<Row> Rows) {
  double Accidental = 0, All = 0;
  for (const Row &R : Rows) {
    Accidental += isAccidentalFp64(R) ? R.Instructions : 0;
    // A library's FP64 is mostly on slow paths, which a profile leaves out.
    All += R.Outcome == Verdict::Library ? 0 : R.Instructions;
  }
  double Share = All > 0 ? Accidental / All : 0;
  Mix After;
  After.add(Before, 1 - Share);
  After.add(inFloat(Before), Share);
  // A fix leaves the stored data as it is.
  After.Memory = Before.Memory;
  After.OfDoubles = Before.OfDoubles;
  return After;
}

/// The line of a confirmed finding on which most FP64 runs.
static SourceLine costliestLine(const Profile &Code, ArrayRef<Row> Rows) {
  std::map<SourceLine, double> Costs;
  for (const Row &R : make_filter_range(Rows, isAccidentalFp64))
    Costs[R.Where] += R.Instructions;
  for (const auto &[Lines, Cost] : Code.ByLine)
    for (const SourceLine &Line : Lines)
      if (auto Found = Costs.find(Line); Found != Costs.end()) {
        Found->second += Cost.fp64Instructions();
        break;
      }
  return Costs.empty() ? SourceLine()
                       : max_element(Costs, less_second())->first;
}

/// Sets `FixedMix` and what goes with it, as if no access wasted anything.
static void addFp64Fixes(const CompiledKernel &Kernel, ArrayRef<Row> Rows,
                         const VerifiedUnit *Fixed, KernelEstimate &Estimate) {
  std::set<unsigned> Findings;
  for (const Row &R : Rows)
    Findings.insert(R.Findings.begin(), R.Findings.end());
  Estimate.FindingCount = Findings.size();
  Estimate.FixedMix = modelFixes(Kernel.Code.total(), Rows);
  if (!Fixed || Findings.empty())
    return;
  for (const CompiledKernel &After : Fixed->Code.Kernels)
    if (After.Name == Kernel.Name) {
      // Findings without a fix are still there.
      std::vector<Row> Remaining = fp64RowsOf(After, *Fixed);
      Estimate.FixedMix = modelFixes(After.Code.total(), Remaining);
      Estimate.FixWasCompiled = none_of(Remaining, isAccidentalFp64);
    }
}

/// Fills in what does not depend on the card. `Fixed` may be null.
static KernelEstimate startEstimate(const CompiledKernel &Kernel,
                                    const VerifiedUnit &Done,
                                    const VerifiedUnit *Fixed,
                                    ClaimIndex &Claimed) {
  KernelEstimate Estimate{.Key = {Done.file(), Kernel.Name},
                          .CompiledFor = Done.architecture(),
                          .Where = Kernel.Where,
                          .Registers = Kernel.Registers,
                          .Code = Kernel.Code,
                          .Total = Kernel.Code.total()};
  Estimate.Code.ByLine.clear();
  std::vector<Row> Rows = fp64RowsOf(Kernel, Done);
  addFp64Fixes(Kernel, Rows, Fixed, Estimate);
  NotePrices Notes = priceNotes(Kernel.Code, Claimed);
  Estimate.Total.add(Notes.Correction);
  Estimate.FixedMix.add(Notes.Correction);
  Estimate.FloatMix = inFloat(Estimate.FixedMix);
  Estimate.FloatMix.add(shorterInFloat(Kernel.Code, Claimed));
  if (Estimate.FindingCount) {
    Change &Fix = Estimate.Changes.emplace_back(
        Change::Fp64, costliestLine(Kernel.Code, Rows), Estimate.FixedMix);
    Fix.Difference.add(Estimate.Total, -1);
  }
  append_range(Estimate.Changes, Notes.Cures);
  return Estimate;
}

static void priceOn(const Gpu &Card, DataPlace Data, KernelEstimate &Estimate) {
  const Mix &Total = Estimate.Total;
  Estimate.Card = &Card;
  Estimate.Now = price(Total, Card, Data);
  Estimate.BoundInCache = price(Total, Card, DataPlace::Cache).Bound;
  Estimate.IdlePipe = bestRebalance(Total, Card, Data);
  Estimate.Fixed = price(Estimate.FixedMix, Card, Data);
  Estimate.AllFloat = price(Estimate.FloatMix, Card, Data);
  Estimate.DoubleSingle = price(inDoubleSingle(Total), Card, Data);
  Mix AllChanged = Total;
  for (Change &Each : Estimate.Changes) {
    Mix Changed = Total;
    Changed.add(Each.Difference);
    Each.After = price(Changed, Card, Data);
    AllChanged.add(Each.Difference);
  }
  Estimate.AllChanged = price(AllChanged, Card, Data);
  sort(Estimate.Changes, [](const Change &A, const Change &B) {
    return std::tie(A.After.Clocks, A.What) < std::tie(B.After.Clocks, B.What);
  });
}

/// Adds each kernel of `Done`, once for each card that the unit stands for.
static Error addEstimates(const VerifiedUnit &Done, const VerifiedUnit *Fixed,
                          ClaimIndex &Claimed, Report &Result) {
  if (Fixed && Fixed->Failure)
    Result.Verified.Remarks.push_back(
        "a fixed copy of " + displayPath(Done.file()) +
        " did not compile, so its gains are modelled on the unfixed code");
  for (const CompiledKernel &Kernel : Done.Code.Kernels) {
    KernelEstimate Estimate = startEstimate(Kernel, Done, Fixed, Claimed);
    for (const GpuArch &Architecture : Done.StandsFor) {
      Expected<const Gpu &> Card = findGpu(Architecture);
      // A build for all architectures has some that no card stands for.
      if (!Card && Done.Request.Input.Source.Flags.Architectures.size() > 1) {
        consumeError(Card.takeError());
        std::string Remark =
            Architecture.name() + " is left out: its rates are not known";
        if (!is_contained(Result.Verified.Remarks, Remark))
          Result.Verified.Remarks.push_back(std::move(Remark));
        continue;
      }
      if (!Card)
        return createStringError(toString(Card.takeError()) +
                                 "; choose one with --arch");
      Estimate.Key.Architecture = Architecture;
      priceOn(*Card, Result.Assumed.Data, Estimate);
      Result.Kernels.push_back(Estimate);
    }
  }
  return Error::success();
}

/// By architecture, as in `Order` or else ascending; then the hottest first.
static void sortKernels(std::vector<KernelEstimate> &Kernels,
                        ArrayRef<GpuArch> Order) {
  auto KeyOf = [&](const KernelEstimate &E) {
    return std::tuple(find(Order, E.Key.Architecture), E.Key.Architecture,
                      -E.Now.Clocks, std::tie(E.Where, E.Key.Name, E.Key.Unit));
  };
  sort(Kernels, [&](auto &A, auto &B) { return KeyOf(A) < KeyOf(B); });
}

/// A kernel in a header is compiled by each of its includers, and counts once.
static void dropCopies(std::vector<KernelEstimate> &Kernels) {
  std::set<std::tuple<GpuArch, SourceLine, std::string>> Seen;
  erase_if(Kernels, [&](const KernelEstimate &Kernel) {
    return !Seen.emplace(Kernel.Key.Architecture, Kernel.Where, Kernel.Key.Name)
                .second;
  });
}

Expected<Report> reportOnProject(const Project &Input,
                                 const VerifyOptions &Options,
                                 const Assumptions &Assumed,
                                 const Workspace &Sources) {
  Expected<VerifiedProject> Verified =
      verifyUnits(Input, Options, Assumed.TripCount, Sources);
  if (!Verified)
    return Verified.takeError();
  Report Result{mergeUnits(*Verified, Input, Sources), Assumed};
  std::map<size_t, VerifiedUnit> FixedUnits =
      compileWithFixes(*Verified, Options, Sources);
  ClaimIndex Claimed(Verified->Facts, Sources);
  for (auto [Index, Done] : enumerate(Verified->Units)) {
    auto Fixed = FixedUnits.find(Index);
    if (Error Failure = addEstimates(
            Done, Fixed == FixedUnits.end() ? nullptr : &Fixed->second, Claimed,
            Result))
      return Failure;
  }
  sortKernels(Result.Kernels, Options.Architectures);
  dropCopies(Result.Kernels);
  return Result;
}

} // namespace floatclean::verify
