#include "ByteSizes.h"
#include "Layout.h"
#include "WrittenTypes.h"
#include "floatclean/Syntax/Constants.h"
#include "floatclean/Syntax/Expressions.h"

using namespace clang;

namespace floatclean::typeflow {
namespace {

/// Whether `Operation` looks like `n * 8` or `n << 3`: a count of numbers of
/// `Width` bytes, with no `sizeof`.
bool scalesByLiteral(const BinaryOperator &Operation, unsigned Width) {
  auto ValueOf = [](const Expr *Operand) -> uint64_t {
    const auto *Literal = dyn_cast<IntegerLiteral>(Operand->IgnoreParenCasts());
    return Literal ? Literal->getValue().getLimitedValue() : 1;
  };
  uint64_t Left = ValueOf(Operation.getLHS()),
           Right = ValueOf(Operation.getRHS());
  if (Operation.getOpcode() == BO_Mul)
    return Left % Width == 0 || Right % Width == 0;
  return Operation.getOpcode() == BO_Shl && Right >= llvm::Log2_32(Width);
}

/// Whether `Size` is a constant `size_t` that could hold a float.
bool isConstantSize(const Expr &Size, const ASTContext &AST) {
  return !Size.isValueDependent() &&
         AST.hasSameType(Size.getType(), AST.getSizeType()) &&
         constantOf(Size, AST).value_or(0) >= sizeof(float);
}

unsigned widthOf(Precision Width) { return Width == Precision::Float ? 4 : 8; }

/// Whether `Offset` is a literal that could step over some numbers.
bool isWholeNumbers(const Expr &Offset, const SlotTable &Slots) {
  const auto *Literal = dyn_cast<IntegerLiteral>(Offset.IgnoreParenCasts());
  return Literal && Literal->getValue() != 0 &&
         Literal->getValue().urem(widthOf(Slots.Options.Source)) == 0;
}

/// Null unless `Size` is the `sizeof` of one number of the source precision.
const UnaryExprOrTypeTraitExpr *asSourceSize(const Expr &Size,
                                             const SlotTable &Slots) {
  const auto *Measure =
      dyn_cast<UnaryExprOrTypeTraitExpr>(Size.IgnoreParenCasts());
  return Measure && Slots.Shapes.isSource(Measure->getTypeOfArgument())
             ? Measure
             : nullptr;
}

/// Whether `Size` has a `sizeof` of its own, and not just through a macro.
bool spellsSizeof(const Stmt *Size, const SourceManager &Sources) {
  if (isa_and_nonnull<UnaryExprOrTypeTraitExpr>(Size))
    return !Sources.isMacroBodyExpansion(Size->getBeginLoc());
  return Size && any_of(Size->children(), [&](const Stmt *Part) {
           return spellsSizeof(Part, Sources);
         });
}

/// Whether `* 2` after it would double it.
bool isNameOrProduct(const Expr &Size) {
  const Expr &Node = *Size.IgnoreImpCasts();
  const auto *Product = dyn_cast<BinaryOperator>(&Node);
  return Product ? Product->getOpcode() == BO_Mul
                 : isa<DeclRefExpr, MemberExpr, ParenExpr>(Node);
}

} // namespace

SlotId ByteSizes::getFixedSize(StringRef Symbol) {
  return Slots.getSymbolSlot(Symbol, Slot::Kind::Size);
}

SlotId ByteSizes::getSizeSlot(const NamedDecl &Declared) {
  if (SlotId Known = SizeSlots.lookup(&Declared))
    return Known;
  const auto *Parameter = dyn_cast<ParmVarDecl>(&Declared);
  const auto *Owner = dyn_cast<FunctionDecl>(Declared.getDeclContext());
  // Only a local is unknown to other units, and so needs no symbol.
  if (Owner && !Parameter)
    return SizeSlots[&Declared] = Slots.addSlot(Slot::Kind::Size);
  std::string Symbol =
      Parameter && Owner
          ? "size-parameter:" + Slots.symbolOf(*Owner) + "#" +
                std::to_string(Parameter->getFunctionScopeIndex())
          : "size:" + Slots.symbolOf(Declared);
  return SizeSlots[&Declared] = Slots.getSymbolSlot(Symbol, Slot::Kind::Size);
}

void ByteSizes::collectMeasured(const UnaryExprOrTypeTraitExpr &Measure,
                                SlotList &Found) {
  QualType Type = Slots.AST.getBaseElementType(Measure.getTypeOfArgument());
  if (!Slots.Shapes.holdsSource(Type) || Type->isPointerType()) {
    Found.push_back(
        getFixedSize(Type->isRealType() ? NumberSizeSymbol : StructSizeSymbol));
    SmallVector<SlotId> Fields;
    collectLayout(Slots, Type, Fields);
    if (!Fields.empty())
      Found.push_back(addView(Slots, Slots.addSlot(Slot::Kind::Size), Type,
                              View::Kind::Measure, Measure.getBeginLoc()));
    return;
  }
  if (SlotId Measured = Measure.isArgumentType()
                            ? readType(Slots, Measure.getArgumentTypeInfo())
                            : Slots.ReadExpression(*Measure.getArgumentExpr()))
    Found.push_back(Measured);
}

void ByteSizes::collectSources(const Expr &Size, SlotList &Found) {
  const Expr &Node = *Size.IgnoreParenCasts();
  if (!Node.getType()->isIntegerType())
    return;
  const NamedDecl *Named = declarationOf(Node);
  if (const auto *Measure = dyn_cast<UnaryExprOrTypeTraitExpr>(&Node)) {
    collectMeasured(*Measure, Found);
  } else if (const auto *Operation = dyn_cast<BinaryOperator>(&Node)) {
    if (scalesByLiteral(*Operation, widthOf(Slots.Options.Source)))
      Found.push_back(getFixedSize(LiteralSizeSymbol));
    if (!Operation->isComparisonOp() && !Operation->isLogicalOp()) {
      collectSources(*Operation->getLHS(), Found);
      collectSources(*Operation->getRHS(), Found);
    }
  } else if (const auto *Literal = dyn_cast<IntegerLiteral>(&Node)) {
    if (Literal->getValue() == widthOf(Slots.Options.Source))
      Found.push_back(getFixedSize(BareWidthSymbol));
  } else if (const auto *Choice = dyn_cast<ConditionalOperator>(&Node)) {
    collectSources(*Choice->getTrueExpr(), Found);
    collectSources(*Choice->getFalseExpr(), Found);
  } else if (const auto *Call = dyn_cast<CallExpr>(&Node)) {
    // A library function, such as `max`, may return any of its arguments.
    if (Named && Slots.isLibrary(*Named))
      for (const Expr *Argument : Call->arguments())
        collectSources(*Argument, Found);
  }
  if (Named && !Slots.isLibrary(*Named))
    Found.push_back(getSizeSlot(*Named));
}

void ByteSizes::noteAssignment(const NamedDecl &Declared, const Expr &Value) {
  SmallVector<SlotId> Sources;
  collectSources(Value, Sources);
  for (SlotId Source : Sources)
    Slots.Result.SizeFlows.push_back({Source, getSizeSlot(Declared)});
}

void ByteSizes::noteOffsets(SlotId Data, const Expr &Array) {
  if (const NamedDecl *Holder = declarationOf(Array))
    Slots.Result.ByteAccesses.push_back(
        {.What = ByteAccess::Kind::Sized,
         .Data = Data,
         .Size = getSizeSlot(*Holder),
         .Where = Slots.Text.place(Array.getExprLoc())});
}

SlotId ByteSizes::readTestedType(const Expr &Test) {
  const auto *Comparison = dyn_cast<BinaryOperator>(Test.IgnoreParenImpCasts());
  if (!Comparison || !Comparison->isComparisonOp())
    return 0;
  const auto *Left = asSourceSize(*Comparison->getLHS(), Slots);
  const auto *Right = asSourceSize(*Comparison->getRHS(), Slots);
  SlotId Tested = 0;
  for (const UnaryExprOrTypeTraitExpr *Measure : {Left, Right}) {
    SmallVector<SlotId, 1> Found;
    if (Measure)
      collectMeasured(*Measure, Found);
    if (Found.empty())
      continue;
    // `sizeof(real) == sizeof(double)` asks about double, whatever `real` is.
    if (Left && Right &&
        Slots.Result.Slots[Found.front()].What == Slot::Kind::Type &&
        Measure->isArgumentType())
      Slots.pin(Found.front(), Measure->getBeginLoc(), Concern::Language,
                "it is compared with another type");
    else
      Tested = Found.front();
  }
  return Tested;
}

void ByteSizes::noteOperation(const BinaryOperator &Operation) {
  if (SlotId Tested = readTestedType(Operation))
    Slots.TestedTypes.push_back(Tested);
  SourceLocation Where = Operation.getOperatorLoc();
  const Expr *Left = Operation.getLHS(), *Right = Operation.getRHS();
  bool Divides = Operation.getOpcode() == BO_Div;
  unsigned Width = widthOf(Slots.Options.Source);
  const auto *Literal = dyn_cast<IntegerLiteral>(Right->IgnoreParenCasts());
  if (Literal && (Divides || Operation.getOpcode() == BO_Shr) &&
      Literal->getValue() == (Divides ? Width : llvm::Log2_32(Width)))
    noteUse(Slots.addPinnedSlot(Where, Concern::Size,
                                "its size in bytes is divided by " +
                                    Twine(Width) + ", not by a sizeof"),
            Left, Where, SizeMeaning::Unknown);
  else if (Divides && asSourceSize(*Right, Slots))
    noteUse(Slots.addSlot(), {Left, Right}, Where, SizeMeaning::Unknown);
}

SlotId ByteSizes::addTotal(ArrayRef<const Expr *> Arguments,
                           SizeMeaning Meaning) {
  bool MeasuresData =
      Meaning != SizeMeaning::Offset && Meaning != SizeMeaning::Unknown;
  SlotId OtherNumber = getFixedSize(NumberSizeSymbol);
  SlotId Literal = getFixedSize(LiteralSizeSymbol);
  SmallVector<SlotId> Sources;
  for (const Expr *Size : Arguments) {
    collectSources(*Size, Sources);
    if (Meaning == SizeMeaning::ElementBytes ||
        (Meaning == SizeMeaning::Offset && isWholeNumbers(*Size, Slots)) ||
        (MeasuresData && isConstantSize(*Size, Slots.AST)))
      Sources.push_back(Literal);
  }
  // In `bytes + n * sizeof(int)` the integers may just lie before the data.
  if (!MeasuresData)
    erase(Sources, OtherNumber);
  // `n * 8` may be a number of elements.
  if (Meaning == SizeMeaning::Unknown)
    erase(Sources, Literal);
  if (Sources.empty())
    return 0;
  SlotId Total = Slots.addSlot(Slot::Kind::Size);
  for (SlotId Source : Sources)
    Slots.Result.SizeFlows.push_back({Source, Total});
  return Total;
}

Span ByteSizes::findScalableSize(ArrayRef<const Expr *> Arguments,
                                 ArrayRef<QualType> Elements) {
  if (Elements.empty() || !all_of(Elements, [&](QualType Element) {
        return Slots.Shapes.isSource(Slots.AST.getBaseElementType(Element));
      }))
    return {};
  SmallVector<const Expr *> Sizes;
  copy_if(Arguments, std::back_inserter(Sizes), [](const Expr *Argument) {
    const Expr &Written = *Argument->IgnoreParenCasts();
    return Written.getType()->isIntegerType() &&
           !Written.getType()->isEnumeralType() &&
           !isa<IntegerLiteral, CXXDefaultArgExpr>(Written);
  });
  return Sizes.size() == 1 && isNameOrProduct(*Sizes.front()) &&
                 !spellsSizeof(Sizes.front(), Slots.AST.getSourceManager())
             ? Slots.Text.range(Sizes.front()->getSourceRange())
             : Span();
}

SlotId ByteSizes::noteUse(SlotId Data, ArrayRef<const Expr *> Arguments,
                          SourceLocation Where, SizeMeaning Meaning,
                          ArrayRef<QualType> Elements) {
  SlotId Total = addTotal(Arguments, Meaning);
  if (!Total)
    return 0;
  bool IsWholeSize = Meaning == SizeMeaning::AllBytes ||
                     Meaning == SizeMeaning::Bytes ||
                     Meaning == SizeMeaning::BytesOrExtents;
  Span Bytes = IsWholeSize ? findScalableSize(Arguments, Elements) : Span();
  auto Names = map_range(
      Elements, [&](QualType Element) { return nameInViews(Slots, Element); });
  std::string Type =
      !Elements.empty() && all_equal(Names) ? *Names.begin() : "";
  auto Add = [&](ByteAccess::Kind What, SlotId Measured) {
    Slots.Result.ByteAccesses.push_back(
        {.What = What,
         .Data = Measured,
         .Size = Total,
         .Where = Slots.Text.place(Where),
         .MayCountElements = Meaning == SizeMeaning::Unknown ||
                             Meaning == SizeMeaning::BytesOrExtents,
         .NeedsSizeof = Meaning == SizeMeaning::AllBytes && !Elements.empty(),
         .Bytes = Bytes,
         .IsRaw = Elements.empty(),
         .Type = Type});
  };
  bool HoldsNumbers = Elements.empty();
  for (QualType Element : Elements) {
    SmallVector<SlotId> Fields;
    bool Uniform = collectLayoutOfNumbers(Slots, Element, Fields);
    HoldsNumbers |= Uniform;
    for (SlotId Field : Fields)
      Add(Uniform ? ByteAccess::Kind::Sized : ByteAccess::Kind::SizedOther,
          Field);
    if (!Uniform && Fields.empty())
      Add(ByteAccess::Kind::SizedOther, 0);
  }
  if (HoldsNumbers)
    Add(ByteAccess::Kind::Sized, Data);
  return Total;
}

} // namespace floatclean::typeflow
