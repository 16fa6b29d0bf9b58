#include "SharedText.h"

using namespace llvm;

namespace floatclean::typeflow {
namespace {

/// Equal for one operand in all instantiations that give it the same type.
auto keyOf(const Node &Operand) {
  return std::tuple(Operand.Place, Operand.Text, Operand.Original,
                    Operand.What == Node::Kind::Converted);
}

void tieVaryingOperands(LinkedProgram &Program, const Expression &Tree) {
  // Built-in types convert by themselves, unless a template deduces from them.
  if (!Tree.Target || Tree.Need != Expression::Match::Exact ||
      !Tree.Nodes.back().Varies ||
      (!Program.Options.WithDoubleSingle &&
       Program.Slots[Tree.Target].isWritten()))
    return;
  for (const Node &Operand : Tree.Nodes)
    if (Operand.Type && Operand.Varies)
      Program.Ties.push_back({Operand.Type, Tree.Target});
}

} // namespace

void markSharedText(LinkedProgram &Program) {
  // The type arguments of each definition, by its head.
  std::map<Span, std::set<StringRef>> Instances;
  for (const Scope &Each : Program.Scopes)
    if (Each.isConcreteDefinition())
      Instances[Each.Head].insert(Each.TypeArguments);
  auto CountFor = [&](const Expression &Tree) {
    return Instances[Program.Scopes[Tree.Owner].Head].size();
  };

  // The type arguments under which each operand has one same type.
  std::map<decltype(keyOf(Node())), std::set<StringRef>> Agreeing;
  for (const Expression &Tree : Program.Expressions)
    if (CountFor(Tree) > 1)
      for (const Node &Operand : Tree.Nodes)
        Agreeing[keyOf(Operand)].insert(
            Program.Scopes[Tree.Owner].TypeArguments);

  std::set<Span> Integers(Program.IntegerTexts.begin(),
                          Program.IntegerTexts.end());
  for (Expression &Tree : Program.Expressions) {
    size_t Count = CountFor(Tree);
    for (Node &Operand : Tree.Nodes) {
      Operand.InMacro =
          Program.isInMacro(Operand.Token ? Operand.Token : Operand.Text);
      Operand.InTemplate = Count > 1;
      Operand.Varies =
          (Count > 1 && Agreeing[keyOf(Operand)].size() < Count) ||
          (Operand.InMacro && Operand.What != Node::Kind::Converted &&
           Integers.contains(Operand.Text));
    }
    tieVaryingOperands(Program, Tree);
  }
}

} // namespace floatclean::typeflow
