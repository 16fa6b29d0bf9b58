#include "Html.h"
#include "floatclean/Output/Text.h"
#include "floatclean/Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

using namespace llvm;

namespace floatclean {

std::string htmlText(StringRef Bytes) {
  std::string Escaped;
  raw_string_ostream OS(Escaped);
  printHTMLEscaped(printable(Bytes), OS);
  return Escaped;
}

void printPage(raw_ostream &OS, StringRef Title,
               function_ref<void()> PrintContent) {
  constexpr StringRef Template =
#include "Page.inc"
      ;
  constexpr StringRef ContentMarker = "<!-- CONTENT -->\n";
  assert(Template.contains(ContentMarker) && "the template lost its marker");
  auto [Head, Tail] = Template.split(ContentMarker);
  OS << join(split(Head, "<!-- TITLE -->"), Title);
  PrintContent();
  OS << Tail;
}

void printSourceTable(raw_ostream &OS, StringRef File, const SourceFile &Source,
                      const std::map<unsigned, MarkedLine> &Marked) {
  constexpr unsigned ContextLines = 6, LongestWholeFile = 300;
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
    MarkedLine Mark = Marked.contains(Line) ? Marked.at(Line) : MarkedLine();
    OS << "<tr" << Mark.Attributes << "><td>" << Line << "</td><td>";
    // `htmlText` would turn a tab into one space.
    ListSeparator Tab("\t");
    for (StringRef Part : split(Source.line(Line), '\t'))
      OS << Tab << htmlText(Part);
    OS << "</td></tr>\n" << Mark.Notes;
  }
  OS << "</table>\n";
}

double Axis::operator()(double Value) const {
  double Power = std::clamp<double>(std::log10(std::max(Value, 1e-30)),
                                    LowestPower, HighestPower);
  return Start +
         (End - Start) * (Power - LowestPower) / (HighestPower - LowestPower);
}

void printLabel(raw_ostream &OS, double X, double Y, StringRef Anchor,
                StringRef Text) {
  OS << formatv("<text x='{0:F1}' y='{1:F1}' text-anchor='{2}'>{3}</text>", X,
                Y, Anchor, htmlText(Text));
}

void printLine(raw_ostream &OS, StringRef Class, double X1, double Y1,
               double X2, double Y2) {
  OS << formatv(
      "<line class='{0}' x1='{1:F1}' y1='{2:F1}' x2='{3:F1}' y2='{4:F1}'/>",
      Class, X1, Y1, X2, Y2);
}

} // namespace floatclean
