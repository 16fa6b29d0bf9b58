#include "SharedText.h"

using namespace llvm;

namespace floatclean::typeflow {
namespace {

/// Equal for one operand in all instantiations that give it the same type.
auto keyOf(const Node &Operand) {
  return std::tuple(Operand.Place, Operand.Text, Operand.Original,
                    Operand.What == Node::Kind::Converted);
}

void tieVaryingOperands(Program &Whole, const Expression &Tree,
                        bool DoubleSingle) {
  // Built-in types convert by themselves, unless a template deduces from them.
  if (!Tree.Target || Tree.Need != Expression::Match::Exact ||
      !Tree.Nodes.back().Varies ||
      (!DoubleSingle && Whole.Slots[Tree.Target].isWritten()))
    return;
  for (const Node &Operand : Tree.Nodes)
    if (Operand.Type && Operand.Varies)
      Whole.Ties.push_back({Operand.Type, Tree.Target});
}

} // namespace

bool isInMacro(const Program &Whole, Span Text) {
  ArrayRef<RawLine> Lines = Whole.Contents[Text.File].Lines;
  const RawLine *Line = partition_point(
      Lines, [&](const RawLine &Each) { return Each.End <= Text.Offset; });
  return Line != Lines.end() && Line->directive() == "define";
}

void markSharedText(Program &Whole, bool DoubleSingle) {
  std::map<Span, std::set<StringRef>> Instances;
  for (const Scope &Each : Whole.Scopes)
    if (!Each.IsPattern && (Each.HasBody || !Each.IsFunction))
      Instances[Each.Head].insert(Each.TypeArguments);
  auto CountFor = [&](const Expression &Tree) {
    return Instances[Whole.Scopes[Tree.Owner].Head].size();
  };

  std::map<decltype(keyOf(Node())), std::set<StringRef>> Agreeing;
  for (const Expression &Tree : Whole.Expressions)
    if (CountFor(Tree) > 1)
      for (const Node &Operand : Tree.Nodes)
        Agreeing[keyOf(Operand)].insert(Whole.Scopes[Tree.Owner].TypeArguments);

  for (Expression &Tree : Whole.Expressions) {
    size_t Count = CountFor(Tree);
    for (Node &Operand : Tree.Nodes) {
      Operand.InMacro =
          isInMacro(Whole, Operand.Token ? Operand.Token : Operand.Text);
      Operand.InTemplate = Count > 1;
      Operand.Varies = Count > 1 && Agreeing[keyOf(Operand)].size() < Count;
    }
    tieVaryingOperands(Whole, Tree, DoubleSingle);
  }
}

} // namespace floatclean::typeflow
