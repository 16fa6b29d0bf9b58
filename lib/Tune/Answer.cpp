#include "Answer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace floatclean::tune {
namespace {

constexpr size_t MostWideClusters = 10;

/// Neighbours in the hierarchy that failed in a narrower format.
struct Failed {
  GroupList Groups;
  /// For each format that was tried, the worst failure.
  std::map<NumberFormat, const Step *> Worst;

  void add(const Step &Tried) {
    const Step *&Known = Worst[Tried.Format];
    if (!Known || Tried.Outcome.error() > Known->Outcome.error())
      Known = &Tried;
  }
};

std::vector<Failed> findFailed(const Hierarchy &Order, const Evidence &Known,
                               const Mix &Formats) {
  std::map<GroupId, Failed> ByGroup;
  for (const Step &Each : Known.Refused)
    for (GroupId Id : Each.Groups)
      if (Formats[Id] > Each.Format)
        ByGroup.try_emplace(Id, Failed{{Id}}).first->second.add(Each);
  std::vector<Failed> All;
  for (NumberFormat Format : reverse(AllFormats))
    for (GroupId Id : groupsIn(Formats, Order.line(), Format)) {
      if (!ByGroup.contains(Id))
        continue;
      // Groups that failed together stay together.
      if (!All.empty() && All.back().Worst == ByGroup[Id].Worst &&
          Formats[All.back().Groups.back()] == Format)
        All.back().Groups.push_back(Id);
      else
        All.push_back(ByGroup[Id]);
    }
  return All;
}

/// Merges the closest neighbours of one format until `Most` are left.
void mergeFailed(std::vector<Failed> &All, size_t Most, const Hierarchy &Order,
                 const Mix &Formats) {
  while (All.size() > Most) {
    auto Rank = [&](size_t Index) {
      GroupId Left = All[Index - 1].Groups.back(),
              Right = All[Index].Groups.front();
      return std::pair(Formats[Left] != Formats[Right], Order.gap(Left, Right));
    };
    size_t Closest = 1;
    for (size_t Index = 2; Index < All.size(); ++Index)
      if (Rank(Index) < Rank(Closest))
        Closest = Index;
    append_range(All[Closest - 1].Groups, All[Closest].Groups);
    for (const Step *Tried : make_second_range(All[Closest].Worst))
      All[Closest - 1].add(*Tried);
    All.erase(All.begin() + static_cast<ptrdiff_t>(Closest));
  }
}

/// `Lead` comes first, and then the hottest. A cast or a constant has no name,
/// and is left out unless it leads.
Cluster makeCluster(const Subject &Code, const Model &Costs, GroupList Groups,
                    NumberFormat Format, std::string Reason, GroupId Lead = 0) {
  sort(Groups, [&](GroupId A, GroupId B) {
    return std::tuple(A != Lead, -Costs.heat(A), A) <
           std::tuple(B != Lead, -Costs.heat(B), B);
  });
  Cluster Made{Format, std::move(Reason), /*IsMeasured=*/Lead != 0};
  for (GroupId Id : Groups) {
    const typeflow::Group &Each = Code.Found.All[Id];
    if (Each.Members.empty() && Id != Lead)
      continue;
    std::string Name = nameOfGroup(Each);
    Made.Places.push_back({Name, Each.File, Each.Line});
    append_range(Made.Names, Each.Members.empty() ? ArrayRef(Name)
                                                  : ArrayRef(Each.Members));
  }
  return Made;
}

/// The groups that are wide without having failed.
std::vector<Cluster> describeUnmeasured(const Subject &Code, const Model &Costs,
                                        const Hierarchy &Order,
                                        const Evidence &Known,
                                        const Mix &Formats,
                                        ArrayRef<Failed> Measured) {
  std::vector<Cluster> All;
  GroupList Rest = Order.line();
  for (const Failed &Each : Measured)
    erase_if(Rest, [&](GroupId Id) { return is_contained(Each.Groups, Id); });
  for (NumberFormat Format : {NumberFormat::Double, NumberFormat::DoubleSingle})
    All.push_back(makeCluster(
        Code, Costs, groupsIn(Formats, Rest, Format), Format,
        Known.WasCutShort
            ? "float here would gain little, or the search ended before it was "
              "tried"
            : "float here would gain little or nothing, by the model"));
  for (const auto &[Reason, Groups] : Known.LeftOut)
    All.push_back(makeCluster(Code, Costs,
                              groupsIn(Formats, Groups, NumberFormat::Double),
                              NumberFormat::Double, Reason));
  if (!Code.Fixed.empty()) {
    GroupList Groups(make_first_range(Code.Fixed).begin(),
                     make_first_range(Code.Fixed).end());
    GroupId Hottest = *max_element(Groups, [&](GroupId A, GroupId B) {
      return Costs.heat(A) < Costs.heat(B);
    });
    std::string Reason = Code.Fixed.at(Hottest);
    if (!all_equal(make_second_range(Code.Fixed)))
      Reason += "; 'floatclean migrate' gives the reasons of the others";
    All.push_back(
        makeCluster(Code, Costs, Groups, NumberFormat::Double, Reason));
  }
  erase_if(All, [](const Cluster &Each) { return Each.Names.empty(); });
  return All;
}

/// Puts the reason of each measured cluster after its first declaration.
std::vector<Edit> commentsFor(const Subject &Code, const Workspace &Texts,
                              ArrayRef<Cluster> Clusters) {
  std::map<std::pair<std::string, unsigned>, std::vector<std::string>> ByLine;
  for (const Cluster &Each : Clusters)
    if (const Declared &Lead = Each.Places.front();
        Each.IsMeasured && Code.Surveyed.Sources.selects(Lead.File))
      ByLine[{Lead.File, Texts.lineAfterEdits(Lead.File, Lead.Line)}].push_back(
          Lead.Name.substr(Lead.Name.rfind(':') + 1) + ": " + Each.Reason);
  std::vector<Edit> Edits;
  for (const auto &[Where, Reasons] : ByLine) {
    const SourceFile &Source = Texts.get(Where.first);
    std::optional<unsigned> End;
    for (const RawToken &Token : lexTokens(Source.text()))
      if (Source.lineOf(Token.Offset) == Where.second)
        End = Token.end();
    if (End)
      Edits.push_back(
          {Where.first, *End, 0, " /* " + join(Reasons, "; ") + " */"});
  }
  return Edits;
}

/// Rounding to an integer turns the least error into a whole one, but only for
/// a value that happens to lie at a step.
std::vector<RootCause> findRoundedIntegers(const Subject &Code,
                                           const Version &Chosen) {
  constexpr size_t MostListed = 8;
  std::set<ReviewItem> Places;
  for (const typeflow::Expression &Tree : Code.Program.Expressions) {
    bool Rounds = Tree.yieldsInteger() ||
                  any_of(Tree.Nodes, [](const typeflow::Node &Each) {
                    return Each.What == typeflow::Node::Kind::MathCall &&
                           Each.Does == typeflow::Operator::Round;
                  });
    if (Rounds && any_of(Tree.Nodes, [&](const typeflow::Node &Each) {
          return Code.isNarrow(Each.Type, Chosen.Formats);
        }))
      Places.insert(Code.Program.reviewItem(
          Tree.Nodes.back().Place,
          "a whole number comes from narrower data here, and may be off by one "
          "on other inputs"));
  }
  std::vector<RootCause> Causes;
  for (const ReviewItem &Place : Places)
    if (Causes.size() < MostListed)
      Causes.push_back(
          {Place,
           "if it is an index, see that it stays in range, or use --keep"});
    else
      ++Causes.back().OtherPlaces;
  return Causes;
}

} // namespace

