#include "floatclean/Verify/KernelChoice.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace floatclean::verify {

/// Drops the brackets that `Name` ends with, and what they hold.
static StringRef dropLastGroup(StringRef Name, char Open, char Close) {
  if (!Name.ends_with(Close))
    return Name;
  int Depth = 0;
  for (size_t At : reverse(seq(Name.size()))) {
    Depth += (Name[At] == Close) - (Name[At] == Open);
    if (Depth == 0)
      return Name.take_front(At);
  }
  return Name;
}

StringRef withoutParameters(StringRef Kernel) {
  return dropLastGroup(Kernel, '(', ')');
}

StringRef withoutTemplateArguments(StringRef Kernel) {
  return dropLastGroup(withoutParameters(Kernel), '<', '>');
}

static bool isNamed(StringRef Kernel, ArrayRef<GlobPattern> Names) {
  StringRef Plain = withoutTemplateArguments(Kernel);
  // Without a colon, this is the whole name.
  size_t Start = Plain.rfind(':') + 1;
  StringRef Short = withoutParameters(Kernel);
  return any_of(Names, [&](const GlobPattern &Pattern) {
    return any_of(std::array{Kernel, Short, Plain, Short.substr(Start),
                             Plain.substr(Start)},
                  [&](StringRef Name) { return Pattern.match(Name); });
  });
}

static void sortByGain(std::vector<KernelEstimate> &Kernels) {
  // What its findings gain decides, and then what all-float gains.
  using Gains = std::pair<double, double>;
  std::map<TemplateKey, Gains> OfTemplate;
  std::map<std::pair<std::string, StringRef>, Gains> OfKernel;
  std::map<GpuArch, size_t> CardNumbers;
  for (const KernelEstimate &Kernel : Kernels) {
    CardNumbers.try_emplace(Kernel.Key.Architecture, CardNumbers.size());
    double Gain = Kernel.gainOfAllChanges();
    Gains Own{Gain >= WorthwhileGain ? Gain : 1, Kernel.gain(Kernel.AllFloat)};
    for (Gains *Best : {&OfTemplate[templateOf(Kernel)],
                        &OfKernel[{Kernel.Where.File, Kernel.Key.Name}]})
      *Best = std::max(*Best, Own);
  }

  auto Descending = [](Gains Best) { return Gains{-Best.first, -Best.second}; };
  using Rank = std::tuple<size_t, Gains, TemplateKey, Gains, StringRef, size_t>;
  std::vector<Rank> Ranks;
  Ranks.reserve(Kernels.size());
  for (auto [Index, Kernel] : enumerate(Kernels))
    Ranks.emplace_back(
        CardNumbers[Kernel.Key.Architecture],
        Descending(OfTemplate[templateOf(Kernel)]), templateOf(Kernel),
        Descending(OfKernel[{Kernel.Where.File, Kernel.Key.Name}]),
        Kernel.Key.Name, Index);
  sort(Ranks);
  std::vector<KernelEstimate> Sorted;
  Sorted.reserve(Kernels.size());
  for (const Rank &Each : Ranks)
    Sorted.push_back(std::move(Kernels[std::get<5>(Each)]));
  Kernels = std::move(Sorted);
}

Report chooseKernels(Report All, const KernelChoice &Choice) {
  All.Order = Choice.Order;
  All.IsFiltered = !Choice.Names.empty();
  if (All.IsFiltered)
    erase_if(All.Kernels, [&](const KernelEstimate &Kernel) {
      return !isNamed(Kernel.Key.Name, Choice.Names);
    });
  if (Choice.Order == KernelOrder::Gain)
    sortByGain(All.Kernels);
  std::map<GpuArch, unsigned> Taken;
  erase_if(All.Kernels, [&](const KernelEstimate &Kernel) {
    return Choice.Top && ++Taken[Kernel.Key.Architecture] > Choice.Top;
  });
  return All;
}

} // namespace floatclean::verify
