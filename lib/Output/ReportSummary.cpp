#include "ReportSummary.h"
#include "ReportWording.h"
#include "floatclean/Support/Wording.h"
#include "floatclean/Verify/KernelChoice.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace floatclean::verify;

namespace floatclean {
namespace {

constexpr size_t LongestName = 44, MostInstantiations = 3, MostNamesInLine = 8;

std::string shortName(StringRef Kernel) {
  constexpr StringRef Unnamed = "(anonymous namespace)::";
  std::string Name = join(split(withoutParameters(Kernel), Unnamed), "");
  StringRef Plain = withoutTemplateArguments(Name);
  if (Name.size() <= LongestName)
    return Name;
  // The namespaces go first, and then the last template arguments.
  size_t Start = Plain.rfind(':') + 1;
  size_t Room = std::max(LongestName, Plain.size() - Start + 8);
  Name.erase(0, Start);
  return Name.size() <= Room ? Name : Name.substr(0, Room - 4) + "...>";
}

double floatGainOf(const SummaryRow &Row) {
  double Best = 0;
  for (const KernelEstimate *Kernel : Row.OnCard)
    if (Kernel)
      Best = std::max(Best, Kernel->gain(Kernel->AllFloat));
  return Best;
}

using RowsByTemplate = MapVector<TemplateKey, std::vector<SummaryRow>,
                                 std::map<TemplateKey, unsigned>>;

/// One for each kernel, in the report's order.
std::vector<SummaryRow> rowsOf(const Report &Result) {
  auto Cards = byArchitecture(Result);
  std::map<std::pair<std::string, StringRef>, size_t> Numbers;
  std::vector<SummaryRow> Rows;
  for (auto [Card, Kernels] : enumerate(Cards))
    for (const KernelEstimate &Kernel : Kernels) {
      auto [Number, IsNew] = Numbers.try_emplace(
          {Kernel.Where.File, Kernel.Key.Name}, Rows.size());
      if (IsNew)
        Rows.push_back(
            {shortName(Kernel.Key.Name), {Cards.size(), nullptr}, &Kernel});
      SummaryRow &Row = Rows[Number->second];
      Row.OnCard[Card] = &Kernel;
      if (Kernel.gainOfAllChanges() > Row.Best->gainOfAllChanges())
        Row.Best = &Kernel;
    }
  return Rows;
}

/// The names of templates and kernels that share one line.
class NameList {
public:
  void add(ArrayRef<SummaryRow> Instantiations) {
    Count += Instantiations.size();
    if (Instantiations.size() == 1)
      Names.push_back(Instantiations[0].Name);
    else if (!Instantiations.empty())
      Names.push_back(formatv("{0} of {1}", Instantiations.size(),
                              shortName(withoutTemplateArguments(
                                  Instantiations[0].Best->Key.Name))));
  }

  void describe(StringRef Lead, std::vector<std::string> &Into) const {
    if (Count)
      Into.push_back(
          formatv("{0} ({1}): {2}{3}", Lead, counted(Count, "kernel"),
                  join(ArrayRef(Names).take_front(MostNamesInLine), ", "),
                  Names.size() > MostNamesInLine ? ", ..." : "."));
  }

private:
  size_t Count = 0;
  std::vector<std::string> Names;
};

/// Fills in `Rows` and `Others`. Returns the rows whose details are worth
/// reading.
std::vector<SummaryRow> keepWorthwhile(std::vector<SummaryRow> All,
                                       Summary &Into) {
  RowsByTemplate Templates;
  for (SummaryRow &Row : All)
    Templates[templateOf(*Row.Best)].push_back(std::move(Row));
  NameList InDouble, Hopeless;
  std::vector<SummaryRow> ForFloat;
  // Kernels that a macro makes from one text count as one template.
  MapVector<SourceLine, std::vector<SummaryRow>, std::map<SourceLine, unsigned>>
      ByLine;
  for (ArrayRef<SummaryRow> Rows : make_second_range(Templates)) {
    ArrayRef<SummaryRow> Gaining = Rows.take_while([](const SummaryRow &Row) {
      return Row.Best->gainOfAllChanges() >= WorthwhileGain;
    });
    if (!Gaining.empty())
      append_range(ByLine[Gaining.front().line()], Gaining);
    // A template that is also built for float has nothing to learn from
    // all-float.
    bool FloatPays = Gaining.empty() && all_of(Rows, [](const SummaryRow &Row) {
                       return floatGainOf(Row) >= WorthwhileGain;
                     });
    (FloatPays ? InDouble : Hopeless).add(Rows.drop_front(Gaining.size()));
    if (FloatPays)
      ForFloat.push_back(Rows.front());
  }
  for (ArrayRef<SummaryRow> Rows : make_second_range(ByLine)) {
    append_range(Into.Rows, Rows.take_front(MostInstantiations));
    if (Rows.size() > MostInstantiations)
      Into.Rows.back().MoreInstantiations = Rows.size() - MostInstantiations;
  }
  InDouble.describe("In double on purpose, and faster in float", Into.Others);
  Hopeless.describe("Nothing to gain", Into.Others);
  append_range(ForFloat, Into.Rows);
  return ForFloat;
}

} // namespace

const SourceLine &SummaryRow::line() const {
  return Best->Changes.empty() ? Best->Where : Best->Changes.front().Where;
}

std::string SummaryRow::changes() const {
  // A change that gains nothing alone may still be needed after the first.
  bool FirstIsEnough =
      Best->Changes.empty() || Best->Changes.front().After.Clocks <
                                   WorthwhileGain * Best->AllChanged.Clocks;
  SmallVector<StringRef> Labels;
  for (const Change &Each :
       ArrayRef(Best->Changes)
           .take_front(FirstIsEnough ? 1 : ChangeNames.size()))
    Labels.push_back(ChangeNames[Each.What].Label);
  return Labels.empty() ? "-" : join(Labels, ", ");
}

std::string SummaryRow::cell(size_t Card, KernelOrder Order) const {
  const KernelEstimate *Kernel = OnCard[Card];
  if (!Kernel)
    return "-";
  std::string Gain = gainText(Kernel->gainOfAllChanges());
  return Order == KernelOrder::Time
             ? roughly(Kernel->microseconds()) + " us, " + Gain
             : Gain;
}

std::vector<const KernelEstimate *>
Summary::detailedOn(const GpuArch &Card) const {
  std::vector<const KernelEstimate *> Kernels;
  copy_if(Detailed, std::back_inserter(Kernels),
          [&](const KernelEstimate *Kernel) {
            return Kernel->Key.Architecture == Card;
          });
  return Kernels;
}

Summary summarize(const Report &Result) {
  Summary Opening;
  for (ArrayRef<KernelEstimate> Kernels : byArchitecture(Result))
    Opening.Cards.push_back(Kernels[0].Key.Architecture);
  std::vector<SummaryRow> Detailed = rowsOf(Result);
  if (Result.Order == KernelOrder::Time || Result.IsFiltered)
    Opening.Rows = Detailed;
  else
    Detailed = keepWorthwhile(std::move(Detailed), Opening);
  DenseSet<const KernelEstimate *> Wanted;
  for (const SummaryRow &Row : Detailed)
    Wanted.insert_range(Row.OnCard);
  for (const KernelEstimate &Kernel : Result.Kernels)
    if (Wanted.contains(&Kernel))
      Opening.Detailed.push_back(&Kernel);
  return Opening;
}

} // namespace floatclean
