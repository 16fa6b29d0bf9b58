// Joins slots into groups and decides which groups change.

#ifndef FLOATCLEAN_MIGRATE_PRECISION_DECISIONS_H
#define FLOATCLEAN_MIGRATE_PRECISION_DECISIONS_H

#include "Selection.h"
#include "TextFacts.h"
#include "llvm/ADT/IntEqClasses.h"

namespace floatclean::typeflow {

struct Group {
  bool Changes = false;
  /// The user wanted it changed, whether or not it can be.
  bool Wanted = false;
  /// --only left it out.
  bool Unselected = false;
  /// Some text spells its type.
  bool Written = false;
  bool OnDevice = false;
  /// An earlier run changed it.
  bool Settled = false;
  /// The slot of a template of which some uses change and some do not.
  bool Mixed = false;
  /// A constant that needs its full width where it is used.
  bool Insists = false;
  /// It may hold a constant below float's epsilon.
  bool Tiny = false;
  /// Why it is kept, if anything says so.
  const Pin *Reason = nullptr;

  /// `Reason`, or one that stands in for it.
  const Pin &whyKept() const;
};

class Decisions {
public:
  /// `Earlier` is the header as an earlier run left it, or null. Adds the pins
  /// that it derives to `Whole`.
  Decisions(Program &Whole, const Selection &Wishes, Precision Source,
            bool DoubleSingle, const PrecisionHeader *Earlier,
            llvm::ArrayRef<AdoptedAlias> Adopted);

  const Group &of(SlotId Id) const { return Groups[Classes[Id]]; }
  unsigned groupOf(SlotId Id) const { return Classes[Id]; }
  bool changes(SlotId Id) const { return Id && of(Id).Changes; }
  /// Whether it is a name from the header that an earlier run wrote.
  bool isSettled(SlotId Id) const;
  /// Whether it has the type of an earlier run, perhaps by deduction.
  bool followsEarlierRun(SlotId Id) const {
    return of(Id).Settled || (Earlier && !of(Id).Written);
  }
  /// Whether nothing in the file may take the new type.
  bool isFrozen(unsigned File) const;

private:
  Group &group(SlotId Id) { return Groups[Classes[Id]]; }
  void joinBySize();
  void pinByPlace();
  void joinInstances();
  void describeGroups();
  void pinFilesAndRanges();
  void weighWishes();
  void followValues();
  void decideTemplates();

  Program &Whole;
  const Selection &Wishes;
  Precision Source;
  bool DoubleSingle;
  const PrecisionHeader *Earlier;
  llvm::IntEqClasses Classes;
  std::vector<Group> Groups;
};

} // namespace floatclean::typeflow

#endif
