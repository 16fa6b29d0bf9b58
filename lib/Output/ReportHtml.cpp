#include "Html.h"
#include "ReportCharts.h"
#include "ReportSummary.h"
#include "ReportWording.h"
#include "floatclean/Output/Report.h"
#include "floatclean/Output/Text.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace floatclean::verify;

namespace floatclean {
namespace {

class Page {
public:
  Page(raw_ostream &OS, const Report &Result, const Workspace &Sources)
      : OS(OS), Result(Result), Sources(Sources), Opening(summarize(Result)) {
    for (const Row &R : Result.Verified.Rows)
      if (R.Where.Line && isInUserCode(R))
        Marks[R.Where.File][R.Where.Line].push_back(&R);
    for (const KernelEstimate *Kernel : Opening.Detailed) {
      for (const Change &Each : Kernel->Changes)
        Marks[Each.Where.File].try_emplace(Each.Where.Line);
      if (Marks.contains(Kernel->Where.File) ||
          Kernel->Where.File == Kernel->Key.Unit)
        Marks[Kernel->Where.File].try_emplace(Kernel->Where.Line);
    }
    for (const Finding &Found : Result.Verified.Findings)
      if (Found.Slows && !Found.WideBytes && Marks.contains(Found.Where.File)) {
        Marks[Found.Where.File].try_emplace(Found.Where.Line);
        Unverified.emplace(SourceLine{Found.Where.File, Found.Where.Line},
                           &Found);
      }
  }

  void print() {
    printIncompleteFiles();
    if (Result.Kernels.empty())
      OS << "<p>No kernel was compiled, so there is nothing to price.</p>\n";
    else
      printSummary();
    for (ArrayRef<KernelEstimate> Kernels : byArchitecture(Result))
      printArchitecture(Kernels);
    printAssumptions();
    if (!Marks.empty())
      OS << "<h2>Source</h2>\n";
    for (const auto &[File, Lines] : Marks)
      printSource(File, Lines);
  }

private:
  using RowsByLine = std::map<unsigned, std::vector<const Row *>>;

  /// The rows of a library's own kernel lie in its headers, and have the
  /// header's name as their detail.
  static bool isInUserCode(const Row &R) {
    return R.Outcome != Verdict::Library ||
           !StringRef(R.Where.File).ends_with(R.Detail);
  }

  size_t idOf(const KernelEstimate &Kernel) const {
    return &Kernel - Result.Kernels.data();
  }

  std::string anchorOf(const SourceLine &Line) const {
    assert(Marks.contains(Line.File) && "the page does not show this file");
    return formatv("f{0}-{1}",
                   std::distance(Marks.begin(), Marks.find(Line.File)),
                   Line.Line);
  }

  void printAssumptions() {
    OS << "<h2>Assumptions</h2>\n<p>These are estimates from the machine code, "
          "not measurements. "
          "They assume that:</p>\n<ul>";
    for (const std::string &Line : describeAssumptions(Result.Assumed))
      OS << "<li>" << htmlText(Line) << "</li>\n";
    OS << "</ul>\n";
  }

  void printIncompleteFiles() {
    for (const FileReport &File : Result.Verified.Files)
      if (File.Status != ParseStatus::Complete)
        OS << "<p class='loss'>" << htmlText(displayPath(File.File))
           << (File.Status == ParseStatus::Failed
                   ? " could not be analysed"
                   : " was analysed only in part")
           << ".</p>\n";
  }

  std::string linkTo(const SourceLine &Line) const {
    std::string Text = htmlText(locationOf({Line.File, Line.Line}));
    return Marks.contains(Line.File)
               ? formatv("<a href='#{0}'>{1}</a>", anchorOf(Line), Text)
               : Text;
  }

  void printRow(const SummaryRow &Row) {
    OS << formatv("<tr><td><a href='#k{0}' title='{1}'><code>{2}</code></a>",
                  idOf(*Row.Best), htmlText(Row.Best->Key.Name),
                  htmlText(Row.Name));
    if (Row.MoreInstantiations)
      OS << "<br><small>and "
         << counted(Row.MoreInstantiations, "more instantiation") << "</small>";
    OS << formatv("</td><td>{0}</td><td>{1}</td>", linkTo(Row.line()),
                  Row.changes());
    for (auto [Card, Kernel] : enumerate(Row.OnCard))
      OS << formatv(
          "<td class='number {0}'>{1}</td>",
          Kernel && Kernel->gainOfAllChanges() >= WorthwhileGain ? "gain" : "",
          Row.cell(Card, Result.Order));
    OS << "</tr>\n";
  }

