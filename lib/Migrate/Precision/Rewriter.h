// What the parts of `render` share: the decisions by slot, and the edits,
// review items and headers that they produce.

#ifndef FLOATCLEAN_LIB_MIGRATE_PRECISION_REWRITER_H
#define FLOATCLEAN_LIB_MIGRATE_PRECISION_REWRITER_H

#include "floatclean/Core/EditBuilder.h"
#include "floatclean/Migrate/Solve.h"

namespace floatclean::typeflow {

/// Several jobs and instantiations may ask for the same edit, or for different
/// ones of one span; the first stands. Edits and review items outside the
/// selected files are dropped.
class Rewriter {
public:
  Rewriter(const LinkedProgram &Program, const Groups &Found,
           const Assignment &Solved);

  const LinkedProgram &Program;
  const Groups &Found;
  const Assignment &Solved;
  const Precision Source;
  /// For each named type.
  std::vector<PrecisionHeader> Headers;
  std::set<ReviewItem> Review;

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
  void addReview(Span Where, const llvm::Twine &Reason, Span Cause = {});

  /// Sorted, by the index of each file that has any.
  std::map<unsigned, std::vector<Edit>> editsByFile() const;

private:
  FileRange rangeOf(Span Where) const {
    return {Program.Files[Where.File], Where.Offset, Where.Length};
  }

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
/// Lists the code that may need the migration but that no job saw.
void listUnseenCode(Rewriter &Out);
/// A sentence on how many declarations change.
std::string summarize(const Rewriter &Out);

} // namespace floatclean::typeflow

#endif
