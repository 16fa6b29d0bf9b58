#include "ReportWording.h"
#include "floatclean/Output/Json.h"
#include "floatclean/Output/Report.h"
#include "floatclean/Support/Wording.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace floatclean::verify;

namespace floatclean {

/// More digits would claim a precision that estimates do not have.
static void writeNumber(json::OStream &Out, StringRef Key, double Value) {
  Out.attributeBegin(Key);
  Out.rawValue([&](raw_ostream &OS) { OS << format("%.6g", Value); });
  Out.attributeEnd();
}

static void writeMix(json::OStream &Out, StringRef Key, const Mix &Counts) {
  Out.attributeObject(Key, [&] {
    for (const OpKindName &Name : OpKindNames)
      writeNumber(Out, Name.Key, Counts[Name.Kind]);
    // Flat, so that every value of a mix is a number.
    for (auto [Name, Counts] : {std::pair("load_", &Counts.Loads),
                                std::pair("store_", &Counts.Stores)})
      for (auto [Log2, Count] : enumerate(*Counts))
        if (Count > 0)
          writeNumber(Out, Name + std::to_string(1 << Log2), Count);
  });
}

static void writeCode(json::OStream &Out, const KernelEstimate &Kernel) {
  const Mix &Counts = Kernel.Total;
  writeMix(Out, "mix", Counts);
  writeMix(Out, "straight", Kernel.Code.Straight);
  writeObjects(Out, "loops", Kernel.Code.Loops, [&](const LoopProfile &Loop) {
    const SourceLine &Where = Kernel.lineOf(Loop);
    Out.attribute("file", jsonPath(Where.File));
    Out.attribute("line", Where.Line);
    writeNumber(Out, "trips", Loop.Trips);
    Out.attribute("trips_assumed", Loop.TripsAssumed);
    writeNumber(Out, "passes", Loop.Passes);
    writeMix(Out, "mix", Loop.Body);
  });
  writeNumber(Out, "streamed_bytes", Counts.Memory.StreamedBytes);
  Out.attribute("rare_instructions", Kernel.Code.SlowPathInstructions);
  Out.attribute("unpriced_calls", Kernel.Code.HasUnpricedCalls);
  Out.attribute("registers", Kernel.Registers.Count);
  Out.attribute("spill_store_bytes", Kernel.Registers.SpillStoreBytes);
  Out.attribute("spill_load_bytes", Kernel.Registers.SpillLoadBytes);
}

static void writeKernel(json::OStream &Out, const KernelEstimate &Kernel) {
  Out.attribute("name", validUtf8(Kernel.Key.Name));
  Out.attribute("arch", Kernel.Key.Architecture.name());
  Out.attribute("compiled_for", Kernel.CompiledFor.name());
  Out.attribute("file", jsonPath(Kernel.Where.File));
  Out.attribute("line", Kernel.Where.Line);
  writeCode(Out, Kernel);

  Out.attribute("bound", nameOf(Kernel.Now.Bound).Key);
  Out.attribute("bound_in_cache", nameOf(Kernel.BoundInCache).Key);
  Out.attribute("memory_bound", Kernel.Now.Bound == Pipe::Memory);
  writeNumber(Out, "microseconds_per_million_threads", Kernel.microseconds());
  Out.attributeObject("pipes", [&] {
    for (const PipeName &Name : PipeNames)
      writeNumber(Out, Name.Key, Kernel.Now.share(Name.Which));
  });
  if (Kernel.IdlePipe)
    Out.attributeObject("idle_pipe", [&] {
      Out.attribute("pipe", nameOf(Kernel.IdlePipe->To).Key);
      writeNumber(Out, "gain_at_most", Kernel.IdlePipe->Gain);
    });
  Out.attribute("confirmed_findings", Kernel.FindingCount);
  Out.attribute("fix_compiled", Kernel.FixWasCompiled);
  Out.attributeObject("estimated_gain", [&] {
    writeNumber(Out, "fix", Kernel.gain(Kernel.Fixed));
    writeNumber(Out, "all_float", Kernel.gain(Kernel.AllFloat));
    writeNumber(Out, "double_single", Kernel.gain(Kernel.DoubleSingle));
    writeNumber(Out, "all_findings", Kernel.gainOfAllChanges());
  });
  writeObjects(Out, "changes", Kernel.Changes, [&](const Change &Each) {
    Out.attribute("change", ChangeNames[Each.What].Key);
    Out.attribute("file", jsonPath(Each.Where.File));
    Out.attribute("line", Each.Where.Line);
    writeNumber(Out, "gain", Kernel.gain(Each.After));
  });
  Out.attribute("double_single_pays", Kernel.doubleSinglePays());
}

static void writeCard(json::OStream &Out, const KernelEstimate &Any) {
  const Gpu &Card = *Any.Card;
  Out.attribute("arch", Any.Key.Architecture.name());
  Out.attribute("card", Card.Card);
  writeNumber(Out, "fp32_gflops", Card.gigaPerSecond(2 * Card.PerClock.Fp32));
  writeNumber(Out, "fp64_gflops", Card.gigaPerSecond(2 * Card.PerClock.Fp64));
  writeNumber(Out, "int_gops", Card.gigaPerSecond(Card.PerClock.Int));
  writeNumber(Out, "memory_gb_per_second", Card.DramGBPerSecond);
  Out.attribute("unconfirmed", Card.Unconfirmed);
}

void printReportJson(raw_ostream &OS, const Report &Result,
                     const Workspace &Sources) {
  const Verification &Verified = Result.Verified;
  printJsonReport(
      OS, Verified.Files, Verified.Findings, Sources, [&](auto &Out) {
        Out.attributeObject("assumptions", [&] {
          Out.attribute("trip_count", Result.Assumed.TripCount);
          Out.attribute("data", Result.Assumed.Data == DataPlace::Dram
                                    ? "dram"
                                    : "cache");
        });
        writeObjects(
            Out, "cards", byArchitecture(Result),
            [&](ArrayRef<KernelEstimate> All) { writeCard(Out, All[0]); });
        writeObjects(Out, "kernels", Result.Kernels,
                     [&](const KernelEstimate &K) { writeKernel(Out, K); });
      });
}

} // namespace floatclean
