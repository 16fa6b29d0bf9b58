#include "Html.h"
#include "ReportWording.h"
#include "TuneWording.h"
#include "floatclean/Output/Tune.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

using namespace llvm;
using namespace floatclean::tune;

namespace floatclean {
namespace {

struct Dot {
  Attempt Of;
  /// Whether its label is always shown, and not only under the pointer.
  bool IsNamed = false;
};

/// The gains are the model's after a search, and measured for the ladder alone.
std::vector<Dot> dotsOf(const TuneResult &Result) {
  std::vector<Dot> Dots;
  for (const Rung &Each : Result.Ladder)
    if (Each.Seconds && Each.Changed)
      Dots.push_back(
          {{tune::nameOf(Each.Format).str(), Each.Outcome.error(),
            Result.Tolerance ? Each.PredictedGain
                             : Result.OriginalSeconds / *Each.Seconds,
            Each.Passes},
           /*IsNamed=*/true});
  for (const Attempt &Each : Result.Attempts)
    Dots.push_back({Each, Each.IsAnswer});
  return Dots;
}

void printPlot(raw_ostream &OS, const TuneResult &Result) {
  std::vector<Dot> Dots = dotsOf(Result);
  // The axis of the gain goes in powers of two.
  double Slowest = 0, Fastest = 1;
  for (const Dot &Each : Dots) {
    Slowest = std::min(Slowest, std::floor(std::log2(Each.Of.PredictedGain)));
    Fastest = std::max(Fastest, std::ceil(std::log2(Each.Of.PredictedGain)));
  }
  constexpr double Left = 60, Right = 480, Top = 30, Bottom = 330;
  auto X = [&](double Gain) {
    return Left +
           ((Right - Left) * (std::log2(Gain) - Slowest) / (Fastest - Slowest));
  };
  const Axis Y{-16, 0, Bottom, Top};

  OS << "<figure><svg viewBox='0 0 560 375' role='img' aria-label='Error "
        "against speed'>";
  for (int Power = static_cast<int>(Slowest); Power <= Fastest; ++Power) {
    double Gain = std::exp2(Power);
    printLine(OS, "grid", X(Gain), Top, X(Gain), Bottom);
    printLabel(OS, X(Gain), Bottom + 16, "middle", roughly(Gain) + "x");
  }
  for (int Power = Y.LowestPower; Power <= Y.HighestPower; Power += 2) {
    double Error = std::pow(10, Power);
    printLine(OS, "grid", Left, Y(Error), Right, Y(Error));
    printLabel(OS, Left - 6, Y(Error) + 4, "end", errorText(Error));
  }
  printLabel(OS, 4, 14, "start", "error");
  printLabel(OS, (Left + Right) / 2, Bottom + 36, "middle",
             Result.Tolerance ? "predicted gain on " + Result.PredictedFor
                              : "measured gain on this machine");
  if (Result.Tolerance) {
    printLine(OS, "roof", Left, Y(*Result.Tolerance), Right,
              Y(*Result.Tolerance));
    printLabel(OS, Right + 6, Y(*Result.Tolerance) + 4, "start", "tolerance");
  }
  for (const auto &[Of, IsNamed] : Dots) {
    OS << formatv("<circle class='{0}' cx='{1:F1}' cy='{2:F1}' "
                  "r='{3}'><title>{4}: error {5}, {6}</title></circle>",
                  Of.IsAnswer ? "fixed"
                  : Of.Passes ? "now"
                              : "bound",
                  X(Of.PredictedGain), Y(Of.Error), IsNamed ? 6 : 3,
                  htmlText(Of.Label), errorText(Of.Error),
                  gainText(Of.PredictedGain));
    // The answer may lie on a rung.
    if (IsNamed)
      printLabel(OS, X(Of.PredictedGain) + 8,
                 Y(Of.Error) + (Of.IsAnswer ? 16 : -5), "start", Of.Label);
  }
  OS << "</svg><figcaption>Each dot is a version that was built and run. Blue "
        "passes, red fails, and "
        "green is the answer. The search asks for half the tolerance. An error "
        "beyond the axis, or a "
        "crash, is drawn on its end.</figcaption></figure>\n";
}

void printLadder(raw_ostream &OS, const TuneResult &Result) {
  OS << "<table class='ladder'>\n";
  for (auto [Index, Row] : enumerate(ladderTable(Result))) {
    OS << "<tr>";
    for (const std::string &Cell : Row)
      OS << formatv("<{0}>{1}</{0}>", Index == 0 ? "th" : "td",
                    htmlText(StringRef(Cell).split('\n').first));
    OS << "</tr>\n";
  }
  OS << "</table>\n";
}

void printSources(raw_ostream &OS, const TuneResult &Result) {
  const Workspace &Texts = Result.Source.Texts;
  std::map<std::string, std::map<unsigned, MarkedLine>> Marks;
  for (const Cluster &Each : Result.Clusters)
    for (const Declared &Where : Each.Places) {
      MarkedLine &Line =
          Marks[Where.File][Texts.lineAfterEdits(Where.File, Where.Line)];
      if (Line.Attributes.empty())
        Line.Attributes = formatv(" class='p{0}'", bitsOf(Each.Format));
      if (Each.Format != NumberFormat::Float)
        Line.Notes += formatv("<tr class='note p{0}'><td></td><td><b>{1}</b> "
                              "is {2}: {3}</td></tr>\n",
                              bitsOf(Each.Format), htmlText(Where.Name),
                              tune::nameOf(Each.Format), htmlText(Each.Reason));
    }
  if (Marks.empty())
    return;
  OS << "<div><p>Declarations in <span class='p32'>float</span>, <span "
        "class='p48'>double-single</span> and <span "
        "class='p64'>double</span>:</p>\n";
  for (const auto &[File, Lines] : Marks)
    printSourceTable(OS, File, Texts.get(File), Lines);
  OS << "</div>\n";
}

} // namespace

void printTuneHtml(raw_ostream &OS, const TuneResult &Result) {
  printPage(OS, "floatclean tune", [&] {
    for (const std::string &Line : describeConclusion(Result))
      OS << "<p>" << htmlText(Line) << "</p>\n";
    for (const std::string &Warning : Result.Warnings)
      OS << "<p class='loss'>Warning: "
         << htmlText(StringRef(Warning).split('\n').first) << "</p>\n";
    if (Result.Ladder.empty())
      return;
    printLadder(OS, Result);
    OS << "<div class='beside'>\n";
    printPlot(OS, Result);
    printSources(OS, Result);
    OS << "</div>\n";
  });
}

} // namespace floatclean
