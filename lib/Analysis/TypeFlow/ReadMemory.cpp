// Where types are hidden from the compiler: `void *`, binary files and
// variadic functions.

#include "FlowReader.h"
#include "clang/AST/Attr.h"
#include "clang/AST/FormatString.h"

using namespace clang;

namespace floatclean::typeflow {
namespace {

/// Finds the floating conversions of a scanf format.
class ConversionFinder : public analyze_format_string::FormatStringHandler {
public:
  /// By argument: the length modifier and the conversion's letter.
  std::map<unsigned, StringRef> Conversions;

  bool HandleScanfSpecifier(const analyze_scanf::ScanfSpecifier &Specifier,
                            const char *Start, unsigned Length) override {
    if (Specifier.consumesDataArgument() &&
        Specifier.getConversionSpecifier().isDoubleArg()) {
      StringRef Whole(Start, Length);
      Conversions[Specifier.getArgIndex()] =
          Whole.take_back(Whole.drop_back().ends_with("l") ? 2 : 1);
    }
    return true;
  }
};

/// The types in the memory that a call takes or returns, as far as they are
/// known.
SmallVector<QualType> elementTypes(ArrayRef<UntypedArgument> Arguments,
                                   QualType Result) {
  SmallVector<QualType> Types{Result};
  for (const UntypedArgument &Argument : Arguments) {
    // An allocator stores the address of the memory through its parameter.
    bool IsIndirect =
        !Argument.Pointee.isNull() &&
        Argument.Parameter->getType()->getPointeeType()->isPointerType();
    Types.push_back(IsIndirect ? Argument.Pointee->getPointeeType()
                               : Argument.Pointee);
  }
  erase_if(Types, [](QualType Type) {
    return Type.isNull() || Type->isIncompleteType() ||
           Type->isDependentType() || Type->isFunctionType() ||
           Type->getBaseElementTypeUnsafe()->isCharType() ||
           Type->isStdByteType();
  });
  return Types;
}

/// The layout of MPI_DOUBLE_INT.
bool isValueAndIndex(QualType Type) {
  const RecordDecl *Record =
      Type->getBaseElementTypeUnsafe()->getAsRecordDecl();
  return Record && range_size(Record->fields()) == 2 &&
         std::next(Record->field_begin())
             ->getType()
             ->isSpecificBuiltinType(BuiltinType::Int);
}

} // namespace

std::string passesOnSymbol(StringRef Function) {
  return "passes on:" + Function.str();
}

bool readsBytes(const Stmt &Node) {
  auto IsByteParameter = [](const Stmt *Operand) {
    const auto *Value = dyn_cast<Expr>(Operand);
    const auto *Name =
        Value ? dyn_cast<DeclRefExpr>(Value->IgnoreParenCasts()) : nullptr;
    return Name && isa<ParmVarDecl>(Name->getDecl()) &&
           Name->getType()->isPointerType() &&
           Name->getType()->getPointeeType()->isCharType();
  };
  const auto *Call = dyn_cast<CallExpr>(&Node);
  const auto *Binary = dyn_cast<BinaryOperator>(&Node);
  const auto *Unary = dyn_cast<UnaryOperator>(&Node);
  bool Harmless =
      isa<IfStmt, ReturnStmt>(Node) ||
      (Call && Call->getDirectCallee() &&
       roleOf(plainName(*Call->getDirectCallee())) == LibraryRole::Memory) ||
      (Binary && (Binary->isComparisonOp() || Binary->isLogicalOp())) ||
      (Unary && Unary->getOpcode() == UO_LNot);
  return any_of(Node.children(), [&](const Stmt *Child) {
    if (!Child || (Binary && Binary->getOpcode() == BO_Assign &&
                   Child == Binary->getLHS() && IsByteParameter(Child)))
      return false;
    return IsByteParameter(Child) ? !Harmless : readsBytes(*Child);
  });
}

void FlowReader::readFileAccess(CallSite &Site, const UntypedArgument &Data) {
  SmallVector<SlotId> Involved{Data.Own};
  bool Uniform =
      !Data.Pointee.isNull() && Slots.layoutOf(Data.Pointee, Involved);
  Span Name = calleeText(Site.Whole);
  bool Reads = Text.text(Name).ends_with("fread");
  if (Uniform && (Reads || Text.text(Name).ends_with("fwrite"))) {
    for (SlotId Part : Involved)
      Slots.tie(shared(Site), Part);
    Slots.Result.Accesses.push_back(
        {Reads ? Access::Kind::Read : Access::Kind::Write, shared(Site), 0,
         Name});
    return;
  }
  Involved.push_back(shared(Site));
  for (SlotId Part : Involved)
    Slots.pin(Part, Site.NameLoc, "it is part of a binary file's layout");
}

void FlowReader::readTagged(CallSite &Site, ArrayRef<QualType> Elements) {
  useSizes(shared(Site), Site.Arguments, Site.NameLoc, Extent::Unknown);
  bool Converts = Text.isSettled(Text.token(Site.NameLoc));
  if (roleOf(plainName(*Site.Callee)) == LibraryRole::BinaryFile && !Converts)
    Slots.pin(Site.Shared, Site.NameLoc,
              "it is part of a binary file's layout");
  // Beside the numbers there may be indices, as in a sparse matrix.
  bool Fits = Elements.empty() || !all_of(Elements, [](QualType Element) {
                return Element->isIntegerType() && !Element->isEnumeralType();
              });
  for (QualType Element : Elements) {
    SmallVector<SlotId> Fields;
    Fits &= Slots.consistsOfSource(Element, Fields) ||
            Element->isIntegerType() || Element->isPointerType() ||
            isValueAndIndex(Element);
    for (SlotId Field : Fields)
      Slots.tie(Site.Shared, Field);
  }
  if (!Fits)
    Slots.pin(Site.Shared, Site.NameLoc,
              "'" + Site.Callee->getNameAsString() +
                  "' takes it together with data of another type");
}

void FlowReader::readUntyped(CallSite &Site,
                             ArrayRef<UntypedArgument> Arguments,
                             bool HasTypeTag) {
  const FunctionDecl &Callee = *Site.Callee;
  bool IsLibrary = Slots.isLibrary(Callee);
  bool Returns = isUntypedPointer(Callee.getReturnType());
  if (Arguments.empty() && !Returns) {
    if (IsLibrary && roleOf(plainName(Callee)) == LibraryRole::BinaryFile)
      useSizes(Slots.fixed(Site.NameLoc, "it is an offset in a binary file"),
               Site.Arguments, Site.NameLoc, Extent::Unknown);
    if (!IsLibrary)
      for (auto [Parameter, Argument] :
           zip(Callee.parameters(), Site.Arguments))
        assignInteger(*Parameter, *Argument);
    return;
  }

  for (const UntypedArgument &Argument : Arguments)
    Site.Shared = Slots.tie(Site.Shared, Argument.Own);
  SmallVector<QualType> Elements =
      elementTypes(Arguments, ResultElements.lookup(&Site.Whole));
  if (HasTypeTag)
    return readTagged(Site, Elements);
  LibraryRole Role = IsLibrary ? roleOf(plainName(Callee)) : LibraryRole::None;
  useSizes(shared(Site), Site.Arguments, Site.NameLoc,
           Role == LibraryRole::Memory ? Extent::Whole : Extent::Bytes,
           Elements);

  std::string Name = "'" + Callee.getNameAsString() + "'";
  bool OnlyMoves = Role == LibraryRole::Memory ||
                   Role == LibraryRole::Texture ||
                   Callee.isOverloadedOperator() || Callee.getPrimaryTemplate();
  std::string Unknown = Name + " takes it as bytes, and is defined outside the "
                               "project";
  bool CopiesNumbers = any_of(Arguments, [&](const UntypedArgument &Argument) {
    return !Argument.Pointee.isNull() && Shapes.holdsSource(Argument.Pointee) &&
           !Argument.Pointee->isPointerType();
  });
  for (const UntypedArgument &Argument : Arguments) {
    if (Role == LibraryRole::BinaryFile) {
      readFileAccess(Site, Argument);
      continue;
    }
    SmallVector<SlotId> Involved;
    if (!Argument.Pointee.isNull())
      Slots.layoutOf(Argument.Pointee, Involved);
    if (IsLibrary && CopiesNumbers) {
      for (SlotId Field : Involved)
        Slots.tie(Site.Shared, Field);
      if (!Argument.Pointee.isNull() && Argument.Pointee->isRealType() &&
          !Argument.Pointee->isCharType() && !Shapes.isSource(Argument.Pointee))
        Slots.pin(Site.Shared, Site.NameLoc,
                  Name + " copies its bytes to or from another type (type "
                         "punning)");
    }
    Involved.push_back(Site.Shared);
    for (SlotId Part : Involved) {
      if (IsLibrary && !OnlyMoves)
        Slots.pin(Part, Site.NameLoc, Unknown);
      if (IsLibrary)
        continue;
      if (!Callee.isDefined())
        Slots.pin(Part, Site.NameLoc, Unknown, Slots.symbolOf(Callee));
      if (SlotId Parameter = Slots.of(*Argument.Parameter))
        Slots.Result.Instances.push_back({Parameter, Part});
      else
        Slots.pin(Part, Site.NameLoc, Name + " reads its bytes one by one",
                  passesOnSymbol(Slots.symbolOf(Callee)));
    }
  }
  if (Returns && IsLibrary && !OnlyMoves)
    Slots.pin(Site.Shared, Site.NameLoc,
              Name + " gives memory whose layout is fixed elsewhere");
}

void FlowReader::readVariadic(CallSite &Site, const Expr &Argument) {
  const FunctionDecl &Callee = *Site.Callee;
  if (Shapes.isArithmetic(Argument.getType())) {
    // The compiler's own functions, such as isnan, take any floating type.
    flow(Argument, plainName(Callee).starts_with("__builtin_is")
                       ? Destination{}
                       : Destination{Expression::Sink::Free,
                                     Expression::Match::Implicit, 0, "double"});
    return;
  }
  SlotId Own = object(Argument);
  const auto *Format = Callee.getAttr<FormatAttr>();
  if (!plainName(Callee).contains("printf") &&
      !(Format && Format->getType()->getName().contains("printf")))
    Slots.pin(Own, Site.NameLoc,
              "'" + Callee.getNameAsString() + "' takes it through '...'");
}

size_t FlowReader::readScanFormat(CallSite &Site) {
  const FunctionDecl &Callee = *Site.Callee;
  size_t Fixed = Callee.getNumParams();
  const auto *Format =
      Callee.isVariadic() && plainName(Callee).ends_with("scanf") && Fixed > 0
          ? dyn_cast<StringLiteral>(
                Site.Arguments[Fixed - 1]->IgnoreParenImpCasts())
          : nullptr;
  if (!Format || !Format->isOrdinary())
    return Site.Arguments.size();

  ASTContext &AST = Slots.AST;
  StringRef Bytes = Format->getString();
  ConversionFinder Finder;
  analyze_format_string::ParseScanfString(Finder, Bytes.begin(), Bytes.end(),
                                          AST.getLangOpts(),
                                          AST.getTargetInfo());
  for (auto [Index, Argument] : enumerate(Site.Arguments.drop_front(Fixed))) {
    SlotId Own = object(*Argument);
    if (!Own)
      continue;
    StringRef Conversion = Finder.Conversions[Index];
    SourceLocation Letter;
    if (!Conversion.empty())
      Letter = Format->getLocationOfByte(
          Conversion.begin() - Bytes.begin(), AST.getSourceManager(),
          AST.getLangOpts(), AST.getTargetInfo());
    Span Where = Text.bytes(AST.getSourceManager().getSpellingLoc(Letter),
                            Conversion.size());
    if (Text.isSettled(Text.token(Letter)))
      Where = {};
    else if (!Where || Text.text(Where) != Conversion ||
             Text.text(Text.token(Format->getBeginLoc())).starts_with("R\""))
      Slots.pin(Own, Site.NameLoc, "its scanf format cannot be rewritten");
    Slots.Result.Accesses.push_back(
        {Access::Kind::Scan, Own, 0, Where, calleeText(Site.Whole)});
  }
  return Fixed;
}

} // namespace floatclean::typeflow
