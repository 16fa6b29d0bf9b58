#include "ReportWording.h"
#include "floatclean/Output/Report.h"
#include "floatclean/Output/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace floatclean::verify;

namespace floatclean {

constexpr size_t PageWidth = 100;

/// Prints `Text` after `Lead`, with its later lines indented as far.
static void printWrapped(raw_ostream &OS, StringRef Lead, StringRef Text) {
  OS << Lead;
  size_t Column = Lead.size();
  for (StringRef Word : split(Text, ' ')) {
    if (Column > Lead.size() && Column + Word.size() >= PageWidth) {
      (OS << '\n').indent(Lead.size());
      Column = Lead.size();
    } else if (Column > Lead.size()) {
      OS << ' ';
      ++Column;
    }
    OS << Word;
    Column += Word.size();
  }
  OS << '\n';
}

static void printKernel(raw_ostream &OS, const KernelEstimate &Kernel,
                        const Report &Result) {
  OS << '\n';
  OS.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true)
      << printable(Kernel.Key.Name);
  OS.resetColor() << " at "
                  << locationOf({Kernel.Where.File, Kernel.Where.Line}) << '\n';
  std::vector<LabelledLine> Lines = describeKernel(Kernel, Result);
  append_range(Lines, describeGains(Kernel));
  for (const LabelledLine &Line : Lines)
    printWrapped(OS, formatv("  {0,-16}", Line.Label).str(), Line.Text);
}

void printReportText(raw_ostream &OS, const Report &Result) {
  if (Result.Kernels.empty()) {
    OS << "No kernel was compiled, so there is nothing to price.\n";
    return;
  }
  for (ArrayRef<KernelEstimate> Kernels : byArchitecture(Result)) {
    OS.changeColor(raw_ostream::CYAN, /*Bold=*/true)
        << "== " << cardTitle(Kernels[0]) << " ==";
    OS.resetColor() << '\n';
    for (const std::string &Line : describeCard(Kernels[0], Result))
      printWrapped(OS, "", Line);
    for (const KernelEstimate &Kernel : Kernels)
      printKernel(OS, Kernel, Result);
    OS << '\n';
  }
  OS << "These are estimates from the machine code, not measurements. They "
        "assume that:\n";
  for (const std::string &Line : describeAssumptions(Result.Assumed))
    printWrapped(OS, "  - ", Line);
}

} // namespace floatclean
