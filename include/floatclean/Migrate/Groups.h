// The third stage of a precision migration: which slots must have one type, and
// which types each such group allows.
//
//   void cool(double *t, double rate);      {cool::t, main::heat}  anything
//   int main() {                            {cool::rate}           anything
//     double heat[8], bits;                 {main::bits}           only double:
//     cool(heat, 0.1);                        "... reads its bytes ..."
//     return *(int *)&bits;
//   }
//
// The result is plain data that depends on the program alone, not on what is
// selected. It holds all that `solve` needs to know about the program.

#ifndef FLOATCLEAN_MIGRATE_GROUPS_H
#define FLOATCLEAN_MIGRATE_GROUPS_H

#include "floatclean/Migrate/LinkedProgram.h"

namespace floatclean::typeflow {

/// An index into `Groups::All`, whose entry 0 stands for none.
using GroupId = unsigned;

/// A reason for a group to keep its type.
struct Restriction {
  /// Of several reasons that have a place, the user is shown the one whose
  /// origin comes first here.
  enum class Origin {
    /// What the code does with it, such as punning it.
    Code,
    /// A line that did not compile once changed.
    Obstacle,
    /// A size in bytes that would not follow the type.
    Size,
    /// Where it is declared, or a request to keep it.
    Declaration,
    /// A binary file, or a value outside float's range.
    Data,
    /// It needs more digits than float has.
    Accuracy,
    /// It is computed from a time. This has no place of its own.
    Clock
  };

  GroupId Subject = 0;
  Origin From = Origin::Code;
  /// Orders those of one origin.
  unsigned Sequence = 0;
  Span Where;
  Concern Why = Concern::Request;
  std::string Reason;
  /// `Where` spells the group's type, and so is listed anyway.
  bool IsAtType = false;

  bool isOnlyForClass() const { return Why == Concern::NoClass; }
};

struct GroupTraits {
  /// Some text spells its type. The other groups are deduced, as `auto` is, and
  /// follow the values that they get.
  bool IsWritten = false;
  bool OnDevice = false;
  /// An earlier run gave it a named type.
  bool IsSettled = false;
  /// A constant that must not be narrowed where it is used.
  bool NeedsFullWidth = false;
  /// It may hold a constant below float's epsilon.
  bool MayBeTiny = false;
  /// An array, a pointer, or a field that device code uses. To keep it costs
  /// more than a register.
  bool IsMemory = false;
  /// A cast such as `(FLOAT)x`, whose type is that of what it goes into.
  bool IsConversion = false;
};

struct Group {
  /// Unique, as in `heat.cu:cool::t`: the first of `Members`, after the name of
  /// its file. Namesakes get `#2`, `#3` and so on in the order of the text. It
  /// holds no line and no folder, so it survives edits elsewhere.
  std::string Name;
  /// The qualified names of its declarations, sorted; `f()` is a result.
  std::vector<std::string> Members;
  /// Where the member that names it is declared. A group without members has
  /// the place of its type, or of the function that it is deduced in.
  std::string File;
  unsigned Line = 0;
  GroupTraits Traits;
  /// A use of the project's own switch that gives it its type, or 0.
  SlotId Switch = 0;
  std::vector<Restriction> Restrictions;
};

/// Some computation reads `From`, and its result goes to `To`.
struct ValueFlow {
  enum class Kind {
    /// The result is converted.
    Converts,
    /// The result's type decides an overload, a deduction or an operation.
    Decides,
    /// The same, but `From` is a named constant, which adapts to what it meets.
    DecidesIfFullWidth,
    /// `From` is a constant with a type, as `real(0.1)` is, and meets `To`.
    Meets
  };
  GroupId From = 0;
  GroupId To = 0;
  Kind How = Kind::Converts;
  /// The computation also reads an array.
  bool ReadsMemory = false;
};

/// An argument that counts bytes as if `Data` had the type of `Size`.
struct UntiedSize {
  GroupId Data = 0;
  GroupId Size = 0;
  Span Where;
};

struct Groups {
  Precision Source = Precision::Double;
  /// As in `LinkOptions`.
  bool WithDoubleSingle = false;
  /// The earlier run migrated the other precision. Its groups then have its
  /// type already, whatever speaks against that now.
  bool SettledAreFinal = false;

  std::vector<Group> All{1};
  /// For each slot of the program. Sizes that measure nothing have group 0.
  std::vector<GroupId> GroupOfSlot;
  std::vector<ValueFlow> Flows;
  /// From the group of a template or a `void *` parameter to that of one use,
  /// where the uses are still free to differ.
  std::vector<Link> Instances;
  /// What `--keep-sums` keeps.
  std::vector<Restriction> Sums;
  /// Empty without `LinkOptions::UntiesSizes`.
  std::vector<UntiedSize> UntiedSizes;
  /// For the review list, beside those of the program.
  std::vector<Remark> Remarks;

  /// 0 if no group has this name.
  GroupId find(llvm::StringRef Name) const;
  /// Why the group cannot have that format; empty if it can. It can always stay
  /// as it is written.
  llvm::StringRef whyNot(GroupId Id, NumberFormat Format) const;
  bool allows(GroupId Id, NumberFormat Format) const {
    return whyNot(Id, Format).empty();
  }
};

Groups findGroups(const LinkedProgram &Program);

/// Whether `A` is the better reason to show.
bool explainsBetter(const Restriction &A, const Restriction &B);

} // namespace floatclean::typeflow

#endif
