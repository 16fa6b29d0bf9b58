#include "ReadTags.h"
#include "floatclean/Support/RawTokens.h"
#include "floatclean/Syntax/DeviceCode.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"

using namespace clang;

namespace floatclean::typeflow {
namespace {

constexpr StringRef TestsTag = "the code tests a type tag";

/// The names that yield exactly `Node`, innermost first.
SmallVector<Span> namesOf(SlotTable &Slots, const Expr &Node) {
  bool MayBeName = isa<DeclRefExpr>(Node) || Node.getBeginLoc().isMacroID();
  if (!MayBeName || isa<ParenListExpr>(Node) ||
      Node.getType()->isFloatingType())
    return {};
  return Slots.Text.namesOf(Node.getSourceRange());
}

/// Whether the type is, or goes through, a typedef of this name.
bool isNamed(QualType Type, StringRef Name) {
  for (const auto *Alias = Type->getAs<TypedefType>(); Alias;
       Alias = Alias->desugar()->getAs<TypedefType>())
    if (Alias->getDecl()->getName() == Name)
      return true;
  return false;
}

/// Each tag of MPI is a use of this, so that a stub can keep them all.
SlotId getStubSlot(SlotTable &Slots) { return Slots.getSymbolSlot("MPI stub"); }

/// A stub may define `MPI_DOUBLE` alone. It then gets an `MPI_FLOAT` like it.
void requireCounterpart(SlotTable &Slots, SlotId Tag, const NameFamily &Family,
                        SourceLocation Where) {
  Precision Source = Slots.Options.Source;
  const std::string &Name = Family.nameFor(Source);
  const std::string &Other = Family.nameFor(otherThan(Source));
  Slots.addInstance(getStubSlot(Slots), Tag);
  if (Slots.Text.isKnownName(Other))
    return;
  if (Span Definition = Slots.Text.macroDefinition(Name))
    Slots.Result.Additions.push_back(
        {Tag, Definition,
         "#define " + Other +
             Slots.Shapes.swapped(
                 Slots.Text.text(Definition).drop_front(Name.size()))});
  else
    Slots.pin(Tag, Where, Concern::TypeTag, "'" + Other + "' is not defined");
}

/// MPI adds doubles, so a double-single reduction needs an operation of its
/// own.
void readReduction(SlotTable &Slots, CallSite &Site, const Expr &Operation,
                   bool HoldsNumbers) {
  if (Slots.followsBuiltInCall())
    return Slots.pinForClass(Site.Shared, Site.NameLoc,
                             "the library computes with it");
  // In a template the same text also serves integers.
  bool CanChange = HoldsNumbers && !enclosingTemplate(*Slots.Context) &&
                   roleOf(plainName(Site.Callee)) == LibraryRole::MpiData &&
                   Slots.Text.isKnownName("MPI_Op_create");
  for (Span Token : namesOf(Slots, *Operation.IgnoreImpCasts()))
    if (CanChange &&
        Token.Offset == Slots.Text.place(Operation.getBeginLoc()).Offset &&
        (Slots.Text.isFromEarlierRun(Token) ||
         findContextFamily(Slots.Text.text(Token), Slots.Options.Source)))
      return Site.tieShared(Slots,
                            Slots.getSpelledSlot(Slot::Kind::Name, Token));
  Slots.pinForClass(Site.Shared, Site.NameLoc,
                    quotedName(Site.Callee) + " computes with it as a double");
}

/// What the functions of a stub do with the datatype that they are given.
class StubReader : public DynamicRecursiveASTVisitor {
public:
  explicit StubReader(SlotTable &Slots) : Slots(Slots) {}

  void read(const FunctionDecl &Function) {
    if (!Slots.MpiStub.insert(Function.getCanonicalDecl()).second)
      return;
    for (const RawToken &Word : lexTokens(Slots.Text.text(
             Slots.Text.range(Function.getBody()->getSourceRange()))))
      Words.insert(Word.Text);
    TraverseStmt(Function.getBody());
  }

  bool VisitDeclRefExpr(DeclRefExpr *Name) override {
    const FunctionDecl *Helper = dyn_cast<FunctionDecl>(Name->getDecl());
    // Other units could not know that any other function belongs to the stub.
    if (Helper && Helper->hasBody(Helper) && !isInLibraryHeader(*Helper) &&
        (Helper->isInlined() || !Helper->isExternallyVisible()))
      read(*Helper);
    ReadsType |= isa<ParmVarDecl>(Name->getDecl()) &&
                 isNamed(Name->getType(), "MPI_Datatype");
    return true;
  }

