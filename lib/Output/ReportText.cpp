#include "ReportSummary.h"
#include "ReportWording.h"
#include "floatclean/Output/Report.h"
#include "floatclean/Output/Text.h"
#include "floatclean/Support/Wording.h"
#include "llvm/ADT/Sequence.h"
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
  std::vector<LabelledLine> Lines = describeGains(Kernel);
  append_range(Lines, describeKernel(Kernel, Result));
  for (const LabelledLine &Line : Lines)
    printWrapped(OS, formatv("  {0,-16}", Line.Label).str(), Line.Text);
}

static void printTable(raw_ostream &OS, const Summary &Opening,
                       KernelOrder Order) {
  std::vector<std::vector<std::string>> Rows = {{"Kernel", "Line", "Change"}};
  for (const GpuArch &Card : Opening.Cards)
    Rows[0].push_back(Card.name());
  size_t Columns = Rows[0].size(), FirstCard = Columns - Opening.Cards.size();
  for (const SummaryRow &Row : Opening.Rows) {
    Rows.push_back({printable(Row.Name),
                    locationOf({Row.line().File, Row.line().Line}),
                    Row.changes()});
    for (size_t Card : seq(Opening.Cards.size()))
      Rows.back().push_back(Row.cell(Card, Order));
    if (Row.MoreInstantiations)
      Rows.push_back(
          {"  and " + counted(Row.MoreInstantiations, "more instantiation")});
  }
  std::vector<size_t> Widths(Columns);
  for (const auto &Row : Rows)
    for (auto [Width, Cell] : zip(Widths, Row))
      Width = std::max(Width, Cell.size());
  for (const auto &Row : Rows) {
    for (auto [Column, Cell] : enumerate(Row))
      if (Column >= FirstCard)
        OS << right_justify(Cell, Widths[Column] + 2);
      else
        OS << left_justify(Cell, Row.size() == 1 ? 0 : Widths[Column] + 2);
    OS << '\n';
  }
}

void printReportText(raw_ostream &OS, const Report &Result) {
  if (Result.Kernels.empty()) {
    OS << "No kernel was compiled, so there is nothing to price.\n";
    return;
  }
  Summary Opening = summarize(Result);
  printWrapped(OS, "", describeTable(!Opening.Rows.empty(), Result.Order));
  if (!Opening.Rows.empty())
    printTable(OS << '\n', Opening, Result.Order);
  OS << '\n';
  for (const std::string &Line : Opening.Others)
    printWrapped(OS, "", printable(Line));
  if (!Opening.Others.empty())
    OS << "--kernel=NAME shows any kernel's details.\n\n";

  for (ArrayRef<KernelEstimate> Kernels : byArchitecture(Result)) {
    OS.changeColor(raw_ostream::CYAN, /*Bold=*/true)
        << "== " << cardTitle(Kernels[0]) << " ==";
    OS.resetColor() << '\n';
    for (const std::string &Line : describeCard(Kernels[0], Result))
      printWrapped(OS, "", Line);
    for (const KernelEstimate *Kernel :
         Opening.detailedOn(Kernels[0].Key.Architecture))
      printKernel(OS, *Kernel, Result);
    OS << '\n';
  }
  OS << "These are estimates from the machine code, not measurements. They "
        "assume that:\n";
  for (const std::string &Line : describeAssumptions(Result.Assumed))
    printWrapped(OS, "  - ", Line);
}

} // namespace floatclean
