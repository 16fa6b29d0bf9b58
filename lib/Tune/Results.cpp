#include "floatclean/Tune/Results.h"
#include "floatclean/Support/Wording.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

using namespace llvm;

namespace floatclean::tune {

double Verdict::error() const {
  if (Why >= Fault::OtherStatus)
    return Infinity;
  return Differences.empty() ? 0 : Differences.back().Error;
}

const Difference *Verdict::firstBeyond(double Limit) const {
  auto Found = find_if(
      Differences, [&](const Difference &Each) { return Each.Error > Limit; });
  return Found == Differences.end() ? nullptr : &*Found;
}

std::string Verdict::summary(double Tolerance) const {
  if (Why == Fault::None || (Why < Fault::OtherStatus && error() > Tolerance))
    return std::isinf(error()) ? "gives NaN or infinity"
                               : "gives " + errorText(error());
  switch (Why) {
  case Fault::FailsCheck:
    return "fails the check";
  case Fault::OtherOutput:
    return "changes the output's words or length";
  case Fault::OtherStatus:
    return "makes the run fail";
  case Fault::Hangs:
    return "hangs or is far too slow";
  default:
    return "does not build";
  }
}

void Verdict::add(const Verdict &Later) {
  for (const Difference &Each : Later.Differences)
    if (Differences.empty() || Each.Error > Differences.back().Error)
      Differences.push_back(Each);
  if (Later.Why > Why) {
    Why = Later.Why;
    Detail = Later.Detail;
  }
}

StringRef nameOf(NumberFormat Format) {
  if (Format == NumberFormat::DoubleSingle)
    return "double-single";
  return Format == NumberFormat::Float ? "float" : "double";
}

std::string errorText(double Error) {
  if (Error == 0 || !std::isfinite(Error))
    return Error == 0 ? "0" : "infinite";
  std::string Text = formatv("{0:e1}", Error);
  auto [Digits, Exponent] = StringRef(Text).split('e');
  Digits.consume_back(".0");
  int Power = std::stoi(Exponent.str());
  return Power == 0 ? Digits.str() : Digits.str() + "e" + std::to_string(Power);
}

std::string someOf(ArrayRef<std::string> Names, size_t Most) {
  std::vector<std::string> Shown = Names.take_front(Most).vec();
  if (Names.size() > Most)
    Shown.push_back(std::to_string(Names.size() - Most) + " more");
  return listed(Shown);
}

} // namespace floatclean::tune
