#include "Probes.h"
#include "ProbeEdits.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace floatclean::tune {
namespace {

using namespace typeflow;

/// `x *= 2.0` is not, although its tree holds only the constant.
bool isConstant(const Expression &Tree) {
  return Tree.Update == Operator::None &&
         all_of(Tree.Nodes, [](const Node &Each) {
           return Each.IsConstant ||
                  (Each.What != Node::Kind::Variable &&
                   Each.What != Node::Kind::Fixed &&
                   Each.What != Node::Kind::Converted) ||
                  Each.IsCast;
         });
}

/// The text that a counter can stand before; unset if it must stay a constant
/// expression, or is shared with uses that must.
Span countableText(const Subject &Code, const Expression &Tree) {
  const LinkedProgram &Program = Code.Program;
  const Scope &Owner = Program.Scopes[Tree.Owner];
  Span Text = Tree.Text ? Tree.Text : Tree.Nodes.back().Text;
  if (!Text || !Code.isTuned(Tree) || !Owner.IsFunction || isConstant(Tree) ||
      !mayProbe(Program, Text.File) || Program.isInMacro(Text) ||
      Program.text(Owner.Head).contains("constexpr"))
    return {};
  return Text;
}

/// The number of the counter of each text.
std::map<Span, unsigned> numberCounters(const Subject &Code) {
  std::map<Span, unsigned> Counters;
  for (const Expression &Tree : Code.Program.Expressions)
    if (Span Text = countableText(Code, Tree))
      Counters.try_emplace(Text, Counters.size());
  return Counters;
}

} // namespace

Workspace countComputations(const Subject &Code) {
  const LinkedProgram &Program = Code.Program;
  std::map<Span, unsigned> Counters = numberCounters(Code);
  EditBuilder Edits;
  for (auto [Text, Id] : Counters)
    Edits.wrap(Program.rangeOf(Text), formatv("(floatclean_count({0}), ", Id),
               ")");
  for (auto [Id, File] : enumerate(Program.Files))
    if (mayProbe(Program, Id))
      forEachCall(lexTokens(Program.Texts.get(File).text()), "cudaDeviceReset",
                  [&](TokenRange Call) {
                    Edits.wrap({File, Call.front().Offset,
                                Call.back().end() - Call.front().Offset},
                               "(floatclean_before_reset(), ", ")");
                  });
  return withProbe(
      Code.original(), Edits, "floatclean_counts.h",
      formatv(
          "#define FLOATCLEAN_COUNTERS {0}\n#define FLOATCLEAN_COUNTS_HOST {1}",
          Counters.size() + 1, int(Code.Options.TunesHost)));
}

Profile readCounts(const Subject &Code, StringRef Written) {
  const LinkedProgram &Program = Code.Program;
  std::map<Span, unsigned> Counters = numberCounters(Code);
  std::vector<double> Totals(Counters.size());
  for (StringRef Line : split(Written, '\n')) {
    uint64_t Id = 0, Count = 0;
    if (to_integer(Line.split(' ').first, Id) &&
        to_integer(Line.split(' ').second.split(' ').first, Count) &&
        Id < Totals.size())
      Totals[Id] += static_cast<double>(Count);
  }
  if (all_of(Totals, [](double Total) { return Total == 0; }))
    return {};

  // A computation without a counter is taken to run as often as its neighbour.
  std::map<ScopeId, std::map<Span, double>> ByFunction;
  for (const Expression &Tree : Program.Expressions)
    if (Span Text = countableText(Code, Tree))
      ByFunction[Tree.Owner][Tree.Nodes.back().Place] = Totals[Counters[Text]];
  std::vector<double> Counts;
  for (const Expression &Tree : Program.Expressions) {
    const std::map<Span, double> &Known = ByFunction[Tree.Owner];
    auto Next = Known.lower_bound(Tree.Nodes.back().Place);
    if (Span Text = countableText(Code, Tree))
      Counts.push_back(Totals[Counters[Text]]);
    else if (Known.empty())
      Counts.push_back(1);
    else
      Counts.push_back((Next == Known.end() ? std::prev(Next) : Next)->second);
  }
  return {std::move(Counts), Written.contains("device")};
}

Workspace wreckArithmetic(const Subject &Code, ArrayRef<GroupId> Groups,
                          double Damage) {
  const LinkedProgram &Program = Code.Program;
  std::set<GroupId> Wrecked(Groups.begin(), Groups.end());
  auto IsWrecked = [&](SlotId Id) {
    return any_of(Code.sourcesOf(Id),
                  [&](GroupId Source) { return Wrecked.contains(Source); });
  };
  EditBuilder Edits;
  for (const Expression &Tree : Program.Expressions) {
    const Node &Root = Tree.Nodes.back();
    bool Computes =
        Tree.Update != Operator::None || Root.What == Node::Kind::Operation ||
        Root.What == Node::Kind::MathCall || Root.What == Node::Kind::Choice;
    bool YieldsNumber = Tree.Into != Expression::Sink::Integer &&
                        Tree.Into != Expression::Sink::Comparison;
    if (!Tree.Text || !Program.Contents[Tree.Text.File].IsSelected ||
        !Code.isTuned(Tree) || !Computes || !YieldsNumber || Root.Varies ||
        (Tree.Target ? !IsWrecked(Tree.Target)
                     : none_of(Tree.Nodes, [&](const Node &Each) {
                         return IsWrecked(Each.Type);
                       })))
      continue;
    // Equal factors would cancel in a quotient.
    double Factor =
        1 + (Damage * (0.5 + ((Tree.Text.Offset * 37 % 101) / 101.0)));
    Edits.wrap(Program.rangeOf(Tree.Text), "((",
               formatv(") * {0:f12})", Factor));
  }
  Workspace Texts = Code.original();
  cantFail(Texts.apply(Edits.edits()));
  return Texts;
}

} // namespace floatclean::tune
