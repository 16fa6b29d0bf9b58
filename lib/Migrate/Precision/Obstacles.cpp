// Turns the errors of a result that does not compile into restrictions.

#include "floatclean/Migrate/Solve.h"

using namespace llvm;

namespace floatclean::typeflow {
namespace {

/// Visits each place that spells, reads or assigns a slot.
void forEachMention(const LinkedProgram &Program,
                    function_ref<void(SlotId, Span)> Visit) {
  auto See = [&](SlotId Id, Span Where) {
    if (Id && Where)
      Visit(Id, Where);
  };
  for (auto [Id, Each] : enumerate(Program.Slots))
    See(Id, Each.Where);
  for (const Mention &Each : Program.Mentions)
    See(Each.Named, Each.Where);
  for (const Expression &Each : Program.Expressions) {
    See(Each.Target, Each.Nodes.back().Place);
    for (const Node &Operand : Each.Nodes)
      See(Operand.Type, Operand.Place);
  }
}

} // namespace

std::optional<Obstacles> addObstacles(const LinkedProgram &Program,
                                      const Groups &Found,
                                      const Assignment &Failed,
                                      ArrayRef<ParseProblem> Errors,
                                      const Obstacles &Known) {
  std::set<FileLine> Changed;
  forEachMention(Program, [&](SlotId Id, Span Where) {
    if (Failed.Decisions[Found.GroupOfSlot[Id]].changes())
      Changed.insert(Program.fileLineOf(Where));
  });
  StringMap<unsigned> FileIds;
  for (auto [Id, Path] : enumerate(Program.Files))
    FileIds[Path] = Id;

  Obstacles Result{Known.Lines};
  for (const ParseProblem &Error : Errors)
    for (const Place &Where :
         concat<const Place>(ArrayRef(Error.Where), Error.Via))
      if (FileLine Line{FileIds.lookup(Where.File), Where.Line};
          Changed.contains(Line)) {
        Result.Lines.try_emplace(Line, Error.Cause);
        break;
      }
  if (Result.Lines.size() == Known.Lines.size())
    return std::nullopt;

  forEachMention(Program, [&](SlotId Id, Span Where) {
    auto Line = Result.Lines.find(Program.fileLineOf(Where));
    if (Line != Result.Lines.end())
      Result.Restrictions.push_back(
          {.Subject = Found.GroupOfSlot[Id],
           .From = Restriction::Origin::Obstacle,
           .Sequence = static_cast<unsigned>(Result.Restrictions.size()),
           .Where = Where,
           .Why = Concern::Obstacle,
           .Reason = "the changed code would not compile: " + Line->second,
           .IsAtType = Program.Slots[Id].Where == Where});
  });
  return Result;
}

} // namespace floatclean::typeflow
