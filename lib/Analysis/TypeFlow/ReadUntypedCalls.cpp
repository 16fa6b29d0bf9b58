#include "ReadUntypedCalls.h"
#include "Layout.h"
#include "ReadTags.h"
#include "floatclean/Syntax/Expressions.h"

using namespace clang;

namespace floatclean::typeflow {
namespace {

constexpr StringRef InBinaryFile = "it is part of a binary file's layout";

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
           isByte(QualType(Type->getBaseElementTypeUnsafe(), 0));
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

bool holdsRawMemory(const UntypedArgument &Argument) {
  return Argument.Data && !Argument.Pointee.isNull() &&
         (Argument.Pointee->isVoidType() || isByte(Argument.Pointee));
}

bool isNamedLikeBytes(const ParmVarDecl *Parameter) {
  return llvm::any_of(std::array{"size", "width", "byte"}, [&](StringRef Word) {
    return Parameter->getName().contains_insensitive(Word);
  });
}

class UntypedCallReader {
public:
  UntypedCallReader(ReadState &State, CallSite &Site)
      : State(State), Slots(State.Slots), Site(Site), Callee(Site.Callee),
        IsLibrary(Slots.isLibrary(Callee)),
        Role(IsLibrary ? roleOf(plainName(Callee)) : LibraryRole::None) {}

  void read(ArrayRef<UntypedArgument> Arguments, bool IsToldType) {
    bool ReturnsMemory = isUntypedPointer(Callee.getReturnType());
    SmallVector<QualType> Elements =
        elementTypes(Arguments, State.ResultElements.lookup(&Site.Call));
    if (!IsLibrary)
      passToUser(Arguments, ReturnsMemory, IsToldType);
    if (IsLibrary || IsToldType)
      for (const UntypedArgument &Argument : Arguments)
        Site.tieShared(Slots, Argument.Data);
    if (IsLibrary && IsToldType)
      readTaggedLibraryCall(State, Site, Elements);
    if (Arguments.empty() && !ReturnsMemory)
      return readSizesAlone();
    if (IsToldType)
      return readTagged(Elements);
    if (!IsLibrary)
      return;
    SlotId Size = readSizes(Elements);
    notePitch();
    if (plainName(Callee).starts_with("cu") &&
        plainName(Callee).contains("Memcpy"))
      for (QualType Element : Elements)
        addCopiedFields(Slots, Element);

    bool HasNumbers = any_of(Arguments, [&](const UntypedArgument &Argument) {
      return !Argument.Pointee.isNull() &&
             State.Shapes.holdsSource(Argument.Pointee) &&
             !Argument.Pointee->isPointerType();
    });
    for (const UntypedArgument &Argument : Arguments)
      if (Role == LibraryRole::BinaryFile)
        readFileAccess(Argument, Size);
      else
        passToLibrary(Argument, HasNumbers);
    // What is copied into raw memory may be read from it as another type.
    if (any_of(Arguments, holdsRawMemory))
      for (QualType Element : Elements)
        addView(Slots, Site.getShared(Slots), Element, View::Kind::Cast,
                Site.NameLoc);
    if (ReturnsMemory && !onlyMovesMemory())
      Slots.pin(Site.Shared, Site.NameLoc, Concern::Library,
                quotedName(Callee) +
                    " gives memory whose layout is fixed elsewhere");
  }

private:
  /// `new`, `delete` and the library's templates do not interpret bytes either.
  bool onlyMovesMemory() const {
    return Role == LibraryRole::Memory || Role == LibraryRole::Texture ||
           Callee.isOverloadedOperator() || Callee.getPrimaryTemplate();
  }

  std::string takesBytesOutside() const {
    return quotedName(Callee) +
           " takes it as bytes, and is defined outside the project";
  }

  SmallVector<SlotId> collectFields(const UntypedArgument &Argument) {
    SmallVector<SlotId> Fields;
    if (!Argument.Pointee.isNull())
      collectLayout(Slots, Argument.Pointee, Fields);
    return Fields;
  }

