#include "GroupNames.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace floatclean::typeflow {
namespace {

/// Clang names a lambda or an unnamed struct as in `(lambda at a.cu:3:5)`.
std::string withoutPlaces(StringRef Name) {
  std::string Plain;
  for (size_t At = Name.find(" at "); At != StringRef::npos;
       At = Name.find(" at ")) {
    Plain += Name.take_front(At);
    Name = Name.substr(Name.find(')', At));
  }
  return Plain + Name.str();
}

/// Something in a group that can name it.
struct Label {
  /// The earlier kind makes the better name.
  enum class Kind { Declared, Spelled, Template, Deduced };

  Kind What = Kind::Deduced;
  std::string Text;
  StringRef FileName;
  StringRef Path;
  Span Where;

  /// The place counts only among namesakes, whose order an edit rarely changes.
  bool operator<(const Label &Other) const {
    return std::tie(What, Text, FileName, Path, Where.Offset) <
           std::tie(Other.What, Other.Text, Other.FileName, Other.Path,
                    Other.Where.Offset);
  }
};

class GroupNamer {
public:
  GroupNamer(const LinkedProgram &Program, Groups &Found)
      : Program(Program), Found(Found), Labels(Found.All.size()) {
    for (const Scope &Each : Program.Scopes)
      ScopeNames.push_back(withoutTemplateArguments(withoutPlaces(Each.Name)));
  }

  void run() {
    for (const Declaration &Each : Program.Declarations)
      addMember(Each);
    for (auto [Id, Each] : enumerate(Program.Slots))
      if (GroupId Holder = Found.GroupOfSlot[Id];
          Holder && Found.All[Holder].Members.empty() &&
          Each.What != Slot::Kind::Size)
        addSlot(Holder, Each);

    std::vector<GroupId> Order;
    for (GroupId Id = 1; Id < Found.All.size(); ++Id) {
      assert(Labels[Id] && "each group has a slot that is no size");
      Order.push_back(Id);
    }
    sort(Order, [&](GroupId A, GroupId B) {
      return std::tie(*Labels[A], A) < std::tie(*Labels[B], B);
    });
    StringMap<unsigned> Namesakes;
    for (GroupId Id : Order)
      describe(Found.All[Id], *Labels[Id], Namesakes);
  }

private:
  std::string qualify(ScopeId Owner, const Twine &Name) const {
    return Owner ? (ScopeNames[Owner] + "::" + Name).str() : Name.str();
  }

  void offer(GroupId Id, Label::Kind What, std::string Text, Span Where) {
    StringRef Path = Program.Files[Where.File];
    Label New{What, std::move(Text), sys::path::filename(Path), Path, Where};
    if (!Labels[Id] || New < *Labels[Id])
      Labels[Id] = std::move(New);
  }

  void addMember(const Declaration &Declared) {
    if (Declared.Name.empty())
      return;
    std::string Name = isResult(Program, Declared)
                           ? ScopeNames[Declared.Owner] + "()"
                           : qualify(Declared.Owner, Declared.Name);
    GroupId Id = Found.GroupOfSlot[Declared.Type];
    Found.All[Id].Members.push_back(Name);
    offer(Id, Label::Kind::Declared, std::move(Name), Declared.Where);
  }

  void addSlot(GroupId Id, const Slot &TheSlot) {
    if (TheSlot.Where)
      offer(Id, Label::Kind::Spelled,
            qualify(TheSlot.Owner, "(" + Program.text(TheSlot.Where) + ")"),
            TheSlot.Where);
    else if (StringRef Name = templateNameIn(TheSlot.Symbol); !Name.empty())
      offer(Id, Label::Kind::Template, Name.str() + "<>", {});
    else
      offer(Id, Label::Kind::Deduced, qualify(TheSlot.Owner, "(deduced)"),
            Program.Scopes[TheSlot.Owner].Head);
  }

  void describe(Group &TheGroup, const Label &Best,
                StringMap<unsigned> &Namesakes) const {
    TheGroup.Name =
        Best.Where ? Best.FileName.str() + ":" + Best.Text : Best.Text;
    if (unsigned Count = ++Namesakes[TheGroup.Name]; Count > 1)
      TheGroup.Name += "#" + std::to_string(Count);
    TheGroup.File = Best.Path;
    TheGroup.Line = Program.lineOf(Best.Where);
    sort(TheGroup.Members);
    TheGroup.Members.erase(unique(TheGroup.Members), TheGroup.Members.end());
  }

  const LinkedProgram &Program;
  Groups &Found;
  std::vector<std::string> ScopeNames;
  /// The best so far, for each group.
  std::vector<std::optional<Label>> Labels;
};

} // namespace

std::string withoutTemplateArguments(StringRef Name) {
  std::string Plain;
  int Depth = 0;
  for (char Letter : Name) {
    Depth += Letter == '<';
    if (Depth <= 0)
      Plain += Letter;
    Depth -= Letter == '>';
  }
  return Plain;
}

bool isResult(const LinkedProgram &Program, const Declaration &Declared) {
  const Scope &Owner = Program.Scopes[Declared.Owner];
  return Owner.IsFunction && Owner.Head.end() == Declared.Where.Offset;
}

void nameGroups(const LinkedProgram &Program, Groups &Found) {
  GroupNamer(Program, Found).run();
}

} // namespace floatclean::typeflow
