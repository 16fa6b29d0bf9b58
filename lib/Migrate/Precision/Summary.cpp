// Sums up a migration by what decides its speed: the arrays that kernels use,
// and the FP64 that is left in them.

#include "Rewriter.h"
#include "floatclean/Support/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace floatclean::typeflow {

static std::string nameSome(const std::set<std::string> &Names) {
  constexpr size_t MostNamed = 6;
  std::vector<std::string> Shown(Names.begin(), Names.end());
  if (Shown.size() > MostNamed) {
    Shown.resize(MostNamed - 1);
    Shown.push_back(std::to_string(Names.size() - Shown.size()) + " more");
  }
  return listed(Shown);
}

std::vector<std::string> summarize(const Rewriter &Out) {
  std::set<std::string> Changed, Kept;
  for (const KernelArray &Each : Out.Program.KernelArrays)
    (Out.changes(Each.Type) ? Changed : Kept).insert(Each.Name);
  StringRef Source = keywordOf(Out.Source);
  std::string Arrays = formatv(
      "{0} -> {1}: {2} of {3}", Source,
      join(map_range(Out.Headers, std::mem_fn(&PrecisionHeader::Name)), ", "),
      Changed.size(), counted(Changed.size() + Kept.size(), "kernel array"));
  if (!Changed.empty())
    Arrays += " (" + nameSome(Changed) + ")";
  if (!Kept.empty())
    Arrays += formatv("; still {0}: {1}", Source, nameSome(Kept));

  std::vector<std::string> Sentences{Arrays + "."};
  if (std::optional<double> Left = Out.Causes.remainingFp64())
    Sentences.push_back(formatv(
        "Predicted from the source, {0} of the kernels' FP64 is left; "
        "'floatclean verify' counts it.",
        *Left == 0     ? "none"
        : *Left < 0.01 ? "under 1%"
                       : formatv("{0:f0}%", 100 * std::min(*Left, 1.0)).str()));
  return Sentences;
}

} // namespace floatclean::typeflow
