// Turns decisions into edits.

#ifndef FLOATCLEAN_MIGRATE_PRECISION_REWRITER_H
#define FLOATCLEAN_MIGRATE_PRECISION_REWRITER_H

#include "Decisions.h"

namespace floatclean::typeflow {

/// Collects edits that may nest, and that several jobs may repeat.
class Rewriter {
public:
  Rewriter(const Program &Whole, const Decisions &Decided,
           const Selection &Wishes, PrecisionHeader &Header, Precision Source)
      : Whole(Whole), Decided(Decided), Wishes(Wishes), Header(Header),
        Source(Source) {}

  const Program &Whole;
  const Decisions &Decided;
  const Selection &Wishes;
  PrecisionHeader &Header;
  const Precision Source;
  std::set<ReviewItem> Review;
  /// The operands in shared text that one use has given the new type, which
  /// they then have in all.
  std::set<Span> Retyped;

  void replace(Span Where, std::string Text);
  /// Of several wishes for one span, the first stands; an `Outer` one goes
  /// around it.
  void wrap(Span Where, std::string Before, std::string After,
            bool Outer = false);
  /// Gives a function, type or limit the name that follows the new type.
  void rename(Span Where);
  void review(Span Where, const llvm::Twine &Reason, Span Cause = {});

  /// The edits of each file, in order.
  std::map<unsigned, std::vector<Edit>> takeEdits();

private:
  std::map<Span, std::string> Replacements;
  std::map<std::pair<Span, bool>, std::pair<std::string, std::string>> Wraps;
};

/// Types, names, formats and file accesses.
void rewriteSlots(Rewriter &Out, llvm::ArrayRef<AdoptedAlias> Adopted);
/// Constants, casts, math calls and conversions.
void rewriteExpressions(Rewriter &Out);
/// Lists the declarations that are kept, and what keeps them.
void listKept(Rewriter &Out);

} // namespace floatclean::typeflow

#endif