  void printSummary() {
    OS << "<p>" << htmlText(describeTable(!Opening.Rows.empty(), Result.Order))
       << "</p>\n";
    if (!Opening.Rows.empty()) {
      OS << "<div class='wide'><table "
            "class='summary'><tr><th>Kernel</th><th>Line</th><th>Change</th>";
      for (const GpuArch &Card : Opening.Cards)
        OS << "<th class='number'>" << Card.name() << "</th>";
      OS << "</tr>\n";
      for (const SummaryRow &Row : Opening.Rows)
        printRow(Row);
      OS << "</table></div>\n";
    }
    for (const std::string &Line : Opening.Others)
      OS << "<p>" << htmlText(Line) << "</p>\n";
  }

  void printKernel(const KernelEstimate &Kernel, size_t Number) {
    OS << formatv(
        "<h3 id='k{0}'>{1}. <code>{2}</code> <small>{3}</small></h3>\n"
        "<div class='kernel'>",
        idOf(Kernel), Number, htmlText(Kernel.Key.Name), linkTo(Kernel.Where));
    printPipeChart(OS, Kernel);
    std::vector<LabelledLine> Lines = describeGains(Kernel);
    append_range(Lines, describeKernel(Kernel, Result));
    OS << "<dl>";
    for (const LabelledLine &Line : Lines)
      OS << "<dt>" << Line.Label << "</dt><dd>" << htmlText(Line.Text)
         << "</dd>\n";
    OS << "</dl></div>\n";
  }

  void printArchitecture(ArrayRef<KernelEstimate> All) {
    OS << "<h2>" << htmlText(cardTitle(All[0])) << "</h2>\n<p>"
       << htmlText(join(describeCard(All[0], Result), " ")) << "</p>\n";
    std::vector<const KernelEstimate *> Kernels =
        Opening.detailedOn(All[0].Key.Architecture);
    if (Kernels.empty())
      return;
    OS << "<figure>";
    printRoofline(OS, Kernels, Result.Assumed.Data);
    OS << "<figcaption>Roofline. The slope is the memory's limit. Blue: each "
          "kernel now. Green: after its fixes. A kernel far below the roofs "
          "spends its time on other instructions, such as conversions."
          "</figcaption></figure>\n";
    for (auto [Index, Kernel] : enumerate(Kernels))
      printKernel(*Kernel, Index + 1);
  }

  /// One for each verdict and cause, with the largest count of any kernel.
  void printNotes(raw_ostream &Notes, ArrayRef<const Row *> Rows) const {
    std::map<std::pair<Verdict, std::string>, const Row *> Largest;
    for (const Row *R : Rows) {
      std::vector<std::string> Causes;
      if (!R->Detail.empty())
        Causes.push_back(R->Detail);
      for (unsigned Index : R->Findings)
        Causes.push_back(Result.Verified.Findings[Index].Message);
      const Row *&Kept = Largest[{R->Outcome, join(Causes, "; ")}];
      if (!Kept || R->Instructions > Kept->Instructions)
        Kept = R;
    }
    for (const auto &[Key, R] : Largest) {
      Notes << formatv("<tr class='note {0}'><td></td><td><b>{0}</b>",
                       nameOf(R->Outcome));
      if (R->Instructions)
        Notes << ", "
              << (R->IsAboutMemory
                      ? counted(R->Instructions, "narrow access",
                                "narrow accesses")
                      : counted(R->Instructions, "FP64 instruction"))
              << " for " << R->Architecture.name();
      Notes << (Key.second.empty() ? "" : ": ") << htmlText(Key.second)
            << "</td></tr>\n";
    }
  }

  void printSource(const std::string &File, const RowsByLine &Marked) {
    std::map<unsigned, MarkedLine> Lines;
    for (const auto &[Line, Rows] : Marked) {
      Lines[Line].Attributes =
          formatv(" id='{0}' class='{1}'", anchorOf({File, Line}),
                  Rows.empty() ? "" : nameOf(Rows[0]->Outcome));
      raw_string_ostream Notes(Lines[Line].Notes);
      printNotes(Notes, Rows);
      for (const auto &Entry : make_range(Unverified.equal_range({File, Line})))
        Notes << "<tr class='note'><td></td><td><b>note</b>: "
              << htmlText(Entry.second->Message) << "</td></tr>\n";
    }
    printSourceTable(OS, File, Sources.get(File), Lines);
  }

  raw_ostream &OS;
  const Report &Result;
  const Workspace &Sources;
  const Summary Opening;
  /// The priced findings on which `verify` gives no verdict.
  std::multimap<SourceLine, const Finding *> Unverified;
  /// The lines that have an anchor, by file. A kernel's may have no rows.
  std::map<std::string, RowsByLine> Marks;
};

} // namespace

void printReportHtml(raw_ostream &OS, const Report &Result,
                     const Workspace &Sources) {
  printPage(OS, "floatclean report",
            [&] { Page(OS, Result, Sources).print(); });
}

} // namespace floatclean
