#include "Model.h"
#include "llvm/ADT/BitVector.h"

using namespace llvm;

namespace floatclean::tune {

static size_t widest(const Mix &Formats, ArrayRef<GroupId> Groups) {
  NumberFormat Widest = NumberFormat::Float;
  for (GroupId Id : Groups)
    Widest = std::max(Widest, Formats[Id]);
  return find(AllFormats, Widest) - AllFormats.begin();
}

double Term::cost(const Mix &Formats) const {
  return Seconds[widest(Formats, From)][widest(Formats, To)];
}

Model::Model(size_t Groups, std::vector<Term> Given)
    : Terms(std::move(Given)), TermsOf(Groups), Heat(Groups) {
  double Total = cost(Mix(Groups, NumberFormat::Double));
  for (auto [Index, Each] : enumerate(Terms)) {
    for (GroupId Id : concat<GroupId>(Each.From, Each.To))
      if (TermsOf[Id].empty() || TermsOf[Id].back() != Index)
        TermsOf[Id].push_back(Index);
    for (GroupId Id : Each.From)
      Heat[Id] += Each.Seconds.back().back() /
                  static_cast<double>(Each.From.size()) /
                  (Total > 0 ? Total : 1);
  }
}

double Model::cost(const Mix &Formats) const {
  double Sum = 0;
  for (const Term &Each : Terms)
    Sum += Each.cost(Formats);
  return Sum;
}

double Model::heat(ArrayRef<GroupId> Groups) const {
  double Sum = 0;
  for (GroupId Id : Groups)
    Sum += Heat[Id];
  return Sum;
}

double Model::gain(const Mix &Formats) const {
  double Now = cost(Formats);
  return Now > 0 ? cost(Mix(Formats.size(), NumberFormat::Double)) / Now : 1;
}

double Model::costAround(const Mix &Formats, ArrayRef<GroupId> Groups) const {
  BitVector Seen(Terms.size());
  double Sum = 0;
  for (GroupId Id : Groups)
    for (unsigned Index : TermsOf[Id])
      if (!Seen[Index]) {
        Seen.set(Index);
        Sum += Terms[Index].cost(Formats);
      }
  return Sum;
}

} // namespace floatclean::tune
