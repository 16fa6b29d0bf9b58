// What the parts of `render` share: the decisions by slot, and the edits,
// review items and headers that they produce.

#ifndef FLOATCLEAN_LIB_MIGRATE_PRECISION_REWRITER_H
#define FLOATCLEAN_LIB_MIGRATE_PRECISION_REWRITER_H

#include "Causes.h"
#include "floatclean/Core/EditBuilder.h"
#include "floatclean/Migrate/Render.h"

namespace floatclean::typeflow {

/// Several jobs and instantiations may ask for the same edit, or for different
/// ones of one span; the first stands. Edits and review items outside the
/// selected files are dropped.
class Rewriter {
public:
  Rewriter(const LinkedProgram &Program, const Groups &Found,
           const Assignment &Solved, const RenderStyle &Style);

  const LinkedProgram &Program;
  const Groups &Found;
  const Assignment &Solved;
  const RenderStyle &Style;
  const Precision Source;
  /// For each named type.
  std::vector<PrecisionHeader> Headers;
  std::set<ReviewItem> Review;
  CauseList Causes;

  const Decision &decisionFor(SlotId Id) const {
    return Solved.Decisions[Found.GroupOfSlot[Id]];
  }
  TypeId typeOf(SlotId Id) const { return decisionFor(Id).Type; }
  bool changes(SlotId Id) const { return decisionFor(Id).changes(); }
  PrecisionHeader &headerOf(TypeId Id) {
    assert(Id != AsWritten && "only a named type has a header");
    return Headers[Id - 1];
  }
  /// The type of the earlier header; `AsWritten` if there is none.
  TypeId earlierType() const { return EarlierType; }
  bool hasSeveralTypes() const { return Headers.size() > 1; }
  bool anyTypeMayBeClass() const { return ClassCount > 0; }
  /// Whether no named type can be used in the file.
  bool isFrozen(unsigned File) const;

  void replace(Span Where, std::string Text);
  /// A higher `Layer` goes around a lower one of the same span.
  void wrap(Span Where, std::string Before, std::string After,
            unsigned Layer = 0);
  /// Gives a function or a limit the name that follows `Type`.
  void rename(Span Where, TypeId Type);
  /// Takes back the name that an earlier run gave a function, if it did.
  void restoreName(Span Where);
  /// The text that gives the slot `Id` the type `Wanted`.
  std::string spellType(SlotId Id, TypeId Wanted);

  /// Lists a place that is its own cause.
  void addReview(Cause New);
  /// Lists a place that follows from `Root`.
  void addReview(Span Where, const llvm::Twine &Reason, Cause Root,
                 unsigned Fp64 = 0);
  /// Why the slot's group is kept.
  Cause causeOf(SlotId Kept) const;

  /// Sorted, by the index of each file that has any.
  std::map<unsigned, std::vector<Edit>> editsByFile() const;

private:
  /// The type that the text of a slot names if it is not edited.
  TypeId typeOfText(SlotId Id) const;
  std::string spellSwitch(SlotId Id, TypeId Wanted);
  /// The family of a name that the earlier header defines.
  std::optional<NameFamily> findEarlierFamily(llvm::StringRef Name) const;

  TypeId EarlierType = AsWritten;
  size_t ClassCount = 0;
  std::map<unsigned, EditBuilder> Edits;
};

/// Types, names, formats and file accesses.
void rewriteSlots(Rewriter &Out);
/// Constants, casts, math calls and conversions.
void rewriteExpressions(Rewriter &Out);

/// Lists the declarations that are kept, and what keeps them.
void listKept(Rewriter &Out);
/// Lists what changes and may then be wrong.
void listRemarks(Rewriter &Out);
/// Lists the code that may need the migration but that no job saw.
void listUnseenCode(Rewriter &Out);
/// Sentences on which of the kernels' arrays change, and on the FP64 that is
/// left.
std::vector<std::string> summarize(const Rewriter &Out);

} // namespace floatclean::typeflow

#endif
