#include "Progress.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace floatclean {

Progress::~Progress() {
  if (!Shown.empty())
    (errs() << '\r').indent(Shown.size()) << '\r';
}

void Progress::show(size_t Done, StringRef Label) {
  constexpr std::chrono::milliseconds Patience(500);
  constexpr size_t LabelWidth = 50;
  if (!errs().is_displayed() ||
      std::chrono::steady_clock::now() - Start < Patience)
    return;
  std::string Line = formatv("[{0}/{1}] {2}{3}", Done, Total,
                             Label.size() > LabelWidth ? "..." : "",
                             Label.take_back(LabelWidth));
  // One column for each byte, so that the next line covers this one.
  std::ranges::replace_if(Line, std::not_fn(isPrint), '?');
  Line.resize(std::max(Line.size(), Shown.size()), ' ');
  if (std::exchange(Shown, Line) != Line)
    errs() << '\r' << Line;
}

} // namespace floatclean
