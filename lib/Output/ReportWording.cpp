#include "ReportWording.h"
#include "floatclean/Output/Text.h"
#include "floatclean/Support/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace floatclean::verify;

namespace floatclean {

std::vector<ArrayRef<KernelEstimate>> byArchitecture(const Report &Result) {
  std::vector<ArrayRef<KernelEstimate>> Groups;
  for (ArrayRef<KernelEstimate> Rest = Result.Kernels; !Rest.empty();) {
    Groups.push_back(Rest.take_while([&](const KernelEstimate &Kernel) {
      return Kernel.Key.Architecture == Rest[0].Key.Architecture;
    }));
    Rest = Rest.drop_front(Groups.back().size());
  }
  return Groups;
}

std::string roughly(double Value) {
  std::string Text;
  raw_string_ostream(Text) << format(
      Value >= 99.5 && Value < 1e9 ? "%.0f" : "%.3g", Value);
  return Text;
}

std::string gainText(double Gain) {
  return formatv(Gain >= 9.95   ? "{0:F0}x"
                 : Gain >= 0.95 ? "{0:F1}x"
                                : "{0:F2}x",
                 Gain);
}

StringRef describeTable(bool HasRows, KernelOrder Order) {
  if (!HasRows)
    return "No finding is predicted to slow a kernel by a tenth or more.";
  return Order == KernelOrder::Gain
             ? "Predicted gain from mending each kernel's findings:"
             : "Predicted time for a million threads, and gain from mending "
               "each kernel's findings:";
}

std::string cardTitle(const KernelEstimate &Any) {
  return Any.Key.Architecture.name() + ", as on the " + Any.Card->Card.str();
}

std::vector<std::string> describeCard(const KernelEstimate &Any,
                                      const Report &Result) {
  const Gpu &Card = *Any.Card;
  const Rates &Rate = Card.PerClock;
  // A multiply-add is two operations.
  std::vector<std::string> Lines = {formatv(
      "Peak rates: FP32 {0} TFLOP/s, FP64 {1} TFLOP/s (1:{2}), 32-bit integer "
      "{3} TOP/s, memory {4} GB/s.",
      roughly(Card.gigaPerSecond(2 * Rate.Fp32) / 1e3),
      roughly(Card.gigaPerSecond(2 * Rate.Fp64) / 1e3),
      roughly(Rate.Fp32 / Rate.Fp64),
      roughly(Card.gigaPerSecond(Rate.Int) / 1e3),
      roughly(Card.DramGBPerSecond))};
  const ToolNames &Tools = Result.Verified.toolsFor(Any.CompiledFor);
  if (Any.CompiledFor != Any.Key.Architecture)
    Lines.push_back(formatv("This {0} cannot compile for {1}: the card is "
                            "priced from the {2} for {3}, the oldest it can.",
                            Tools.Compiler, Any.Key.Architecture.name(),
                            Tools.MachineCode, Any.CompiledFor.name()));
  if (Card.hasOneVectorUnit())
    Lines.emplace_back(
        "No AMD card was measured, so these gains are predictions from its "
        "published rates. All arithmetic shares one vector unit, and a packed "
        "or dual-issued FP32 instruction, which doubles the peak, counts as "
        "one.");
  if (Card.Unconfirmed)
    Lines.emplace_back("Some of this card's rates are unconfirmed, and taken "
                       "from a related architecture.");
  return Lines;
}

static std::string describeMix(const Mix &Counts) {
  std::vector<std::string> Parts;
  for (const OpKindName &Name : OpKindNames) {
    if (Counts[Name.Kind] == 0)
      continue;
    if (Name.Kind != OpKind::Load && Name.Kind != OpKind::Store) {
      Parts.push_back(roughly(Counts[Name.Kind]) + ' ' + Name.Label.str());
      continue;
    }
    for (auto [Log2, Count] :
         enumerate(Name.Kind == OpKind::Load ? Counts.Loads : Counts.Stores))
      if (Count > 0)
        Parts.push_back(formatv("{0} {1}{2} of {3} B", roughly(Count),
                                Name.Label, Count == 1 ? "" : "s", 1 << Log2));
  }
  return Parts.empty() ? "nothing" : join(Parts, ", ");
}

static std::string describeLoad(const Price &Cost, const Gpu &Card) {
  std::multimap<double, StringRef, std::greater<>> Busiest;
  for (const PipeName &Name : PipeNames)
    if (Cost.share(Name.Which) >= 0.005)
      Busiest.emplace(Cost.share(Name.Which), Name.Label);
  std::vector<std::string> Parts;
  for (auto [Share, Label] : Busiest)
    Parts.push_back(formatv("{0} {1:P0}", Label, Share));
  if (Card.hasOneVectorUnit())
    return join(Parts, ", ") + "; all arithmetic takes turns on one unit";
  // When two pipes share a unit neither shows 100%, so say why.
  bool SharesUnit = Busiest.empty() || Busiest.begin()->first < 0.995;
  return join(Parts, ", ") +
         (SharesUnit ? "; two of these take turns on one unit" : "");
}

static std::string describeBound(const KernelEstimate &Kernel,
                                 const Assumptions &Assumed) {
  std::string Text =
      formatv("{0}; an estimated {1} us for a million threads",
              nameOf(Kernel.Now.Bound).Label, roughly(Kernel.microseconds()));
  if (Assumed.Data == DataPlace::Dram &&
      Kernel.BoundInCache != Kernel.Now.Bound)
    Text += formatv("; with its data in the cache, {0} would bound it",
                    nameOf(Kernel.BoundInCache).Label);
  return Text;
}

static std::string describeIdlePipe(const KernelEstimate &Kernel) {
  if (Kernel.IdlePipe)
    return formatv(
        "moving some {0} work to the {1} pipe could gain up to {2:F1}x",
        nameOf(Kernel.Now.Bound).Label, nameOf(Kernel.IdlePipe->To).Label,
        Kernel.IdlePipe->Gain);
  if (Kernel.Now.Bound == Pipe::Memory || Kernel.Now.Bound == Pipe::LoadStore)
    return "no help: the arithmetic pipes already wait for data";
  if (Kernel.Card->hasOneVectorUnit())
    return "none: all arithmetic shares one unit";
  if (Kernel.Now.Bound == Pipe::Fp64)
    return "the FP32 pipe has room: see all-float and double-single";
  if (Kernel.Now.Bound == Pipe::Convert64)
    return "no help: the conversions must go, not move";
  return Kernel.Now[Pipe::Issue] * WorthwhileGain > Kernel.Now.Clocks
             ? "no help: the issue slots are full"
             : "no help: another limit is close behind";
}

static std::string describeRegisters(const RegisterUse &Registers) {
  if (!Registers.SpillStoreBytes && !Registers.SpillLoadBytes)
    return formatv("{0}, no spills", Registers.Count);
  return formatv("{0}, spills: {1} B stored and {2} B loaded", Registers.Count,
                 Registers.SpillStoreBytes, Registers.SpillLoadBytes);
}

std::vector<LabelledLine> describeKernel(const KernelEstimate &Kernel,
                                         const Report &Result) {
  std::vector<LabelledLine> Lines = {
      {"bound by", describeBound(Kernel, Result.Assumed)},
      {"pipes busy", describeLoad(Kernel.Now, *Kernel.Card)},
      {"idle pipes", describeIdlePipe(Kernel)},
      {"registers", describeRegisters(Kernel.Registers)},
      {"straight code", describeMix(Kernel.Code.Straight)}};
  for (const LoopProfile &Loop : Kernel.Code.Loops) {
    const SourceLine &Where = Kernel.lineOf(Loop);
    Lines.push_back(
        {"loop body",
         formatv("{0}, {1} trips{2}: {3}", locationOf({Where.File, Where.Line}),
                 roughly(Loop.Trips), Loop.TripsAssumed ? " (assumed)" : "",
                 describeMix(Loop.Body))});
  }
  if (Kernel.Code.HasUnpricedCalls)
    Lines.push_back({"not priced",
                     "its calls through pointers, into other units or into " +
                         Result.Verified.toolsFor(Kernel.CompiledFor).Runtime});
  return Lines;
}

static std::string describeGain(const KernelEstimate &Kernel,
                                const Price &After) {
  double Gain = Kernel.gain(After);
  StringRef Bound = nameOf(After.Bound).Label;
  if (Gain * WorthwhileGain <= 1)
    return formatv("{0}, a loss: {1:F1} times slower", gainText(Gain),
                   1 / Gain);
  if (Gain >= WorthwhileGain)
    return formatv("{0} faster, then bound by {1}", gainText(Gain), Bound);
  return formatv("{0}, no gain: {1} bounds it{2}", gainText(Gain), Bound,
                 After.Bound == Pipe::Memory
                     ? ", so faster arithmetic only waits longer"
                     : "");
}

static std::string describeChange(const KernelEstimate &Kernel,
                                  const Change &Made) {
  std::string Gain = describeGain(Kernel, Made.After);
  if (Made.What == Change::Fp64)
    return "fixing its " + counted(Kernel.FindingCount, "finding") + ": " +
           Gain + (Kernel.FixWasCompiled ? "" : " (the fix is modelled)");
  return formatv("{0} at {1}: {2}{3}", ChangeNames[Made.What].Label,
                 locationOf({Made.Where.File, Made.Where.Line}), Gain,
                 Made.What == Change::Division &&
                         Kernel.gain(Made.After) >= WorthwhileGain
                     ? "; much less if its operands fit in 32 bits already"
                     : "");
}

std::vector<LabelledLine> describeGains(const KernelEstimate &Kernel) {
  std::vector<LabelledLine> Lines;
  Lines.reserve(Kernel.Changes.size());
  for (const Change &Each : Kernel.Changes)
    Lines.push_back(
        {Lines.empty() ? "estimated gain" : "", describeChange(Kernel, Each)});
  if (Lines.size() > 1)
    Lines.push_back(
        {"", "all of these: " + describeGain(Kernel, Kernel.AllChanged)});
  if (Kernel.Total.fp64Instructions() == 0) {
    if (Lines.empty())
      Lines.push_back(
          {"estimated gain", "none: it has no FP64 outside rare paths"});
    return Lines;
  }
  std::string AllFloat = "all-float: " + describeGain(Kernel, Kernel.AllFloat);
  if (Kernel.Now.Bound == Pipe::Memory &&
      Kernel.FixedMix.OfDoubles.StreamedBytes > 0)
    AllFloat += "; it gains only by moving fewer bytes";
  Lines.push_back({Lines.empty() ? "estimated gain" : "", AllFloat});
  std::string Pair = describeGain(Kernel, Kernel.DoubleSingle);
  if (!Kernel.doubleSinglePays() &&
      Kernel.gain(Kernel.DoubleSingle) >= WorthwhileGain)
    Pair = "does not pay: it sheds the conversions, but on this card its "
           "arithmetic is a loss";
  Lines.push_back({"", "double-single: " + Pair});
  return Lines;
}

std::vector<std::string> describeAssumptions(const Assumptions &Assumed) {
  std::vector<std::string> Lines;
  Lines.emplace_back("enough threads fill the card, so that latency is hidden, "
                     "and the busiest pipe sets the time");
  Lines.push_back(formatv(
      "a loop whose length is not in the code makes {0} "
      "iterations (--trip-count), and so does a nest of such loops in all",
      Assumed.TripCount));
  Lines.emplace_back("both sides of a branch run, but the math library's rare "
                     "slow paths do not; the indices and sizes of a 64-bit "
                     "division fit in 32 bits");
  Lines.push_back(
      formatv("each thread's own data is in {0} (--data), and its accesses are "
              "coalesced unless a finding says otherwise; data that all blocks "
              "share is cached",
              Assumed.Data == DataPlace::Dram ? "DRAM" : "the L2 cache"));
  Lines.emplace_back("fixing applies the unsafe fixes too");
  return Lines;
}

} // namespace floatclean
