#include "Obstacles.h"

using namespace llvm;

namespace floatclean::typeflow {
namespace {

void forEachMention(const Program &Whole,
                    function_ref<void(SlotId, Span)> Visit) {
  auto See = [&](SlotId Id, Span Where) {
    if (Id && Where)
      Visit(Id, Where);
  };
  for (auto [Id, Each] : enumerate(Whole.Slots))
    See(Id, Each.Where);
  for (const Mention &Each : Whole.Mentions)
    See(Each.Named, Each.Where);
  for (const Expression &Each : Whole.Expressions) {
    See(Each.Target, Each.Nodes.back().Place);
    for (const Node &Operand : Each.Nodes)
      See(Operand.Type, Operand.Place);
  }
}

} // namespace

void Obstacles::pin(Program &Whole, Selection &Wishes) const {
  if (Causes.empty())
    return;
  forEachMention(Whole, [&](SlotId Id, Span Where) {
    auto Found = Causes.find({Whole.Files[Where.File], Whole.lineOf(Where)});
    if (Found == Causes.end())
      return;
    Whole.Pins.push_back(
        {Id, Where, "the changed code would not compile: " + Found->second});
    Wishes.keepCodeOnLine(Where);
  });
}

void Obstacles::noteChanges(const Program &Whole, const Decisions &Decided) {
  std::set<std::pair<unsigned, unsigned>> Lines;
  forEachMention(Whole, [&](SlotId Id, Span Where) {
    if (Decided.changes(Id))
      Lines.emplace(Where.File, Whole.lineOf(Where));
  });
  Changed.clear();
  for (auto [File, Number] : Lines)
    Changed.emplace_hint(Changed.end(), Whole.Files[File], Number);
}

bool Obstacles::add(ArrayRef<ParseProblem> Errors) {
  size_t Before = Causes.size();
  for (const ParseProblem &Error : Errors)
    for (const Place &Where :
         concat<const Place>(ArrayRef(Error.Where), Error.Via))
      if (Changed.contains({Where.File, Where.Line})) {
        Causes.try_emplace({Where.File, Where.Line}, Error.Cause);
        break;
      }
  return Causes.size() > Before;
}

} // namespace floatclean::typeflow
