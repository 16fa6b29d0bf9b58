#include "AllocationHelpers.h"
#include "Brackets.h"
#include "floatclean/Core/EditBuilder.h"

using namespace llvm;

namespace floatclean::tune {
namespace {

using namespace typeflow;

constexpr StringRef Parameter = "Number";

struct Helper {
  std::vector<Span> Heads;
  Span Body;
  /// Where it spells the type of its memory. All have the same text.
  std::vector<Span> Types;
  /// Whether a call's arguments show that type.
  bool IsDeduced = false;
  std::vector<Span> Calls;
};

class HelperFinder {
public:
  HelperFinder(const LinkedProgram &Program, const Groups &Found)
      : Program(Program), Found(Found), SlotsOf(Program.Scopes.size()),
        Computes(Program.Scopes.size()) {
    for (auto [Id, Each] : enumerate(Program.Slots))
      if (Each.isWritten() && Found.All[Found.GroupOfSlot[Id]].Traits.IsMemory)
        SlotsOf[Each.Owner].push_back(Id);
    for (const Expression &Tree : Program.Expressions)
      if (Tree.Nodes.size() > 1 || Tree.Update != Operator::None)
        Computes[Tree.Owner] = true;
    for (const ProgramFile &File : Program.Contents)
      Tokens.push_back(File.Source ? lexTokens(File.Source->text())
                                   : std::vector<RawToken>());
  }

  std::vector<Helper> run() {
    std::map<StringRef, std::vector<ScopeId>> ByName;
    for (auto [Id, Each] : enumerate(Program.Scopes))
      if (Each.IsFunction)
        ByName[StringRef(Each.Name).substr(Each.Name.rfind(':') + 1)].push_back(
            Id);
    std::map<StringRef, Helper> Helpers;
    for (const auto &[Name, Declarations] : ByName)
      if (std::optional<Helper> Next = recognise(Declarations))
        Helpers.emplace(Name, std::move(*Next));
    findCalls(Helpers);
    std::vector<Helper> Shared;
    for (Helper &Each : make_second_range(Helpers))
      if (Each.Calls.size() > 1)
        Shared.push_back(std::move(Each));
    return Shared;
  }

private:
  bool canBeTemplate(ScopeId Id, const Scope &First) const {
    const Scope &Each = Program.Scopes[Id];
    const ProgramFile &File = Program.Contents[Each.Head.File];
    return Each.Symbol == First.Symbol && Each.Head.File == First.Head.File &&
           File.IsSelected && !File.ReadAsC && !Each.Parent && !Each.OnDevice &&
           !Each.IsPattern && !Each.HasTwin && Each.TypeArguments.empty() &&
           !Computes[Id] && !SlotsOf[Id].empty() && Each.Head.Length > 0 &&
           !Program.isInMacro(Each.Head) &&
           !Program.text(Each.Head).contains("extern");
  }

  /// From the `{` after the parameters.
  TokenRange bodyAfter(Span Head) const {
    TokenRange Rest = Tokens[Head.File];
    Rest = Rest.drop_front(partition_point(Rest,
                                           [&](const RawToken &Each) {
                                             return Each.Offset <= Head.end();
                                           }) -
                           Rest.begin());
    Rest = Rest.drop_front(bracketed(Rest).size());
    return !Rest.empty() && Rest.front().Text == "{" ? bracketed(Rest)
                                                     : TokenRange();
  }

  static bool onlyHandlesMemory(TokenRange Body) {
    // Each instantiation would get a static variable of its own.
    return none_of(Body,
                   [](const RawToken &Each) {
                     return is_contained({StringRef("static"), Parameter},
                                         Each.Text);
                   }) &&
           any_of(Body, [](const RawToken &Each) {
             return Each.isWord() &&
                    (Each.Text == "new" || Each.Text == "delete" ||
                     roleOf(Each.Text) == LibraryRole::Memory);
           });
  }

  std::optional<Helper> recognise(ArrayRef<ScopeId> Declarations) const {
    const Scope &First = Program.Scopes[Declarations.front()];
    if (!all_of(Declarations,
                [&](ScopeId Id) { return canBeTemplate(Id, First); }))
      return std::nullopt;
    Helper New;
    SlotId Model = SlotsOf[Declarations.front()].front();
    for (ScopeId Id : Declarations) {
      Span Head = Program.Scopes[Id].Head;
      New.Heads.push_back(Head);
      if (TokenRange Body = bodyAfter(Head); onlyHandlesMemory(Body))
        New.Body = {Head.File, Body.front().Offset,
                    Body.back().end() - Body.front().Offset};
      for (SlotId Used : SlotsOf[Id]) {
        const Slot &Each = Program.Slots[Used];
        if (Each.What == Slot::Kind::Declarator)
          continue;
        if (Found.GroupOfSlot[Used] != Found.GroupOfSlot[Model] ||
            Program.isInMacro(Each.Where) ||
            Program.text(Each.Where) !=
                Program.text(Program.Slots[Model].Where))
          return std::nullopt;
        New.Types.push_back(Each.Where);
        New.IsDeduced |=
            !Head.contains(Each.Where) && !New.Body.contains(Each.Where);
      }
    }
    bool IsInSignature =
        any_of(New.Types, [&](Span Type) { return !New.Body.contains(Type); });
    return New.Body && IsInSignature ? std::optional(New) : std::nullopt;
  }

  /// Drops the helpers whose name is used for anything but a call.
  void findCalls(std::map<StringRef, Helper> &Helpers) const {
    for (auto [File, InFile] : enumerate(Tokens))
      for (auto [Name, Next] :
           zip(InFile, drop_begin(InFile, !InFile.empty()))) {
        auto Known = Helpers.find(Name.Text);
        if (Known == Helpers.end())
          continue;
        if (Next.Text != "(" || !Program.Contents[File].IsSelected)
          Helpers.erase(Known);
        else if (none_of(Known->second.Heads, [&](Span Head) {
                   return Head.File == File && Head.end() == Name.Offset;
                 }))
          Known->second.Calls.push_back(spanOf(File, Name));
      }
  }

  const LinkedProgram &Program;
  const Groups &Found;
  /// For each scope, the slots of memory that it spells.
  std::vector<std::vector<SlotId>> SlotsOf;
  std::vector<bool> Computes;
  /// For each file.
  std::vector<std::vector<RawToken>> Tokens;
};

} // namespace

std::vector<Edit> makeHelpersTemplates(const LinkedProgram &Program,
                                       const Groups &Found) {
  if (Program.MacroNames.contains(Parameter))
    return {};
  std::vector<Helper> Helpers = HelperFinder(Program, Found).run();
  EditBuilder Edits;
  for (const Helper &Each : Helpers) {
    for (Span Head : Each.Heads)
      Edits.wrap(Program.rangeOf(Head),
                 ("template <class " + Parameter + "> ").str(), "");
    for (Span Type : Each.Types)
      Edits.replace(Program.rangeOf(Type), Parameter.str());
    if (Each.IsDeduced)
      continue;
    for (Span Call : Each.Calls) {
      bool IsNested = any_of(Helpers, [&](const Helper &Outer) {
        return Outer.Body.contains(Call);
      });
      Edits.wrap(Program.rangeOf(Call), "",
                 ("<" +
                  (IsNested ? Parameter : Program.text(Each.Types.front())) +
                  ">")
                     .str());
    }
  }
  return Edits.edits();
}

} // namespace floatclean::tune
