#include "floatclean/Output/FileNotices.h"
#include "floatclean/Output/Text.h"
#include "floatclean/Output/Verify.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace floatclean::verify;

namespace floatclean {
namespace {

constexpr size_t MaxKernelsShown = 4, LongestName = 240;

raw_ostream::Colors colourOf(Verdict Outcome) {
  switch (Outcome) {
  case Verdict::Confirmed:
    return raw_ostream::MAGENTA;
  case Verdict::Unexplained:
    return raw_ostream::RED;
  case Verdict::Deliberate:
  case Verdict::Library:
    return raw_ostream::CYAN;
  case Verdict::Folded:
    return raw_ostream::GREEN;
  }
  llvm_unreachable("each verdict has a colour");
}

/// Rows of one verdict share a heading if they are about one finding or, when
/// they have none, one line. Nearly every line of a double instantiation has
/// FP64, so those of a file share one.
bool sharesHeading(const Row &R, const Row &First) {
  if (R.Outcome != First.Outcome)
    return false;
  if (R.Detail == InstantiatedForDouble ||
      First.Detail == InstantiatedForDouble)
    return R.Detail == First.Detail && R.Where.File == First.Where.File;
  assert(R.Findings.empty() == First.Findings.empty() &&
         "the verdict decides whether a row has findings");
  // Each vendor's library has its own FP64.
  if (R.Outcome == Verdict::Library &&
      R.Architecture.Maker != First.Architecture.Maker)
    return false;
  return R.Findings.empty() ? R.Where == First.Where
                            : R.Findings[0] == First.Findings[0];
}

class VerifyPrinter {
public:
  VerifyPrinter(raw_ostream &OS, const Verification &Result,
                const Workspace &Sources)
      : OS(OS), Result(Result), Sources(Sources) {
    for (const auto &[Key, Count] : Result.Fp64ByKernel)
      Architectures.insert(Key.Architecture.name());
  }

  void printRows() {
    for (ArrayRef<Row> Rest = Result.Rows; !Rest.empty();) {
      ArrayRef<Row> Group = Rest.take_while(
          [&](const Row &R) { return sharesHeading(R, Rest[0]); });
      printGroup(Group);
      Rest = Rest.drop_front(Group.size());
    }
  }

  void printChange(const Verification &Unfixed) {
    OS << "\nFP64 instructions before and after the fixes:\n";
    for (const auto &[Key, Before] : Unfixed.Fp64ByKernel) {
      auto After = Result.Fp64ByKernel.find(Key);
      bool Remains = After != Result.Fp64ByKernel.end();
      if (Before || (Remains && After->second))
        OS << formatv("{0,7} -> {1,-5} {2} in {3}\n", Before,
                      Remains ? std::to_string(After->second) : "?",
                      kernelName(Key.Name, Key.Architecture),
                      printable(displayPath(Key.Unit)));
    }
  }

  void printSummary() {
    std::map<Verdict, unsigned> Instructions;
    std::set<unsigned> MemoryFindings, Folded;
    for (const Row &R : Result.Rows) {
      if (R.Outcome == Verdict::Folded)
        Folded.insert(R.Findings[0]);
      if (!R.IsAboutMemory)
        Instructions[R.Outcome] += R.Instructions;
      else if (R.Outcome == Verdict::Confirmed)
        MemoryFindings.insert(R.Findings.begin(), R.Findings.end());
    }
    OS << (Result.Rows.empty() ? "" : "\n")
       << counted(Result.Fp64ByKernel.size(), "kernel");
    if (!Architectures.empty())
      OS << " for " << join(Architectures, ", ");
    if (size_t Missed = count_if(Result.Files, [](const FileReport &File) {
          return File.Status != ParseStatus::Complete;
        }))
      OS << " (" << counted(Missed, "file") << " not fully analysed)";
    if (size_t Skipped = countSkippedKernels(Result.Files))
      OS << "; device code skipped in " << counted(Skipped, "place");
    OS << "; FP64 instructions: ";
    ListSeparator Comma;
    for (Verdict Each : {Verdict::Confirmed, Verdict::Unexplained,
                         Verdict::Deliberate, Verdict::Library})
      OS << Comma << Instructions[Each] << ' ' << nameOf(Each);
    if (!Folded.empty())
      OS << "; " << counted(Folded.size(), "finding") << " folded";
    if (!MemoryFindings.empty())
      OS << "; " << counted(MemoryFindings.size(), "memory finding")
         << " confirmed";
    OS << '\n';
  }

  void printWarningCount() {
    const DoubleWarnings &Warnings = Result.Warnings;
    unsigned Total = Warnings.WithoutLine;
    for (const auto &[Line, Count] : Warnings.ByLine)
      Total += Count;
    if (Total)
      OS << Warnings.Tool << " gave " << counted(Total, "warning")
         << " of double precision, for "
         << counted(Warnings.ByLine.size(), "line") << " of your code\n";
  }

private:
  std::string kernelName(StringRef Name, const GpuArch &Architecture) const {
    // A framework's kernels have names of a thousand letters. JSON has them
    // whole.
    std::string Shown = Name.size() <= LongestName
                            ? Name.str()
                            : (Name.take_front(LongestName / 2) + " ... " +
                               Name.take_back(LongestName / 2))
                                  .str();
    return printable(Shown) +
           (Architectures.size() > 1 ? " for " + Architecture.name() : "");
  }