  SlotId readSizes(ArrayRef<QualType> Elements) {
    ArrayRef<const Expr *> Sizes = Site.Arguments;
    SizeMeaning Meaning = Role == LibraryRole::Memory ? SizeMeaning::AllBytes
                                                      : SizeMeaning::Bytes;
    if (std::optional<unsigned> Index = elementSizeParameter(plainName(Callee));
        IsLibrary && Index && *Index < Sizes.size()) {
      Sizes = Sizes.slice(*Index, 1);
      Meaning = SizeMeaning::ElementBytes;
    }
    return State.Sizes.noteUse(Site.getShared(Slots), Sizes, Site.NameLoc,
                               Meaning, Elements);
  }

  /// `cudaMallocPitch(&p, &pitch, width, rows)` makes the pitch from the width.
  void notePitch() {
    if (!plainName(Callee).contains_insensitive("allocPitch") ||
        Site.Arguments.size() < 3)
      return;
    if (const auto *Address =
            dyn_cast<UnaryOperator>(Site.Arguments[1]->IgnoreParenCasts()))
      if (const NamedDecl *Pitch = declarationOf(*Address->getSubExpr()))
        State.noteAssignment(*Pitch, *Site.Arguments[2]);
  }

  /// For a call with no memory, as `fseek(f, n * sizeof(double), SEEK_SET)`.
  void readSizesAlone() {
    if (Role == LibraryRole::BinaryFile)
      State.Sizes.noteUse(
          Slots.addPinnedSlot(Site.NameLoc, Concern::BinaryFile,
                              "it is an offset in a binary file"),
          Site.Arguments, Site.NameLoc, SizeMeaning::Unknown);
    if (!IsLibrary)
      for (auto [Parameter, Argument] :
           zip(Callee.parameters(), Site.Arguments))
        State.noteAssignment(*Parameter, *Argument);
  }

  void readTagged(ArrayRef<QualType> Elements) {
    State.Sizes.noteUse(Site.getShared(Slots), Site.Arguments, Site.NameLoc,
                        SizeMeaning::Unknown);
    // The `fread` that an earlier run wrote converts to the file's type.
    bool Converts = State.Text.isFromEarlierRun(State.Text.token(Site.NameLoc));
    if (roleOf(plainName(Callee)) == LibraryRole::BinaryFile && !Converts)
      Slots.pin(Site.Shared, Site.NameLoc, Concern::BinaryFile, InBinaryFile);
    // Beside the numbers there may be indices, as in a sparse matrix. But if
    // there are only integers, the tag misdescribes them.
    bool Fits = Elements.empty() || !all_of(Elements, [](QualType Element) {
                  return Element->isIntegerType() && !Element->isEnumeralType();
                });
    for (QualType Element : Elements) {
      SmallVector<SlotId> Fields;
      Fits &= collectLayoutOfNumbers(Slots, Element, Fields) ||
              Element->isIntegerType() || Element->isPointerType() ||
              isValueAndIndex(Element);
      for (SlotId Field : Fields)
        Slots.tie(Site.Shared, Field);
    }
    if (!Fits)
      Slots.pin(Site.Shared, Site.NameLoc, Concern::TypeTag,
                quotedName(Callee) +
                    " takes it together with data of another type");
  }

  /// Unset unless it is `fread`, `fwrite` or a stream's `write`.
  std::optional<ByteAccess> findConvertible() {
    using Kind = ByteAccess::Kind;
    Span Name = State.Text.calleeName(Site.Call);
    if (State.Text.text(Name).ends_with("fread"))
      return ByteAccess{Kind::Read, Site.Shared, 0, Name};
    if (State.Text.text(Name).ends_with("fwrite"))
      return ByteAccess{Kind::Write, Site.Shared, 0, Name};
    if (!isa<CXXMethodDecl>(Callee) || plainName(Callee) != "write" ||
        Site.Arguments.size() != 2)
      return std::nullopt;
    Span Both = State.Text.range(
        {Site.Arguments[0]->getBeginLoc(), Site.Arguments[1]->getEndLoc()});
    // The macro that converts names the size twice.
    bool HasEffect = Site.Arguments[1]->HasSideEffects(
        Slots.AST, /*IncludePossibleEffects=*/false);
    if (!Both || HasEffect)
      return std::nullopt;
    return ByteAccess{Kind::StreamWrite, Site.Shared, 0, Both};
  }