std::string nameOfGroup(const typeflow::Group &Named) {
  return StringRef(Named.Name)
      .substr(Named.Name.find(':') + 1)
      .split('#')
      .first.str();
}

std::vector<Cluster> describeMix(const Subject &Code, const Model &Costs,
                                 const Hierarchy &Order, const Evidence &Known,
                                 const Mix &Formats) {
  std::vector<Failed> Measured = findFailed(Order, Known, Formats);
  std::vector<Cluster> Unmeasured =
      describeUnmeasured(Code, Costs, Order, Known, Formats, Measured);
  assert(Unmeasured.size() + 2 <= MostWideClusters &&
         "each wide format needs a cluster");
  mergeFailed(Measured, MostWideClusters - Unmeasured.size(), Order, Formats);

  std::vector<Cluster> All;
  for (const Failed &Each : Measured) {
    std::vector<std::string> Reasons;
    Reasons.reserve(Each.Worst.size());
    for (auto [Format, Tried] : Each.Worst)
      Reasons.push_back(
          (nameOf(Format) + " here " + Tried->Outcome.summary(Known.Limit))
              .str());
    GroupId Lead = *std::ranges::find_first_of(
        Each.Groups, Each.Worst.begin()->second->Groups);
    All.push_back(makeCluster(Code, Costs, Each.Groups, Formats[Lead],
                              join(Reasons, ", and "), Lead));
  }
  append_range(All, Unmeasured);
  Cluster Narrow = makeCluster(
      Code, Costs, groupsIn(Formats, Order.line(), NumberFormat::Float),
      NumberFormat::Float, "the results stay within the tolerance");
  if (!Narrow.Names.empty())
    All.push_back(std::move(Narrow));
  return All;
}

std::string residueNote(StringRef Result) {
  return ("Only rounding, so compared by its absolute difference: " + Result +
          ".")
      .str();
}

Expected<Version> annotate(const Subject &Code, const Version &Chosen,
                           const Evidence &Known, ArrayRef<Cluster> Clusters,
                           const std::set<std::string> &Residues) {
  RenderRequest Request = Chosen.Request;
  for (const Step &Each : Known.Refused)
    for (GroupId Id :
         groupsIn(Chosen.Formats, Each.Groups, NumberFormat::Double))
      Request.Wide.insert(Id);
  Request.Notes = {
      "",
      "On the inputs that were tested, the error is at most " +
          errorText(*Code.Options.Tolerance) + ".",
      "To test another input, run `floatclean tune` again with that."};
  append_range(Request.Notes, map_range(Residues, residueNote));
  for (const Cluster &Each : Clusters)
    if (Each.IsMeasured)
      append_values(
          Request.Notes, "",
          formatv("In {0}, since {1}:", nameOf(Each.Format), Each.Reason),
          "  " + someOf(Each.Names, 6));
  Expected<Version> Made = renderMix(Code, std::move(Request));
  if (!Made)
    return Made;
  cantFail(Made->Source.Texts.apply(
      commentsFor(Code, Made->Source.Texts, Clusters)));
  erase_if(Made->Source.Causes, std::not_fn(&RootCause::NeedsReading));
  append_range(Made->Source.Causes, findRoundedIntegers(Code, *Made));
  return Made;
}

} // namespace floatclean::tune
