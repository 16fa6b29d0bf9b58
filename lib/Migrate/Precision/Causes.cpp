#include "Causes.h"

using namespace llvm;

namespace floatclean::typeflow {
namespace {

/// `$` stands for a name that `--keep` and `--change` take.
StringRef cureFor(Concern Why) {
  switch (Why) {
  case Concern::Overruled:
    return "compare the results, or use --keep=$";
  case Concern::LeavesRange:
    return "rescale the units, or use --keep=$";
  case Concern::Tolerance:
    return "loosen it at the lower precision";
  case Concern::LongSum:
    return "use --keep-sums, or sum in a double local";
  case Concern::UncheckedSize:
    return "derive sizes and offsets from sizeof, or use --keep=$";
  case Concern::Unseen:
    return "run again with the flags that build it, or change it by hand";
  case Concern::Behaviour:
    return "check it, or use --keep=$";
  case Concern::SharedMacro:
    return "give the kept code a macro of its own";
  case Concern::Punning:
    return "make that code work for both sizes, then use --change=$";
  case Concern::OutsideCode:
    return "pass it a copy, or add its source to the paths";
  case Concern::Exported:
    return "convert at the border, or change the callers and use --change=$";
  case Concern::OutsidePaths:
    return "add that file to the paths";
  case Concern::Library:
    return "pass the library a copy, or use --change=$ if it takes any type";
  case Concern::TypeTag:
    return "use a plain tag that names the data's type, or pass a copy";
  case Concern::Size:
    return "write the size with the sizeof of what the memory holds";
  case Concern::BinaryFile:
    return "transfer plain arrays, or use --change=$ to change the file's "
           "format";
  case Concern::Twin:
    return "make the overloads one template, or drop the other one";
  case Concern::Language:
    return "reword that line, or use --change=$";
  case Concern::NoClass:
    return "pass it a copy in double, or migrate with --to=typedef";
  case Concern::Obstacle:
    return "make that line compile for each precision, and migrate again";
  case Concern::OtherType:
    return "set that type's own macro";
  case Concern::Range:
    return "rescale the units";
  case Concern::WholeNumber:
    return "compute with integers, or use --change=$ if the numbers are small";
  case Concern::Time:
  case Concern::HostSum:
    return "none is needed; --change=$ overrules it";
  case Concern::KeptSum:
  case Concern::Request:
    return "none is needed";
  case Concern::Neighbour:
    return "cure what it is used with";
  }
  llvm_unreachable("each concern has a cure");
}

std::string cureFor(Concern Why, const Group &Subject) {
  auto [Before, After] = cureFor(Why).split('$');
  if (!cureFor(Why).contains('$'))
    return Before.str();
  // A glob needs no quotes if it has no result's `()` and no unnamed scope.
  auto Plain = find_if(Subject.Members, [](StringRef Member) {
    return Member.find_first_of("( <") == StringRef::npos;
  });
  return (Before + (Plain == Subject.Members.end() ? "NAME" : *Plain) + After)
      .str();
}

} // namespace

void CauseList::add(Cause New, unsigned Fp64) {
  Tally &Entry = All[{New.Why, std::move(New.Reason), New.Where}];
  if (!Entry.Subject)
    Entry.Subject = New.Subject;
  Entry.Fp64 += Fp64;
  Remaining += Fp64;
}

std::optional<double> CauseList::remainingFp64() const {
  if (!Original)
    return std::nullopt;
  return double(Remaining) / double(Original);
}

std::vector<RootCause> CauseList::rank(const LinkedProgram &Program,
                                       const Groups &Found) const {
  struct Row {
    const decltype(All)::value_type *Largest = nullptr;
    uint64_t Fp64 = 0;
    std::set<FileLine> Lines;
  };
  // A reason has a row of its own if it leaves FP64 or has advice of its own.
  // The functions of one foreign interface are a single cause.
  std::map<std::pair<Concern, StringRef>, Row> Rows;
  StringSet<> LeavesFp64;
  for (const auto &[Key, Entry] : All)
    if (Entry.Fp64)
      LeavesFp64.insert(std::get<std::string>(Key));
  for (const auto &Entry : All) {
    const auto &[Why, Reason, Where] = Entry.first;
    bool StandsAlone =
        Why == Concern::Behaviour ||
        (LeavesFp64.contains(Reason) && Why != Concern::Exported);
    Row &Joined = Rows[{Why, StandsAlone ? StringRef(Reason) : ""}];
    if (!Joined.Largest || Entry.second.Fp64 > Joined.Largest->second.Fp64)
      Joined.Largest = &Entry;
    Joined.Fp64 += Entry.second.Fp64;
    Joined.Lines.insert(Program.fileLineOf(Where));
  }

  // The index keeps ties in order; libstdc++ 12's stable_sort fails -Werror.
  std::vector<std::pair<int64_t, size_t>> Order;
  std::vector<RootCause> Unsorted, Ranked;
  for (const Row &Each : make_second_range(Rows)) {
    const auto &[Why, Reason, Where] = Each.Largest->first;
    if (Why == Concern::Neighbour && !Each.Fp64)
      continue;
    Order.emplace_back(-int64_t(Each.Fp64), Unsorted.size());
    Unsorted.push_back(
        {.At = Program.reviewItem(Where, Reason),
         .Cure = cureFor(Why, Found.All[Each.Largest->second.Subject]),
         .Fp64Share = Each.Fp64 ? double(Each.Fp64) / double(Remaining) : 0,
         .OtherPlaces = Each.Lines.size() - 1,
         .NeedsReading = is_contained({Concern::LeavesRange, Concern::Tolerance,
                                       Concern::UncheckedSize, Concern::Unseen,
                                       Concern::Behaviour},
                                      Why)});
  }
  sort(Order);
  for (size_t Index : make_second_range(Order))
    Ranked.push_back(std::move(Unsorted[Index]));
  return Ranked;
}

} // namespace floatclean::typeflow
