// What the user is told about declarations: why some do not change, which
// change at a risk, and which ones no job saw.

#include "Rewriter.h"
#include "TextFacts.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace floatclean::typeflow {
namespace {

class UnseenCodeFinder {
public:
  explicit UnseenCodeFinder(Rewriter &Out)
      : Out(Out), Program(Out.Program), Seen(Program.Files.size()) {
    auto See = [&](Span Where) {
      if (Program.Contents[Where.File].IsSelected)
        Seen[Where.File].push_back(Where.Offset);
    };
    for (const Slot &Each : Program.Slots)
      See(Each.Where);
    for (const Expression &Each : Program.Expressions)
      for (const Node &Operand : Each.Nodes) {
        See(Operand.Token);
        See(Operand.Text);
      }
    for (std::vector<unsigned> &Offsets : Seen)
      sort(Offsets);
    for (const Declaration &Each : Program.Declarations)
      if (Out.changes(Each.Type))
        ChangedNames.insert(Each.Name);
  }

  void listFile(unsigned Id) {
    const ProgramFile &File = Program.Contents[Id];
    // A header that is included twice is skipped only the second time.
    ProgramFile Skipped{.Inactive = File.Inactive};
    if (Skipped.Inactive)
      erase_if(*Skipped.Inactive, [&](Span Branch) { return sawAny(Branch); });

    // A mere use of a changed variable is listed once for each branch.
    bool BranchIsListed = false;
    for (const RawLine &Line : File.Lines) {
      if (!Line.directive().empty() && Line.directive() != "define") {
        BranchIsListed = false;
        continue;
      }
      bool IsInactive = Skipped.isInactive(Line.begin());
      Span Word = findSuspect(Id, Line, IsInactive && File.Inactive,
                              /*WithVariables=*/!BranchIsListed);
      if (!Word)
        continue;
      if (!File.Inactive)
        return Out.addReview(
            {Concern::Unseen, "not migrated: no unit reads this file", Word});
      BranchIsListed = IsInactive;
      Out.addReview({Concern::Unseen, explain(Line, IsInactive), Word});
    }
  }

private:
  bool sawAny(Span Where) const {
    auto Next = lower_bound(Seen[Where.File], Where.Offset);
    return Next != Seen[Where.File].end() && *Next < Where.end();
  }

  /// The first word of the line that may need a change, if any.
  Span findSuspect(unsigned File, const RawLine &Line, bool InSkippedBranch,
                   bool WithVariables) const {
    // The other settings of the project's own switch are as they should be.
    if (any_of(Line.Tokens,
               [&](const RawToken &Word) {
                 return Program.Switches.contains(Word.Text);
               }) &&
        (Line.mentions("typedef") || Line.mentions("using") ||
         Line.directive() == "define"))
      return {};
    StringRef Previous;
    for (const RawToken &Word : Line.Tokens) {
      bool IsSuspect = false;
      if (namesTypeOf(Word.Text, Out.Source))
        IsSuspect = Previous != "long" && !sawAny({File, Word.Offset, 1});
      else if (InSkippedBranch)
        IsSuspect = Word.isFloatingLiteral() ||
                    (WithVariables && ChangedNames.contains(Word.Text)) ||
                    (Word.isWord() && findFamily(Word.Text, Out.Source));
      if (IsSuspect)
        return spanOf(File, Word);
      Previous = Word.Text;
    }
    return {};
  }

  std::string explain(const RawLine &Line, bool IsInactive) const {
    if (IsInactive)
      return "not migrated: it is under an inactive #if; run again with the -D "
             "flags that enable it";
    return "'" + keywordOf(Out.Source).str() + "' stays: " +
           (Line.directive().empty()
                ? "no job compiles this use of it"
                : "no code that was compiled uses it through this macro");
  }

  Rewriter &Out;
  const LinkedProgram &Program;
  /// For each file, the sorted offsets at which a job saw a type or an operand.
  std::vector<std::vector<unsigned>> Seen;
  StringSet<> ChangedNames;
};

} // namespace

void listKept(Rewriter &Out) {
  const LinkedProgram &Program = Out.Program;
  // `double a, b;` has one slot for both names if it cannot be split.
  DenseMap<SlotId, SmallVector<const Declaration *, 1>> Declared;
  for (const Declaration &Each : Program.Declarations)
    Declared[Each.Type].push_back(&Each);

  // For each line and reason, the names that stay.
  std::map<ReviewItem, std::set<std::string>> Items;
  DenseSet<GroupId> Listed;
  for (auto [Id, Each] : enumerate(Program.Slots)) {
    const Decision &Outcome = Out.decisionFor(Id);
    if (!Program.Contents[Each.Where.File].IsSelected || Outcome.changes() ||
        !Outcome.IsRequested)
      continue;
    Listed.insert(Outcome.Leader);
    ArrayRef<const Declaration *> Sharing = Declared[Id];
    const Declaration *Named = Sharing.empty() ? nullptr : Sharing.front();
    if (!Named && Each.What == Slot::Kind::Name)
      continue;
    Span Where = Named ? Named->Where : Each.Where;
    Cause Root = Out.causeOf(Id);
    Root.Where = Root.Where ? Root.Where : Where;
    Out.Causes.add(std::move(Root));
    std::set<std::string> &Names = Items[Program.reviewItem(
        Where,
        (Outcome.FeedsKept ? "it goes into a value that is kept: " : "") +
            Outcome.WhyKept,
        Outcome.Cause)];
    for (const Declaration *Other : Sharing)
      if (!Other->Name.empty() && Other->Where.File == Named->Where.File &&
          Program.lineOf(Other->Where) == Program.lineOf(Named->Where))
        Names.insert("'" + Other->Name + "'");
  }
  // A declaration shows one reason, so each of them gets a line of its own too.
  for (const Restriction &Each : Out.Solved.Restrictions)
    if (Program.Contents[Each.Where.File].IsSelected &&
        Each.Why != Concern::Time && !Each.IsAtType &&
        Listed.contains(Out.Solved.Decisions[Each.Subject].Leader))
      Items.try_emplace(Program.reviewItem(Each.Where, Each.Reason));

  for (const auto &[Key, Names] : Items) {
    ReviewItem Item = Key;
    Item.Reason = (Names.empty() ? "" : join(Names, ", ") + " ") +
                  (Names.size() > 1 ? "stay " : "stays ") +
                  keywordOf(Out.Source).str() + ": " + Item.Reason;
    if (!Item.File.empty())
      Out.Review.insert(std::move(Item));
  }
}

void listUnseenCode(Rewriter &Out) {
  UnseenCodeFinder Finder(Out);
  for (auto [Id, File] : enumerate(Out.Program.Contents))
    if (File.IsSelected)
      Finder.listFile(Id);
}

void listRemarks(Rewriter &Out) {
  StringSet<> Said;
  for (const Remark &Each :
       concat<const Remark>(Out.Program.Remarks, Out.Found.Remarks))
    if (Out.changes(Each.Subject) &&
        (!Each.Once || Said.insert(Each.Text).second))
      Out.addReview({Each.Why, Each.Text, Each.Where,
                     Out.Found.GroupOfSlot[Each.Subject]});
  for (const Restriction &Each : Out.Solved.Overruled)
    if (Out.Found.All[Each.Subject].Traits.IsWritten)
      Out.addReview({Concern::Overruled, "it changes although " + Each.Reason,
                     Each.Where, Each.Subject});
}

} // namespace floatclean::typeflow
