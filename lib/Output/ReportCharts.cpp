#include "ReportCharts.h"
#include "Html.h"
#include "ReportWording.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

using namespace llvm;
using namespace floatclean::verify;

namespace floatclean {

void printPipeChart(raw_ostream &OS, const KernelEstimate &Kernel) {
  constexpr double Left = 120, FullBar = 220, RowHeight = 24;
  double Longest = std::max({Kernel.Now.Clocks, Kernel.Fixed.Clocks, 1e-9});
  std::vector<PipeName> Shown;
  for (const PipeName &Name : PipeNames)
    if (Kernel.Now[Name.Which] > 0 || Kernel.Fixed[Name.Which] > 0)
      Shown.push_back(Name);

  OS << formatv("<svg class='pipes' viewBox='0 0 385 {0:F0}' role='img' "
                "aria-label='How busy each pipe is'>",
                (Shown.size() + 1) * RowHeight);
  auto PrintBar = [&](StringRef Class, double X, double Y, double Width,
                      unsigned Height) {
    OS << formatv("<rect class='{0}' x='{1:F0}' y='{2:F0}' width='{3:F1}' "
                  "height='{4}'/>",
                  Class, X, Y, Width, Height);
  };
  double Y = 0;
  for (const PipeName &Name : Shown) {
    double Now = FullBar * Kernel.Now[Name.Which] / Longest;
    double Fixed = FullBar * Kernel.Fixed[Name.Which] / Longest;
    printLabel(OS, Left - 6, Y + 12, "end", Name.Label);
    PrintBar(Name.Which == Kernel.Now.Bound ? "bound" : "now", Left, Y + 2, Now,
             12);
    if (Kernel.FindingCount)
      PrintBar("fixed", Left, Y + 15, Fixed, 5);
    printLabel(OS, Left + Now + 5, Y + 12, "start",
               formatv("{0:P0}", Kernel.Now.share(Name.Which)).str());
    Y += RowHeight;
  }
  PrintBar("bound", Left, Y + 6, 10, 10);
  printLabel(OS, Left + 14, Y + 15, "start", "the bound");
  if (Kernel.FindingCount) {
    PrintBar("fixed", Left + 95, Y + 6, 10, 10);
    printLabel(OS, Left + 109, Y + 15, "start", "after the fixes");
  }
  OS << "</svg>\n";
}

namespace {

class Roofline {
public:
  Roofline(raw_ostream &OS, const Gpu &Card, DataPlace Data)
      : OS(OS), Card(Card), Bandwidth(bandwidthGBPerSecond(Card, Data)) {
    Y.HighestPower =
        std::ceil(std::log10(1.5 * Card.gigaPerSecond(Card.PerClock.Fp32)));
    Y.LowestPower = Y.HighestPower - 4;
  }

  void printFrame() {
    for (int Power = X.LowestPower; Power <= X.HighestPower; ++Power) {
      double Value = std::pow(10, Power);
      printLine(OS, "grid", X(Value), Y.Start, X(Value), Y.End);
      printLabel(OS, X(Value), Y.Start + 16, "middle", roughly(Value));
    }
    for (int Power = Y.LowestPower; Power <= Y.HighestPower; ++Power) {
      double Value = std::pow(10, Power);
      printLine(OS, "grid", X.Start, Y(Value), X.End, Y(Value));
      printLabel(OS, X.Start - 6, Y(Value) + 4, "end", roughly(Value));
    }
    printLabel(OS, (X.Start + X.End) / 2, Y.Start + 36, "middle",
               "floating-point instructions per byte from memory");
    printLabel(OS, 4, 14, "start",
               "billions of floating-point instructions a second");

    double Peak = Card.gigaPerSecond(Card.PerClock.Fp32);
    double Lowest = std::max(std::pow(10, X.LowestPower) * Bandwidth,
                             std::pow(10, Y.LowestPower));
    printLine(OS, "roof", X(Lowest / Bandwidth), Y(Lowest), X(Peak / Bandwidth),
              Y(Peak));
    printRoof("FP32", Peak);
    printRoof("FP64", Card.gigaPerSecond(Card.PerClock.Fp64));
  }

  void printKernel(const KernelEstimate &Kernel, size_t Number) {
    std::optional<Point> Now = pointOf(Kernel.Total, Kernel.Now);
    if (!Now)
      return;
    OS << "<g><title>" << htmlText(Kernel.Key.Name) << "</title>";
    std::optional<Point> Fixed = pointOf(Kernel.FixedMix, Kernel.Fixed);
    if (Fixed && Kernel.FindingCount) {
      printLine(OS, "move", Now->X, Now->Y, Fixed->X, Fixed->Y);
      printDot("fixed", *Fixed, 4);
    }
    printDot("now", *Now, 5);
    // Numbers must not hide each other.
    if (none_of(Numbered, [&](Point Other) {
          return std::abs(Other.X - Now->X) < 20 &&
                 std::abs(Other.Y - Now->Y) < 13;
        })) {
      Numbered.push_back(*Now);
      printLabel(OS, Now->X + 7, Now->Y + 13, "start", std::to_string(Number));
    }
    OS << "</g>\n";
  }

private:
  struct Point {
    double X, Y;
  };

  std::optional<Point> pointOf(const Mix &Counts, const Price &Cost) const {
    double Instructions = Counts[OpKind::Fp32] + Counts[OpKind::Fp64];
    if (Instructions == 0)
      return std::nullopt;
    return Point{X(Instructions / std::max(Counts.Memory.StreamedBytes, 1e-9)),
                 Y(Card.gigaPerSecond(Instructions / Cost.Clocks))};
  }

  void printRoof(StringRef Name, double Rate) {
    printLine(OS, "roof", X(Rate / Bandwidth), Y(Rate), X.End, Y(Rate));
    printLabel(OS, X.End + 20, Y(Rate) + 4, "start", Name);
  }

  void printDot(StringRef Class, Point At, unsigned Radius) {
    OS << formatv("<circle class='{0}' cx='{1:F1}' cy='{2:F1}' r='{3}'/>",
                  Class, At.X, At.Y, Radius);
  }

  raw_ostream &OS;
  const Gpu &Card;
  double Bandwidth;
  std::vector<Point> Numbered;
  Axis X{-2, 4, 60, 560};
  Axis Y{0, 0, 290, 30};
};

} // namespace

void printRoofline(raw_ostream &OS, ArrayRef<const KernelEstimate *> Kernels,
                   DataPlace Data) {
  OS << "<svg class='roofline' viewBox='0 0 620 335' role='img' "
        "aria-label='Roofline plot'>";
  Roofline Plot(OS, *Kernels[0]->Card, Data);
  Plot.printFrame();
  for (auto [Index, Kernel] : enumerate(Kernels))
    Plot.printKernel(*Kernel, Index + 1);
  OS << "</svg>\n";
}

} // namespace floatclean
