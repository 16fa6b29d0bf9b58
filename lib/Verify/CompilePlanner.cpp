#include "CompilePlanner.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/Serialize.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace floatclean::verify {

Expected<std::shared_ptr<const Backend>>
CompilePlanner::backendFor(const Unit &Source, const GpuArch &Architecture) {
  std::shared_ptr<const Backend> &Known =
      Backends[serialize(Architecture.Maker, Source.Flags.Lang,
                         Source.Cuda ? Source.Cuda->Root : "", Source.Amd)];
  if (!Known)
    if (Error Missing = Options
                            .CreateBackend(Architecture.Maker, Source,
                                           Options.Tools, Options.Run.Stop)
                            .moveInto(Known))
      return Missing;
  return Known;
}

std::vector<GpuArch> CompilePlanner::askedFor(const Unit &Source) const {
  std::vector<GpuArch> Asked;
  copy_if(Options.Architectures, std::back_inserter(Asked),
          [&](const GpuArch &Each) { return Each.Maker == Source.vendor(); });
  return Asked;
}

std::string CompilePlanner::whyLeftOut(const Unit &Source) const {
  if (Source.Flags.Lang == Language::OpenCl && Source.vendor() != Vendor::Amd)
    return "is OpenCL, whose compiler for NVIDIA's cards is only in their "
           "driver; name a gfx architecture with --arch";
  if (!Options.Architectures.empty() && askedFor(Source).empty())
    return "uses CUDA's API, so it does not build for AMD's cards; name an sm "
           "architecture with --arch";
  return "";
}

Error CompilePlanner::retargetUnit(Unit &Source) {
  // The unit keeps its own, but a missing compiler is best known before the
  // survey.
  if (Options.Architectures.empty())
    return backendFor(Source, Source.firstArchitecture()).takeError();

  std::vector<GpuArch> Asked = askedFor(Source);
  std::vector<GpuArch> &Chosen = Source.Flags.Architectures;
  Chosen.clear();
  for (const GpuArch &Wanted : Asked) {
    std::shared_ptr<const Backend> Compiler;
    if (Error Missing = backendFor(Source, Wanted).moveInto(Compiler))
      return Missing;
    Expected<GpuArch> Actual = Compiler->architectureFor(Wanted);
    if (!Actual)
      return Actual.takeError();
    if (!is_contained(Chosen, *Actual))
      Chosen.push_back(*Actual);
  }
  return Error::success();
}

Expected<Project> CompilePlanner::retarget(Project Input,
                                           std::vector<std::string> &Remarks) {
  std::map<std::string, std::string> LeftOut;
  for (std::vector<Unit> *Units : {&Input.Units, &Input.Headers})
    erase_if(*Units, [&](const Unit &Source) {
      std::string Why = whyLeftOut(Source);
      if (!Why.empty() &&
          (!Source.IsHeader || Source.Flags.Lang == Language::OpenCl))
        LeftOut[Source.File] = Why;
      return !Why.empty();
    });
  for (const auto &[File, Why] : LeftOut) {
    if (none_of(concat<Unit>(Input.Units, Input.Headers),
                [&](const Unit &Source) { return Source.File == File; }))
      return createStringError("'" + displayPath(File) + "' " + Why);
    Remarks = {"OpenCL is compiled for AMD's cards alone: its compiler for "
               "NVIDIA's is only in their driver"};
  }
  for (Unit &Source : concat<Unit>(Input.Units, Input.Headers))
    if (Error Failure = retargetUnit(Source))
      return Failure;
  return Input;
}

/// Whether the survey gave `Architecture` no parse but this one.
static bool speaksFor(const JobResult &Checked, const GpuArch &Architecture) {
  const Job &Parsed = Checked.Input;
  return Architecture == Parsed.Architecture ||
         (Parsed.Architecture == Parsed.Source.firstArchitecture() &&
          !Checked.Parse.DependsOnArchitecture);
}

static void remarkOnStandIn(const VerifiedUnit &StandIn, const GpuArch &Wanted,
                            std::vector<std::string> &Remarks) {
  std::string Remark = formatv("this {0} cannot compile for {1}, so the code "
                               "for {2}, its oldest architecture, stands in",
                               StandIn.Compiler->names().Compiler,
                               Wanted.name(), StandIn.architecture().name());
  if (!is_contained(Remarks, Remark))
    Remarks.push_back(std::move(Remark));
}

Error CompilePlanner::addUnits(const JobResult &Checked,
                               const CompileRequest &Request,
                               VerifiedProject &Result) {
  bool WasAsked = !Options.Architectures.empty();
  std::map<GpuArch, VerifiedUnit> ByArchitecture;
  for (const GpuArch &Wanted : WasAsked
                                   ? askedFor(Checked.Input.Source)
                                   : std::vector{Checked.Input.Architecture}) {
    std::shared_ptr<const Backend> Compiler;
    if (Error Missing =
            backendFor(Checked.Input.Source, Wanted).moveInto(Compiler))
      return Missing;
    // A unit's own architecture may be beyond this compiler. The attempt then
    // fails that unit alone, in the compiler's words.
    GpuArch Actual =
        expectedToOptional(Compiler->architectureFor(Wanted)).value_or(Wanted);
    if (WasAsked && !speaksFor(Checked, Actual))
      continue;
    VerifiedUnit &New =
        ByArchitecture.try_emplace(Actual, VerifiedUnit{Compiler, Request})
            .first->second;
    New.Request.Input.Architecture = Actual;
    // An architecture that this compiler has dropped gives no PTX either.
    if (GpuArch Virtual = New.Request.Input.virtualArchitecture();
        expectedToOptional(Compiler->architectureFor(Virtual)) != Virtual)
      New.Request.Input.Source.Flags.VirtualArchitectures.erase(Actual);
    New.StandsFor.push_back(Wanted);
    if (Actual != Wanted)
      remarkOnStandIn(New, Wanted, Result.Remarks);
  }
  move(make_second_range(ByArchitecture), std::back_inserter(Result.Units));
  return Error::success();
}

} // namespace floatclean::verify
