#include "ReportCharts.h"
#include "ReportWording.h"
#include "floatclean/Output/Report.h"
#include "floatclean/Output/Text.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/Wording.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace floatclean::sass;

namespace floatclean {
namespace {

constexpr StringRef PageHead = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>floatclean report</title>
<style>
:root { color-scheme: light dark; --ink: #1c2128; --faint: #5c6670; --rule: #d5dae0;
  --paper: #fff; --now: #4a78b5; --bound: #c8451f; --fixed: #2a9160; }
@media (prefers-color-scheme: dark) { :root { --ink: #e3e7ec; --faint: #9aa4af;
  --rule: #39414b; --paper: #15181d; --now: #6f9fe0; --bound: #f0805a; --fixed: #55c08c; } }
body { font: 15px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--paper);
  max-width: 72em; margin: 2em auto; padding: 0 1em; }
h2 { border-bottom: 2px solid var(--rule); margin-top: 2em; }
h3 { font-size: 1em; margin: 1.8em 0 .4em; overflow-wrap: anywhere; }
h3 small, dt, figcaption, th { color: var(--faint); font-weight: normal; }
a { color: var(--now); }
figure { margin: 1em 0; }
.wide { overflow-x: auto; }
table { border-collapse: collapse; width: 100%; }
.summary td, th { padding: .2em .8em .2em 0; border-bottom: 1px solid var(--rule); text-align: left; }
.summary td:nth-child(2) { overflow-wrap: anywhere; min-width: 12em; }
.gain { color: var(--fixed); font-weight: bold; } .loss { color: var(--bound); }
.kernel { display: flex; flex-wrap: wrap; gap: 1em; align-items: start; }
.pipes { width: 385px; max-width: 100%; } .roofline { width: 720px; max-width: 100%; }
dl { flex: 1 1 24em; display: grid; grid-template-columns: 8em 1fr; gap: .15em .6em; margin: 0; }
dd { margin: 0; overflow-wrap: anywhere; }
text { font-size: 12px; fill: var(--ink); }
.now { fill: var(--now); } .bound { fill: var(--bound); } .fixed { fill: var(--fixed); }
.grid { stroke: var(--rule); } .roof { stroke: var(--ink); stroke-width: 2; }
.move { stroke: var(--fixed); stroke-dasharray: 3 3; }
.source { font: 13px/1.4 ui-monospace, monospace; }
.source td { white-space: pre-wrap; vertical-align: top; overflow-wrap: anywhere; }
.source td:first-child { color: var(--faint); text-align: right; padding-right: 1em; width: 4em; }
.note td { font-family: system-ui, sans-serif; padding-bottom: .3em; }
.confirmed, .unexplained { background: #e0603026; }
.deliberate, .library { background: #4a78b526; } .folded { background: #2a916022; }
:target { outline: 2px solid var(--now); }
</style></head><body>
<h1>floatclean report</h1>
)";

/// Lines of a long file that are shown around each marked one.
constexpr unsigned ContextLines = 6;
constexpr unsigned LongestWholeFile = 300;

class Page {
public:
  Page(raw_ostream &OS, const Report &Result, const Workspace &Sources)
      : OS(OS), Result(Result), Sources(Sources) {
    for (const Row &R : Result.Verified.Rows)
      if (R.Where.Line && isUsers(R))
        Marks[R.Where.File][R.Where.Line].push_back(&R);
    for (const KernelEstimate &Kernel : Result.Kernels)
      if (Marks.contains(Kernel.Where.File) ||
          Kernel.Where.File == Kernel.Key.Unit)
        Marks[Kernel.Where.File][Kernel.Where.Line];
  }

  void print() {
    OS << PageHead
       << "<p>These are estimates from the machine code, not measurements. "
          "They assume that:</p>\n<ul>";
    for (const std::string &Line : describeAssumptions(Result.Assumed))
      OS << "<li>" << htmlText(Line) << "</li>\n";
    OS << "</ul>\n";
    for (const FileReport &File : Result.Verified.Files)
      if (File.Status != ParseStatus::Complete)
        OS << "<p class='loss'>" << htmlText(displayPath(File.File))
           << (File.Status == ParseStatus::Failed
                   ? " could not be analysed"
                   : " was analysed only in part")
           << ".</p>\n";
    if (Result.Kernels.empty())
      OS << "<p>No kernel was compiled, so there is nothing to price.</p>\n";
    for (ArrayRef<KernelEstimate> Kernels : byArchitecture(Result))
      printArchitecture(Kernels);
    if (!Marks.empty())
      OS << "<h2>Source</h2>\n";
    for (const auto &[File, Lines] : Marks)
      printSource(File, Lines);
    OS << "</body></html>\n";
  }

private:
  using RowsByLine = std::map<unsigned, std::vector<const Row *>>;

  /// A library's own kernel has rows in the library's headers.
  static bool isUsers(const Row &R) {
    return R.Outcome != Verdict::Library ||
           !StringRef(R.Where.File).ends_with(R.Detail);
  }

  size_t idOf(const KernelEstimate &Kernel) const {
    return &Kernel - Result.Kernels.data();
  }

  std::string anchorOf(const SourceLine &Line) const {
    return formatv("f{0}-{1}",
                   std::distance(Marks.begin(), Marks.find(Line.File)),
                   Line.Line);
  }

  void printGainCell(double Gain, bool Applies) {
    if (!Applies)
      OS << "<td>&ndash;</td>";
    else
      OS << formatv("<td class='{0}'>{1}{2}</td>",
                    Gain >= WorthwhileGain       ? "gain"
                    : Gain * WorthwhileGain <= 1 ? "loss"
                                                 : "",
                    gainText(Gain),
                    Gain * WorthwhileGain <= 1 ? " (loss)" : "");
  }

  void printSummary(ArrayRef<KernelEstimate> Kernels) {
    OS << "<div class='wide'><table "
          "class='summary'><tr><th>#</th><th>Kernel</th>"
          "<th>&micro;s for a million threads</th><th>Bound by</th>"
          "<th>Gain: fixed</th><th>all-float</th><th>double-single</th></tr>\n";
    for (auto [Index, Kernel] : enumerate(Kernels)) {
      OS << formatv("<tr><td>{0}</td><td><a href='#k{1}'><code>{2}</code></a>"
                    "</td><td>{3}</td><td>{4}</td>",
                    Index + 1, idOf(Kernel), htmlText(Kernel.Key.Name),
                    roughly(Kernel.microseconds()),
                    nameOf(Kernel.Now.Bound).Label);
      bool HasFp64 = Kernel.Code.total().fp64Instructions() > 0;
      printGainCell(Kernel.gain(Kernel.Fixed), Kernel.FindingCount > 0);
      printGainCell(Kernel.gain(Kernel.AllFloat), HasFp64);
      double Pair = Kernel.gain(Kernel.DoubleSingle);
      printGainCell(Pair, HasFp64 && (Pair < WorthwhileGain ||
                                      Kernel.doubleSinglePays()));
      OS << "</tr>\n";
    }
    OS << "</table></div>\n";
  }

  void printKernel(const KernelEstimate &Kernel, size_t Number) {
    std::string Where =
        htmlText(locationOf({Kernel.Where.File, Kernel.Where.Line}));
    if (Marks.contains(Kernel.Where.File))
      Where = formatv("<a href='#{0}'>{1}</a>", anchorOf(Kernel.Where), Where);
    OS << formatv(
        "<h3 id='k{0}'>{1}. <code>{2}</code> <small>{3}</small></h3>\n"
        "<div class='kernel'>",
        idOf(Kernel), Number, htmlText(Kernel.Key.Name), Where);
    printPipeChart(OS, Kernel);
    std::vector<Statement> Lines = describeGains(Kernel);
    append_range(Lines, describeKernel(Kernel, Result.Assumed));
    OS << "<dl>";
    for (const Statement &Line : Lines)
      OS << "<dt>" << Line.Label << "</dt><dd>" << htmlText(Line.Text)
         << "</dd>\n";
    OS << "</dl></div>\n";
  }

  void printArchitecture(ArrayRef<KernelEstimate> Kernels) {
    OS << "<h2>" << htmlText(cardTitle(Kernels[0])) << "</h2>\n<p>"
       << htmlText(join(describeCard(Kernels[0]), " ")) << "</p>\n";
    printSummary(Kernels);
    OS << "<figure>";
    printRoofline(OS, Kernels, Result.Assumed.Data);
    OS << "<figcaption>Roofline. The slope is the memory's limit. Blue: each "
          "kernel now. Green: after its fixes. A kernel far below the roofs "
          "spends its time on other instructions, such as conversions."
          "</figcaption></figure>\n";
    for (auto [Index, Kernel] : enumerate(Kernels))
      printKernel(Kernel, Index + 1);
  }

  /// One for each verdict and cause, with the largest count of any kernel.
  void printNotes(ArrayRef<const Row *> Rows) {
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
      OS << formatv("<tr class='note {0}'><td></td><td><b>{0}</b>",
                    nameOf(R->Outcome));
      if (R->Instructions)
        OS << ", "
           << (R->IsAboutMemory ? counted(R->Instructions, "narrow access",
                                          "narrow accesses")
                                : counted(R->Instructions, "FP64 instruction"))
           << " for " << htmlText(R->Architecture);
      OS << (Key.second.empty() ? "" : ": ") << htmlText(Key.second)
         << "</td></tr>\n";
    }
  }

  void printSource(const std::string &File, const RowsByLine &Marked) {
    const SourceFile &Source = Sources.get(File);
    OS << "<h3>" << htmlText(displayPath(File))
       << "</h3>\n<table class='source'>\n";
    bool InGap = false;
    for (unsigned Line = 1; Line <= Source.lineCount(); ++Line) {
      auto Near = Marked.lower_bound(Line - std::min(Line, ContextLines));
      if (Source.lineCount() > LongestWholeFile &&
          (Near == Marked.end() || Near->first > Line + ContextLines)) {
        if (!std::exchange(InGap, true))
          OS << "<tr><td>&vellip;</td><td></td></tr>\n";
        continue;
      }
      InGap = false;
      auto Here = Marked.find(Line);
      OS << "<tr";
      if (Here != Marked.end())
        OS << " id='" << anchorOf({File, Line}) << "' class='"
           << (Here->second.empty() ? "" : nameOf(Here->second[0]->Outcome))
           << "'";
      OS << "><td>" << Line << "</td><td>";
      ListSeparator Tab("\t");
      for (StringRef Piece : split(Source.line(Line), '\t'))
        OS << Tab << htmlText(Piece);
      OS << "</td></tr>\n";
      if (Here != Marked.end())
        printNotes(Here->second);
    }
    OS << "</table>\n";
  }

  raw_ostream &OS;
  const Report &Result;
  const Workspace &Sources;
  std::map<std::string, RowsByLine> Marks;
};

} // namespace

void printReportHtml(raw_ostream &OS, const Report &Result,
                     const Workspace &Sources) {
  Page(OS, Result, Sources).print();
}

} // namespace floatclean
