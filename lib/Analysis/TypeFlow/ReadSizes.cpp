// Numbers of bytes, and the memory that they measure.

#include "FlowReader.h"

using namespace clang;

namespace floatclean::typeflow {

SlotId FlowReader::sizeOf(const NamedDecl &Declared) {
  if (SlotId Known = Sizes.lookup(&Declared))
    return Known;
  const auto *Parameter = dyn_cast<ParmVarDecl>(&Declared);
  const auto *Owner = dyn_cast<FunctionDecl>(Declared.getDeclContext());
  if (Owner && !Parameter)
    return Sizes[&Declared] = Slots.fresh(Slot::Kind::Size);
  std::string Symbol =
      Parameter && Owner
          ? Slots.symbolOf(*Owner) + "#" +
                std::to_string(Parameter->getFunctionScopeIndex())
          : Slots.symbolOf(Declared);
  return Sizes[&Declared] = Slots.symbol("size:" + Symbol, Slot::Kind::Size);
}

void FlowReader::sizeSources(const Expr &Outer,
                             SmallVectorImpl<SlotId> &Found) {
  const Expr &Size = *Outer.IgnoreParenCasts();
  if (!Size.getType()->isIntegerType())
    return;
  unsigned Width = Options.Source == Precision::Float ? 4 : 8;
  const NamedDecl *Named = nullptr;
  if (const auto *Measure = dyn_cast<UnaryExprOrTypeTraitExpr>(&Size)) {
    QualType Type = Slots.AST.getBaseElementType(Measure->getTypeOfArgument());
    if (Shapes.holdsSource(Type) && !Type->isPointerType()) {
      if (SlotId Own = Measure->isArgumentType()
                           ? Slots.of(Measure->getArgumentTypeInfo())
                           : object(*Measure->getArgumentExpr()))
        Found.push_back(Own);
    } else {
      Found.push_back(
          Slots.symbol(Type->isRealType() ? NumberSizeSymbol : StructSizeSymbol,
                       Slot::Kind::Size));
    }
  } else if (const auto *Operation = dyn_cast<BinaryOperator>(&Size)) {
    const Expr &Left = *Operation->getLHS(), &Right = *Operation->getRHS();
    auto ValueOf = [](const Expr &Operand) -> uint64_t {
      const auto *Literal =
          dyn_cast<IntegerLiteral>(Operand.IgnoreParenCasts());
      return Literal ? Literal->getValue().getLimitedValue() : 1;
    };
    if ((Operation->getOpcode() == BO_Mul &&
         (ValueOf(Left) % Width == 0 || ValueOf(Right) % Width == 0)) ||
        (Operation->getOpcode() == BO_Shl &&
         ValueOf(Right) >= llvm::Log2_32(Width)))
      Found.push_back(Slots.symbol(LiteralSizeSymbol, Slot::Kind::Size));
    if (!Operation->isComparisonOp() && !Operation->isLogicalOp()) {
      sizeSources(Left, Found);
      sizeSources(Right, Found);
    }
  } else if (const auto *Choice = dyn_cast<ConditionalOperator>(&Size)) {
    sizeSources(*Choice->getTrueExpr(), Found);
    sizeSources(*Choice->getFalseExpr(), Found);
  } else if (const auto *Name = dyn_cast<DeclRefExpr>(&Size)) {
    Named = dyn_cast<VarDecl>(Name->getDecl());
  } else if (const auto *Member = dyn_cast<MemberExpr>(&Size)) {
    Named = Member->getMemberDecl();
  } else if (const auto *Call = dyn_cast<CallExpr>(&Size)) {
    Named = Call->getDirectCallee();
    if (Named && Slots.isLibrary(*Named))
      for (const Expr *Argument : Call->arguments())
        sizeSources(*Argument, Found);
  }
  if (Named && !Slots.isLibrary(*Named))
    Found.push_back(sizeOf(*Named));
}

void FlowReader::assignInteger(const NamedDecl &Declared, const Expr &Value) {
  if (isa<ParenListExpr>(Value) || !Value.getType()->isIntegerType() ||
      Slots.onDevice())
    return;
  if (readsClock(&Value))
    Clocks.insert(Declared.getCanonicalDecl());
  SmallVector<SlotId> Sources;
  sizeSources(Value, Sources);
  for (SlotId Source : Sources)
    Slots.Result.SizeFlows.push_back({Source, sizeOf(Declared)});
}

SlotId FlowReader::totalSize(ArrayRef<const Expr *> Arguments, Extent Unit) {
  SlotId OtherNumber = Slots.symbol(NumberSizeSymbol, Slot::Kind::Size);
  SlotId Literal = Slots.symbol(LiteralSizeSymbol, Slot::Kind::Size);
  SmallVector<SlotId> Sources;
  for (const Expr *Size : Arguments) {
    sizeSources(*Size, Sources);
    Expr::EvalResult Number;
    if (Unit <= Extent::Bytes && !Size->isValueDependent() &&
        Slots.AST.hasSameType(Size->getType(), Slots.AST.getSizeType()) &&
        Size->EvaluateAsInt(Number, Slots.AST) && Number.Val.getInt() >= 4)
      Sources.push_back(Literal);
  }
  if (Unit > Extent::Bytes)
    erase(Sources, OtherNumber);
  if (Unit == Extent::Unknown)
    erase(Sources, Literal);
  if (Sources.empty())
    return 0;
  SlotId Total = Slots.fresh(Slot::Kind::Size);
  for (SlotId Source : Sources)
    Slots.Result.SizeFlows.push_back({Source, Total});
  return Total;
}

void FlowReader::useSizes(SlotId Data, ArrayRef<const Expr *> Arguments,
                          SourceLocation Where, Extent Unit,
                          ArrayRef<QualType> Elements) {
  SlotId Total = totalSize(Arguments, Unit);
  if (!Total)
    return;
  auto Add = [&](Access::Kind What, SlotId Measured) {
    Slots.Result.Accesses.push_back(
        {What,
         Measured,
         Total,
         Text.place(Where),
         {},
         Unit == Extent::Whole && !Elements.empty()});
  };
  bool HoldsNumbers = Elements.empty();
  for (QualType Element : Elements) {
    SmallVector<SlotId> Fields;
    bool Uniform = Slots.consistsOfSource(Element, Fields);
    HoldsNumbers |= Uniform;
    for (SlotId Field : Fields)
      Add(Uniform ? Access::Kind::Sized : Access::Kind::SizedOther, Field);
    if (!Uniform && Fields.empty())
      Add(Access::Kind::SizedOther, 0);
  }
  if (HoldsNumbers)
    Add(Access::Kind::Sized, Data);
}

SlotId FlowReader::dynamicSharedMemory(const FunctionDecl &User) {
  return Slots.symbol("shared:" + plainName(User));
}

void FlowReader::readLaunch(const CUDAKernelCallExpr &Launch) {
  const CallExpr *Config = Launch.getConfig();
  if (!Config)
    return;
  for (const Expr *Setting : Config->arguments())
    discard(*Setting);
  const FunctionDecl *Kernel = Launch.getDirectCallee();
  if (!Kernel || Config->getNumArgs() < 3)
    return;
  // All instantiations share one slot, and some rightly measure other types.
  bool IsForOtherType = !typeArgumentsOf(*Kernel).empty() &&
                        !Shapes.isSpecialisedForSource(*Kernel);
  useSizes(dynamicSharedMemory(*Kernel), Config->getArg(2),
           Launch.getBeginLoc(),
           IsForOtherType ? Extent::Offset : Extent::Bytes);
}

} // namespace floatclean::typeflow
