// What the user is told about declarations: how many change, why the others do
// not, and which ones no job saw.

#include "Rewriter.h"
#include "TextFacts.h"
#include "floatclean/Support/Wording.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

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
        return Out.addReview(Word, "not migrated: no unit reads this file");
      BranchIsListed = IsInactive;
      Out.addReview(Word, explain(Line, IsInactive));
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
    std::set<std::string> &Names = Items[Program.reviewItem(
        Named ? Named->Where : Each.Where, Outcome.WhyKept, Outcome.Cause)];
    for (const Declaration *Other : Sharing)
      if (!Other->Name.empty() && Other->Where.File == Named->Where.File &&
          Program.lineOf(Other->Where) == Program.lineOf(Named->Where))
        Names.insert("'" + Other->Name + "'");
  }
  // A declaration shows one reason, so each of them gets a line of its own too.
  for (const Restriction &Each : Out.Solved.Restrictions)
    if (Program.Contents[Each.Where.File].IsSelected && !Each.IsTime &&
        !Each.IsAtType &&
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

std::string summarize(const Rewriter &Out) {
  const LinkedProgram &Program = Out.Program;
  struct Share {
    size_t Changed = 0, Total = 0;
    void count(bool Changes) {
      Changed += Changes;
      ++Total;
    }
  };
  Share All, OnDevice;
  for (const Declaration &Each : Program.Declarations) {
    if (!Program.Contents[Each.Where.File].IsSelected ||
        Program.IsSettled[Each.Type])
      continue;
    const Decision &Outcome = Out.decisionFor(Each.Type);
    const Scope &Owner = Program.Scopes[Each.Owner];
    All.count(Outcome.changes());
    if (Each.OnDevice || Owner.OnDevice ||
        (!Owner.IsFunction && Outcome.Traits.OnDevice))
      OnDevice.count(Outcome.changes());
  }
  return formatv(
      "{0} -> {1}: {2} of {3}; {4} of {5} in device code.",
      keywordOf(Out.Source),
      join(map_range(Out.Headers, std::mem_fn(&PrecisionHeader::Name)), ", "),
      All.Changed, counted(All.Total, "declaration"), OnDevice.Changed,
      OnDevice.Total);
}

} // namespace floatclean::typeflow