  void printHeading(const SourceLine &Where, Verdict Outcome) {
    OS.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true)
        << locationOf({Where.File, Where.Line}) << ": ";
    OS.changeColor(colourOf(Outcome), /*Bold=*/true) << nameOf(Outcome) << ": ";
    OS.resetColor();
  }

  /// Prints "12 FP64 instructions in k(float*)", or "... in 3 kernels", and
  /// returns the count of each kernel.
  std::map<std::string, unsigned> printCount(ArrayRef<Row> Group) {
    std::map<std::string, unsigned> ByKernel;
    unsigned Total = 0;
    for (const Row &R : Group) {
      ByKernel[kernelName(R.Kernel, R.Architecture)] += R.Instructions;
      Total += R.Instructions;
    }
    OS << (Group[0].IsAboutMemory
               ? counted(Total, "narrow access", "narrow accesses")
               : counted(Total, "FP64 instruction"))
       << " in "
       << (ByKernel.size() == 1 ? ByKernel.begin()->first
                                : counted(ByKernel.size(), "kernel"));
    return ByKernel;
  }

  void printDetails(ArrayRef<Row> Group,
                    const std::map<std::string, unsigned> &ByKernel) {
    std::map<std::string, std::map<std::string, unsigned>> OpcodesByKind;
    for (const Row &R : Group)
      for (const auto &[Opcode, Count] : R.Opcodes)
        OpcodesByKind[Result.toolsFor(R.Architecture).MachineCode][Opcode] +=
            Count;
    for (const auto &[MachineCode, Opcodes] : OpcodesByKind) {
      OS << "      = " << MachineCode << ": ";
      ListSeparator Comma;
      for (const auto &[Opcode, Count] : Opcodes)
        OS << Comma << Count << ' ' << printable(Opcode);
      OS << '\n';
    }
    if (ByKernel.size() == 1)
      return;
    std::set<std::pair<int64_t, StringRef>> Largest;
    for (const auto &[Kernel, Count] : ByKernel)
      Largest.emplace(-int64_t(Count), Kernel);
    for (auto [Rank, Entry] : enumerate(Largest))
      if (Rank < MaxKernelsShown)
        OS << "      = " << -Entry.first << " in " << Entry.second << '\n';
  }

  void printFolded(ArrayRef<Row> Group, const Finding &Found) {
    OS << Group[0].Detail;
    if (Architectures.size() > 1) {
      OS << " for ";
      ListSeparator Comma;
      for (const Row &R : Group)
        OS << Comma << R.Architecture.name();
    }
    OS << " [" << Found.Check << "]\n";
  }

  void printGroup(ArrayRef<Row> Group) {
    const Row &First = Group.front();
    const Finding *Found =
        First.Findings.empty() ? nullptr : &Result.Findings[First.Findings[0]];
    printHeading(Found ? SourceLine{Found->Where.File, Found->Where.Line}
                       : First.Where,
                 First.Outcome);
    if (First.Outcome == Verdict::Folded) {
      assert(Found && "only a finding can be folded");
      return printFolded(Group, *Found);
    }
    std::map<std::string, unsigned> ByKernel = printCount(Group);
    if (!Found && Group.back().Where != First.Where)
      OS << ", up to line " << Group.back().Where.Line;
    if (!First.Detail.empty())
      OS << " (" << printable(First.Detail) << ')';
    OS << '\n';

    if (First.Outcome == Verdict::Unexplained && First.Where.Line)
      OS << formatv(
          "{0,5} | {1}\n", First.Where.Line,
          printable(Sources.get(First.Where.File).line(First.Where.Line)));
    if (needsAttention(First.Outcome))
      printDetails(Group, ByKernel);
    for (const Row &R : Group)
      for (unsigned Index : R.Findings)
        if (FindingsShown.insert(Index).second)
          printFinding(OS, Result.Findings[Index], Sources);
    if (!First.Advice.empty() && AdviceGiven.insert(First.Advice).second)
      OS << "      = help: " << First.Advice << '\n';
  }

  raw_ostream &OS;
  const Verification &Result;
  const Workspace &Sources;
  /// The names of all that were compiled for.
  std::set<std::string> Architectures;
  std::set<unsigned> FindingsShown;
  std::set<StringRef> AdviceGiven;
};

} // namespace

void printVerifyText(raw_ostream &OS, const VerifyRun &Run) {
  VerifyPrinter Printer(OS, Run.Result, Run.Sources);
  Printer.printRows();
  if (Run.Unfixed)
    Printer.printChange(*Run.Unfixed);
  Printer.printSummary();
  Printer.printWarningCount();
}

} // namespace floatclean