  bool TraverseCStyleCastExpr(CStyleCastExpr *Cast) override {
    return Cast->getCastKind() == CK_ToVoid ||
           DynamicRecursiveASTVisitor::TraverseCStyleCastExpr(Cast);
  }

  bool servesBothPrecisions() {
    Precision Source = Slots.Options.Source;
    std::string Own = "MPI_" + keywordOf(Source).upper();
    std::string Other = "MPI_" + keywordOf(otherThan(Source)).upper();
    if (Words.contains(Own) || Words.contains(keywordOf(Source)))
      return Words.contains(Other);
    return !ReadsType || Slots.Text.isKnownName(Other) ||
           Slots.Text.text(Slots.Text.macroDefinition(Own)).contains("sizeof");
  }

private:
  SlotTable &Slots;
  llvm::StringSet<> Words;
  bool ReadsType = false;
};

} // namespace

SlotId readTypeTag(SlotTable &Slots, const Expr &Node, bool IsConverted) {
  SourceLocation Where = Node.getBeginLoc();
  SmallVector<Span> Names = namesOf(Slots, Node);
  for (Span Token : Names) {
    StringRef Name = Slots.Text.text(Token);
    // The macro around a stream's data only passes its arguments on.
    if (Slots.Text.isFromEarlierRun(Token) && !Name.ends_with("_FILE_BYTES"))
      return Slots.getSpelledSlot(Slot::Kind::Name, Token);
    std::optional<NameFamily> Family = findFamily(Name, Slots.Options.Source);
    if (!Family || Family->What != NameFamily::Kind::Tag)
      continue;
    SlotId Tag = Slots.getSpelledSlot(Slot::Kind::Name, Token);
    if (Family->DoubleSingle.empty())
      Slots.pinForClass(Tag, Where, "the library reads it as '" + Name + "'");
    if (Name.starts_with("MPI_"))
      requireCounterpart(Slots, Tag, *Family, Where);
    if (IsConverted)
      Slots.addRemark(Tag, Where,
                      "the file keeps its type, and the library converts each "
                      "number");
    else if (roleOf(Name) == LibraryRole::FileTag)
      Slots.pin(Tag, Where, Concern::BinaryFile,
                "'" + Name + "' may be the type of a file here");
    return Tag;
  }
  // The enumerators of other libraries are pinned as any of their variables is.
  const auto *Named = dyn_cast<DeclRefExpr>(&Node);
  if (!Names.empty() && isNamed(Node.getType(), "MPI_Datatype") &&
      !(Named && isa<VarDecl>(Named->getDecl())) &&
      !isa<ImplicitCastExpr>(Node))
    for (Span Token : Names)
      if (StringRef Name = Slots.Text.text(Token);
          Name.contains("MPI") && !Name.ends_with("_NULL"))
        return Slots.addPinnedSlot(Where, Concern::TypeTag,
                                   "the type tag '" + Name + "' cannot change");
  return 0;
}

SlotId readTagChoice(ReadState &State, const Expr &Node) {
  const auto *Choice = dyn_cast<ConditionalOperator>(&Node);
  if (!Choice)
    return 0;
  SlotTable &Slots = State.Slots;
  Precision Source = Slots.Options.Source;
  SmallVector<StringRef> Names;
  for (const Expr *Arm : {Choice->getTrueExpr(), Choice->getFalseExpr()})
    for (Span Token : namesOf(Slots, *Arm->IgnoreImpCasts()))
      Names.push_back(Slots.Text.text(Token));
  bool HasBoth = any_of(Names, [&](StringRef Name) {
    std::optional<NameFamily> Family = findFamily(Name, Source);
    return Family && Family->What == NameFamily::Kind::Tag &&
           roleOf(Name) != LibraryRole::FileTag &&
           is_contained(Names, Family->nameFor(otherThan(Source)));
  });
  SlotId Tested = HasBoth ? State.Sizes.readTestedType(*Choice->getCond()) : 0;
  Slots.pinForClass(Tested, Node.getBeginLoc(),
                    "its type tag is chosen by its size");
  return Tested;
}

void tieTestedTypesToTags(ReadState &State) {
  SlotTable &Slots = State.Slots;
  SlotId All = 0;
  if (!State.Tags.empty() && !Slots.TestedTypes.empty())
    for (SlotId Each : llvm::concat<SlotId>(State.Tags, Slots.TestedTypes))
      All = Slots.tie(All, Each);
  State.Tags.clear();
  Slots.TestedTypes.clear();
}

void keepLooseTag(SlotTable &Slots, const Expr &Node) {
  SlotId Tag = readTypeTag(Slots, *Node.IgnoreParenImpCasts());
  StringRef Name = Slots.Text.text(Slots.Result.Slots[Tag].Where);
  // `DBL_DIG` and `DBL_MAX_EXP` are plain numbers.
  if (!Name.ends_with("_DIG") && !Name.ends_with("_EXP"))
    Slots.pin(Tag, Node.getBeginLoc(), Concern::TypeTag,
              "its type tag is stored in an integer");
}

void noteTagTest(ReadState &State, SlotId Tag, SourceLocation Where) {
  State.Slots.pin(Tag, Where, Concern::TypeTag, TestsTag);
  State.TagTest = Where;
}

void keepIfTagWasTested(ReadState &State, SlotId First) {
  SlotTable &Slots = State.Slots;
  SourceLocation Test = std::exchange(State.TagTest, {});
  for (SlotId New = First; Test.isValid() && New < Slots.Result.Slots.size();
       ++New)
    if (Slots.Result.Slots[New].Where)
      Slots.pin(New, Test, Concern::TypeTag, TestsTag);
}

bool isIntegerTag(SlotTable &Slots, const Expr &Node) {
  return any_of(namesOf(Slots, *Node.IgnoreImpCasts()), [&](Span Token) {
    return roleOf(Slots.Text.text(Token)) == LibraryRole::IntegerTag;
  });
}

void readTaggedLibraryCall(ReadState &State, CallSite &Site,
                           ArrayRef<QualType> Elements) {
  SlotTable &Slots = State.Slots;
  bool HoldsNumbers = any_of(Elements, [&](QualType Element) {
    return State.Shapes.holdsSource(Element) || Element->isRecordType();
  });
  SmallVector<const Expr *> Strides;
  bool HasFixedTag = false;
  for (auto [Parameter, Argument] :
       zip(Site.Callee.parameters(), Site.Arguments)) {
    QualType Type = Parameter->getType();
    if (isNamed(Type, "MPI_Op") || isNamed(Type, "ncclRedOp_t"))
      readReduction(Slots, Site, *Argument, HoldsNumbers);
    else if (isNamed(Type, "MPI_Aint"))
      Strides.push_back(Argument);
    else if (isNamed(elementOf(Type), "MPI_Aint") &&
             elementOf(Type).isConstQualified()) {
      Slots.pin(Site.Shared, Site.NameLoc, Concern::Size,
                quotedName(Site.Callee) + " takes its offsets in bytes");
      State.Sizes.noteOffsets(Site.getShared(Slots), *Argument);
    } else if (isNamed(Type, "MPI_Datatype"))
      HasFixedTag |=
          any_of(namesOf(Slots, *Argument->IgnoreImpCasts()), [&](Span Token) {
            StringRef Name = Slots.Text.text(Token);
            return roleOf(Name) == LibraryRole::IntegerTag ||
                   is_contained({"MPI_BYTE", "MPI_CHAR", "MPI_PACKED"}, Name);
          });
  }
  if (!Strides.empty())
    State.Sizes.noteUse(Site.Shared, Strides, Site.NameLoc,
                        SizeMeaning::ElementBytes);

  // Nothing tells which send a receive takes, so all must agree.
  if (HasFixedTag || (!HoldsNumbers && !Elements.empty()))
    return;
  LibraryRole Role = roleOf(plainName(Site.Callee));
  if (Role != LibraryRole::Send && Role != LibraryRole::Receive)
    return;
  SlotId Messages = Slots.getSymbolSlot("messages");
  if (Role == LibraryRole::Send)
    return Slots.addInstance(Messages, Site.Shared);
  Slots.Result.Slots[Messages].IsStored = true;
  Slots.tie(Messages, Site.Shared);
}

void readMpiStub(SlotTable &Slots) {
  StubReader Reader(Slots);
  const FunctionDecl *First = nullptr;
  for (const FunctionDecl *Function : findDefinitions(Slots.AST))
    if (takesMpiData(*Function)) {
      Reader.read(*Function);
      First = First ? First : Function;
    }
  if (First && !Reader.servesBothPrecisions())
    Slots.pin(getStubSlot(Slots), First->getLocation(), Concern::TypeTag,
              "the project's stand-in for MPI handles only " +
                  keywordOf(Slots.Options.Source));
}

} // namespace floatclean::typeflow
