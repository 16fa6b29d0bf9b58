// Type flow finds which floating-point types of a program must change together.
// `extractFacts` (Extract.h) walks the user's code once for each source
// precision and writes down plain facts (Facts.h); it decides nothing. From
//
//   double *p = (double *)malloc(n * sizeof(double));
//   double y = p[0] * 0.5;
//   legacy(&y);
//
// it records a slot for each `double`, a tie between `p` and the cast, that the
// `sizeof` sizes this memory, the tree `p[0] * 0.5` that flows into `y`, and a
// pin on `y`, which holds unless some unit defines `legacy`.
//
// It knows nothing of the order of execution or of which object a pointer
// points to: two things are tied if their types meet anywhere. What it cannot
// follow, such as a union or inline assembly, it pins.
//
// Each `Read*.h` reads one kind of syntax. They call each other as the grammar
// nests, and all that they share is this state.

#ifndef FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_READSTATE_H
#define FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_READSTATE_H

#include "ByteSizes.h"
#include "Clocks.h"
#include "MemoryBudget.h"
#include "SlotTable.h"
#include "Sums.h"
#include "SwapLoops.h"

namespace floatclean::typeflow {

struct ReadState {
  explicit ReadState(SlotTable &Slots)
      : Slots(Slots), Shapes(Slots.Shapes), Text(Slots.Text), Sizes(Slots),
        Budget(Slots), Additions(Slots), Swaps(Slots) {}

  /// To be told of each value that goes into a variable, a field, a parameter
  /// or a function's result. On the host, an integer may carry a size or a
  /// time.
  void noteAssignment(const clang::NamedDecl &Declared,
                      const clang::Expr &Value) {
    // An array of integers is followed as a whole.
    if (const auto *List = llvm::dyn_cast<clang::InitListExpr>(&Value);
        List && List->getType()->isArrayType())
      for (const clang::Expr *Element : List->inits())
        noteAssignment(Declared, *Element);
    if (llvm::isa<clang::ParenListExpr>(Value) ||
        !Value.getType()->isIntegerType() || Slots.isOnDevice())
      return;
    Times.noteAssignment(Declared, Value);
    Sizes.noteAssignment(Declared, Value);
  }

  SlotTable &Slots;
  TypeShapes &Shapes;
  SpanFinder &Text;
  ByteSizes Sizes;
  Clocks Times;
  MemoryBudget Budget;
  Sums Additions;
  SwapLoops Swaps;
  /// The function whose body is being read.
  const clang::FunctionDecl *CurrentFunction = nullptr;
  llvm::DenseSet<const clang::Decl *> Visited, KernelArrays;
  /// For a call whose result is cast, as in `(T *)malloc(n)`: that `T`.
  llvm::DenseMap<const clang::Expr *, clang::QualType> ResultElements;
  /// While an integer is read that becomes a pointer, the pointers within it.
  llvm::SmallVector<SlotId> *PointersInInteger = nullptr;
  /// Where the current function last compared a type tag, if it has.
  clang::SourceLocation TagTest;
  /// The type tags in the current function or global variable.
  llvm::SmallVector<SlotId> Tags;
};

} // namespace floatclean::typeflow

#endif
