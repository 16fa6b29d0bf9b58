#include "floatclean/Output/Text.h"
#include "floatclean/Output/Verify.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/Wording.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using floatclean::sass::Row;
using floatclean::sass::Verdict;

namespace floatclean {
namespace {

constexpr size_t MaxKernelsShown = 4;

constexpr raw_ostream::Colors VerdictColours[] = {
    raw_ostream::MAGENTA, raw_ostream::RED, raw_ostream::CYAN,
    raw_ostream::CYAN, raw_ostream::GREEN};

class VerifyPrinter {
public:
  VerifyPrinter(raw_ostream &OS, const sass::Verification &Result,
                const Workspace &Sources)
      : OS(OS), Result(Result), Sources(Sources) {
    for (const auto &[Key, Count] : Result.Fp64ByKernel)
      Architectures.insert(Key.Architecture);
  }

  void printRows() {
    for (ArrayRef<Row> Rest = Result.Rows; !Rest.empty();) {
      ArrayRef<Row> Group =
          Rest.take_while([&](const Row &R) { return belongs(R, Rest[0]); });
      printGroup(Group);
      Rest = Rest.drop_front(Group.size());
    }
  }

  void printChange(const sass::Verification &Unfixed) {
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
    std::array<unsigned, 5> Instructions{};
    std::set<unsigned> MemoryFindings, Folded;
    for (const Row &R : Result.Rows) {
      if (R.Outcome == Verdict::Folded)
        Folded.insert(R.Findings[0]);
      if (!R.IsAboutMemory)
        Instructions[static_cast<size_t>(R.Outcome)] += R.Instructions;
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
    OS << "; FP64 instructions: ";
    ListSeparator Comma;
    for (Verdict Each : {Verdict::Confirmed, Verdict::Unexplained,
                         Verdict::Deliberate, Verdict::Library})
      OS << Comma << Instructions[static_cast<size_t>(Each)] << ' '
         << nameOf(Each);
    if (!Folded.empty())
      OS << "; " << counted(Folded.size(), "finding") << " folded";
    if (!MemoryFindings.empty())
      OS << "; " << counted(MemoryFindings.size(), "memory finding")
         << " confirmed";
    OS << '\n';

    unsigned Warnings = Result.WarningsWithoutLine;
    for (const auto &[Line, Count] : Result.Warnings)
      Warnings += Count;
    if (Warnings)
      OS << "ptxas gave " << counted(Warnings, "warning")
         << " of double precision, for "
         << counted(Result.Warnings.size(), "line") << " of your code\n";
  }

private:
  static bool belongs(const Row &R, const Row &First) {
    if (R.Outcome != First.Outcome)
      return false;
    return R.Findings.empty() ? R.Where == First.Where
                              : R.Findings[0] == First.Findings[0];
  }

  std::string kernelName(StringRef Name, StringRef Architecture) const {
    return printable(Name) +
           (Architectures.size() > 1 ? " for " + Architecture.str() : "");
  }

  void printHeading(const sass::SourceLine &Where, Verdict Outcome) {
    OS.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true)
        << locationOf({Where.File, Where.Line}) << ": ";
    OS.changeColor(VerdictColours[static_cast<size_t>(Outcome)], /*Bold=*/true)
        << nameOf(Outcome) << ": ";
    OS.resetColor();
  }

  /// "12 FP64 instructions in k(float*)", or "... in 3 kernels".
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
    std::map<std::string, unsigned> Opcodes;
    for (const Row &R : Group)
      for (const auto &[Opcode, Count] : R.Opcodes)
        Opcodes[Opcode] += Count;
    OS << "      = SASS: ";
    ListSeparator Comma;
    for (const auto &[Opcode, Count] : Opcodes)
      OS << Comma << Count << ' ' << printable(Opcode);
    OS << '\n';
    if (ByKernel.size() == 1)
      return;
    std::set<std::pair<int64_t, StringRef>> Largest;
    for (const auto &[Kernel, Count] : ByKernel)
      Largest.emplace(-int64_t(Count), Kernel);
    for (auto [Rank, Entry] : enumerate(Largest))
      if (Rank < MaxKernelsShown)
        OS << "      = " << -Entry.first << " in " << Entry.second << '\n';
  }

  void printGroup(ArrayRef<Row> Group) {
    const Row &First = Group.front();
    const Finding *Found =
        First.Findings.empty() ? nullptr : &Result.Findings[First.Findings[0]];
    printHeading(Found ? sass::SourceLine{Found->Where.File, Found->Where.Line}
                       : First.Where,
                 First.Outcome);
    if (First.Outcome == Verdict::Folded) {
      OS << First.Detail;
      if (Architectures.size() > 1)
        for (const Row &R : Group)
          OS << (&R == &First ? " for " : ", ") << R.Architecture;
      OS << " [" << Found->Check << "]\n";
      return;
    }
    std::map<std::string, unsigned> ByKernel = printCount(Group);
    if (!First.Detail.empty())
      OS << " (" << printable(First.Detail) << ')';
    OS << '\n';

    if (First.Outcome == Verdict::Unexplained && First.Where.Line)
      OS << formatv(
          "{0,5} | {1}\n", First.Where.Line,
          printable(Sources.get(First.Where.File).line(First.Where.Line)));
    if (First.Outcome <= Verdict::Unexplained)
      printDetails(Group, ByKernel);
    for (const Row &R : Group)
      for (unsigned Index : R.Findings)
        if (FindingsShown.insert(Index).second)
          printFinding(OS, Result.Findings[Index], Sources);
    if (StringRef Advice = sass::adviceOn(First.Detail);
        !Advice.empty() && AdviceGiven.insert(Advice).second)
      OS << "      = help: " << Advice << '\n';
  }

  raw_ostream &OS;
  const sass::Verification &Result;
  const Workspace &Sources;
  std::set<std::string> Architectures;
  std::set<unsigned> FindingsShown;
  std::set<StringRef> AdviceGiven;
};

} // namespace

void printVerifyText(raw_ostream &OS, const sass::Verification &Result,
                     const sass::Verification *Unfixed,
                     const Workspace &Sources) {
  VerifyPrinter Printer(OS, Result, Sources);
  Printer.printRows();
  if (Unfixed)
    Printer.printChange(*Unfixed);
  Printer.printSummary();
}

} // namespace floatclean
