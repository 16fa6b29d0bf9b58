// Follows numbers of bytes from a `sizeof` to the memory that they measure:
//
//   size_t bytes = n * sizeof(double);     this `double` flows into `bytes`
//   cudaMalloc(&p, bytes);                 `bytes` sizes the memory of `p`
//
// so that `p` and the `sizeof` change together. Integers get slots of the kind
// `Size` for this. A size that no migration can change, as in `n * 8` or
// `sizeof(int)`, is one of the fixed symbols in Facts.h.

#ifndef FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_BYTESIZES_H
#define FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_BYTESIZES_H

#include "SlotTable.h"

namespace floatclean::typeflow {

/// What the integers that go with some memory say about it.
enum class SizeMeaning {
  /// They are the bytes that are allocated or copied.
  AllBytes,
  /// They are the bytes of one element, which only a `sizeof` can keep right.
  ElementBytes,
  /// They are its bytes, unless they have nothing to do with it.
  Bytes,
  /// The same, but a bare 8 among them is probably an extent.
  BytesOrExtents,
  /// They are bytes, which may belong to other data that comes first.
  Offset,
  /// They may count elements.
  Unknown
};

class ByteSizes {
public:
  explicit ByteSizes(SlotTable &Slots) : Slots(Slots) {}

  /// Notes that an integer may carry a number of bytes into `Declared`.
  void noteAssignment(const clang::NamedDecl &Declared,
                      const clang::Expr &Value);

  /// Notes what `bytes / 8`, `bytes / sizeof(double)` and `sizeof(real) == 8`
  /// assume.
  void noteOperation(const clang::BinaryOperator &Operation);

  /// Records that the elements of `Array` are offsets into `Data`.
  void noteOffsets(SlotId Data, const clang::Expr &Array);

  /// For `sizeof(real) == 8`, the slot of `real`; otherwise 0.
  SlotId readTestedType(const clang::Expr &Test);

  /// Records that the sizes among `Arguments` measure the memory of `Data`,
  /// which holds objects of the types `Elements`, as far as those are known.
  /// Returns the slot of their total, or 0.
  SlotId noteUse(SlotId Data, llvm::ArrayRef<const clang::Expr *> Arguments,
                 clang::SourceLocation Where, SizeMeaning Meaning,
                 llvm::ArrayRef<clang::QualType> Elements = {});

private:
  using SlotList = llvm::SmallVectorImpl<SlotId>;

  SlotId getSizeSlot(const clang::NamedDecl &Declared);
  SlotId getFixedSize(llvm::StringRef Symbol);
  /// Adds the slots from which bytes may flow into the integer `Size`.
  void collectSources(const clang::Expr &Size, SlotList &Found);
  void collectMeasured(const clang::UnaryExprOrTypeTraitExpr &Measure,
                       SlotList &Found);
  /// A slot into which all sizes among `Arguments` flow; 0 if there are none.
  SlotId addTotal(llvm::ArrayRef<const clang::Expr *> Arguments,
                  SizeMeaning Meaning);
  /// As `ByteAccess::Bytes`.
  Span findScalableSize(llvm::ArrayRef<const clang::Expr *> Arguments,
                        llvm::ArrayRef<clang::QualType> Elements);

  SlotTable &Slots;
  llvm::DenseMap<const clang::Decl *, SlotId> SizeSlots;
};

} // namespace floatclean::typeflow

#endif