  /// A header that tells the bytes of an array must go on telling the truth.
  void noteSizeInFile() {
    for (const Expr *Argument : Site.Arguments)
      if (const auto *Address =
              dyn_cast<UnaryOperator>(Argument->IgnoreParenCasts());
          Address && Address->getOpcode() == UO_AddrOf &&
          Address->getSubExpr()->getType()->isIntegerType())
        State.Sizes.noteUse(
            Slots.addPinnedSlot(Site.NameLoc, Concern::BinaryFile,
                                "its size in bytes is stored in a file"),
            Address->getSubExpr(), Site.NameLoc, SizeMeaning::Unknown);
  }

  /// A transfer of plain numbers can be made to convert. Anything else must
  /// keep the file's layout.
  void readFileAccess(const UntypedArgument &Argument, SlotId Size) {
    SmallVector<SlotId> Involved{Argument.Data};
    bool Uniform = !Argument.Pointee.isNull() &&
                   collectLayout(Slots, Argument.Pointee, Involved);
    if (std::optional<ByteAccess> Transfer = findConvertible();
        Uniform && Transfer) {
      for (SlotId Part : Involved)
        Slots.tie(Site.Shared, Part);
      Transfer->Size = Size;
      Transfer->Owner = Slots.getScope(Slots.Context);
      Slots.Result.ByteAccesses.push_back(*Transfer);
      return;
    }
    noteSizeInFile();
    Involved.push_back(Site.Shared);
    for (SlotId Part : Involved)
      Slots.pin(Part, Site.NameLoc, Concern::BinaryFile, InBinaryFile);
  }

  /// `HasNumbers`: some argument of the call points to the source precision,
  /// so its bytes may be copied to or from this one.
  void passToLibrary(const UntypedArgument &Argument, bool HasNumbers) {
    SmallVector<SlotId> Involved = collectFields(Argument);
    if (HasNumbers) {
      for (SlotId Field : Involved)
        Slots.tie(Site.Shared, Field);
      QualType Pointee = Argument.Pointee;
      if (!Pointee.isNull() && Pointee->isRealType() &&
          !Pointee->isCharType() && !State.Shapes.isSource(Pointee))
        Slots.pin(
            Site.Shared, Site.NameLoc, Concern::Punning,
            quotedName(Callee) +
                " copies its bytes to or from another type (type punning)");
    }
    if (onlyMovesMemory())
      return;
    Involved.push_back(Site.Shared);
    // A kernel from a module reads its arguments, and what they point to.
    Concern Why = plainName(Callee).contains("Launch") ? Concern::OutsideCode
                                                       : Concern::Library;
    for (SlotId Part : Involved)
      Slots.pin(Part, Site.NameLoc, Why, takesBytesOutside());
  }

  /// Each argument is on its own, unless the body ties their parameters.
  void passToUser(ArrayRef<UntypedArgument> Arguments, bool ReturnsMemory,
                  bool IsToldType) {
    SizeMeaning Meaning = any_of(Callee.parameters(), isNamedLikeBytes)
                              ? SizeMeaning::Bytes
                              : SizeMeaning::BytesOrExtents;
    auto NoteSizes = [&](SlotId Memory, ArrayRef<QualType> Elements) {
      if (!IsToldType)
        State.Sizes.noteUse(Memory, Site.Arguments, Site.NameLoc, Meaning,
                            Elements);
    };
    for (const UntypedArgument &Argument : Arguments) {
      SlotId Memory =
          addView(Slots, Argument.Data ? Argument.Data : Slots.addSlot(),
                  Argument.Pointee, View::Kind::Origin, Site.NameLoc);
      NoteSizes(Memory, elementTypes(Argument, {}));
      Site.addInstance(Slots, *Argument.Parameter, Memory);
      if (!IsToldType && !Callee.isDefined())
        Slots.pin(Memory, Site.NameLoc, Concern::OutsideCode,
                  takesBytesOutside(), Slots.symbolOf(Callee));
    }
    if (ReturnsMemory) {
      Site.Memory = Slots.addSlot();
      NoteSizes(Site.Memory,
                elementTypes({}, State.ResultElements.lookup(&Site.Call)));
    }
  }

  ReadState &State;
  SlotTable &Slots;
  CallSite &Site;
  const FunctionDecl &Callee;
  const bool IsLibrary;
  const LibraryRole Role;
};

} // namespace

void readUntypedCall(ReadState &State, CallSite &Site,
                     ArrayRef<UntypedArgument> Arguments, bool IsToldType) {
  UntypedCallReader(State, Site).read(Arguments, IsToldType);
}

} // namespace floatclean::typeflow
