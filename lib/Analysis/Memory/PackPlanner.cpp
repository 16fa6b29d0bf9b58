// Proves that a run can be moved into a pack, or says why not.

#include "PackText.h"
#include "StatementShapes.h"
#include "floatclean/Analysis/Memory/PackRewrite.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ParentMap.h"
#include "llvm/ADT/SetVector.h"
#include <set>

using namespace clang;
using llvm::Error;

namespace floatclean {
namespace {

/// A larger pack would cost more registers than it saves instructions.
constexpr int64_t LargestPack = 128;
// These keep planning linear.
constexpr size_t MostAccessesSpanned = 1024, MostCharactersSpanned = 16384;

Error refuse(const llvm::Twine &Reason) {
  return llvm::createStringError(Reason);
}

bool isElementExpression(const Expr *Node) {
  const auto *Unary = dyn_cast<UnaryOperator>(Node);
  return isa<ArraySubscriptExpr>(Node) ||
         (Unary && Unary->getOpcode() == UO_Deref);
}

std::set<const VarDecl *> variablesIn(const Expr *Node) {
  std::set<const VarDecl *> Variables;
  forEachNode(Node, [&](const Stmt *Part) {
    if (const auto *Name = dyn_cast<DeclRefExpr>(Part))
      Variables.insert(namedVariable(Name));
  });
  return Variables;
}

bool hasConditionalDirective(StringRef Text) {
  return llvm::any_of(llvm::split(Text, '\n'), [](StringRef Line) {
    Line = Line.ltrim();
    return Line.consume_front("#") && !Line.ltrim().starts_with("pragma");
  });
}

/// Whether `Read` takes a pointer or a size out of a struct such as a view,
/// which the elements that `Element` stands for are not part of.
bool isBookkeeping(const Access &Read, const Access &Element) {
  return !Read.isStore() && isa<MemberExpr>(Read.At.Expr) &&
         !Element.Type->isPointerType() &&
         (Read.Type->isPointerType() ||
          (Read.Target.Object->Space == MemorySpace::Local &&
           Read.Target.Object != Element.Target.Object));
}

/// The expression of the traced function that makes the access.
const Expr *outermostExpression(const Access &Made) {
  Site At = Made.At;
  while (At.Frame->Caller)
    At = {At.Frame->Call, At.Frame->Caller};
  return At.Expr;
}

} // namespace

class PackPlanner::Implementation {
public:
  Implementation(const DeviceCode &Code, const DeviceFunction &Function)
      : AST(Code.AST), Function(Function),
        Trace(traceForRewriting(Code, Function)), Uses(*Function.Decl),
        Parents(Function.Decl->getBody()) {
    for (const Access &Made : Trace->Accesses)
      if (Made.What != Access::Kind::Fence && !Made.At.Frame->Caller)
        AccessesOf[Made.At.Expr].push_back(&Made);
    forEachNode(Function.Decl->getBody(), [&](const Stmt *Node) {
      if (const auto *Block = dyn_cast<CompoundStmt>(Node);
          Block && Block->size())
        for (auto [Child, Next] :
             llvm::zip(Block->body(), llvm::drop_begin(Block->body())))
          Following[Child] = Next;
    });
    addWords(functionText(*Function.Decl), Words);
  }

  llvm::Expected<PackPlan> plan(const AdjacentRun &Run) {
    Plan = {};
    Members.clear();
    Counter = nullptr;
    Plan.Width = Run.Width;
    for (auto Step : {&Implementation::findMembers, &Implementation::findExtent,
                      &Implementation::findStatements,
                      &Implementation::checkNeighbours, &Implementation::spell})
      if (Error Refusal = (this->*Step)(Run))
        return Refusal;
    for (const PackPlan::Use &Use : Plan.Uses)
      forEachNode(Use.Node, [&](const Stmt *Node) { Claimed.insert(Node); });
    Claimed.insert_range(AddressNodes);
    return std::move(Plan);
  }

private:
  Error findMembers(const AdjacentRun &Run);
  Error findExtent(const AdjacentRun &Run);
  Error findCountedLoop(const AdjacentRun &Run);
  Error findStatements(const AdjacentRun &Run);
  Error checkNeighbours(const AdjacentRun &Run);
  Error spell(const AdjacentRun &Run);
  Error spellPointer();
  llvm::ArrayRef<Access> window() const;

  const ASTContext &AST;
  const DeviceFunction &Function;
  std::unique_ptr<AccessTrace> Trace;
  VariableUses Uses;
  ParentMap Parents;
  llvm::DenseMap<const Stmt *, const Stmt *> Following;
  const bool HasInactiveCode = mayHaveInactiveCode(*Function.Decl);
  llvm::DenseMap<const Expr *, llvm::SmallVector<const Access *, 2>> AccessesOf;
  /// What earlier plans replace or copy.
  llvm::DenseSet<const Stmt *> Claimed;
  llvm::StringSet<> Words;
  llvm::StringMap<unsigned> PacksNamed;

  // The plan in progress.
  PackPlan Plan;
  /// In `Trace`, in order.
  std::vector<const Access *> Members;
  /// The first member at the lowest address.
  const Access *Anchor = nullptr;
  const VarDecl *Counter = nullptr;
  llvm::DenseSet<const Stmt *> AddressNodes;
};

Error PackPlanner::Implementation::findMembers(const AdjacentRun &Run) {
  llvm::SetVector<const Expr *> Nodes;
  for (const Access *Member : Run.Members) {
    if (Member->At.Frame != Run.Members.front()->At.Frame ||
        Member->At.Frame->Function != &Function)
      return refuse("the accesses are made by other functions");
    Nodes.insert(Member->At.Expr);
  }
  for (const Expr *Node : Nodes) {
    if (isa<MemberExpr>(Node))
      return refuse("these are fields; copy the whole struct to a local first");
    if (!isElementExpression(Node))
      return refuse("the accesses go through a reference or an intrinsic");
    if (Node->getBeginLoc().isMacroID() || Node->getEndLoc().isMacroID() ||
        !spanOf(Node->getSourceRange(), AST))
      return refuse("the accesses are written in a macro");
    bool Steps = false, IsClaimed = false;
    forEachNode(Node, [&](const Stmt *Part) {
      Steps |= targetOf(Part) != nullptr;
      IsClaimed |= Claimed.contains(Part);
    });
    if (Steps)
      return refuse("the accesses step their own pointer or index");
    if (IsClaimed)
      return refuse(
          "the accesses are entangled with others that are rewritten");
    if (HasInactiveCode && variablesIn(Node) != variablesIn(Nodes.front()))
      return refuse("code that this build leaves out may change their indices");
    // `const float &m = std::max(p[0], p[1])` would outlive the element's copy.
    if (const auto *Call = dyn_cast_or_null<CallExpr>(
            Parents.getParentIgnoreParenImpCasts(const_cast<Expr *>(Node)));
        Call && Call->isGLValue() && !isa<CXXOperatorCallExpr>(Call) &&
        !isa_and_nonnull<ImplicitCastExpr>(Parents.getParent(Call)))
      return refuse("a reference to an element is kept");
    if (!AccessesOf.contains(Node))
      return refuse("the accesses depend on the caller's arguments");
    llvm::append_range(Members, AccessesOf[Node]);
  }
  llvm::sort(Members);
  Anchor = *llvm::min_element(Members, [](const Access *A, const Access *B) {
    return A->start() < B->start();
  });
  for (const Access *Member : Members)
    if (Member->Target.Object != Anchor->Target.Object ||
        Member->Target.Offset.Symbol != Anchor->Target.Offset.Symbol ||
        !AST.hasSameUnqualifiedType(Member->Type, Anchor->Type))
      return refuse("the elements are adjacent only for some callers, or for "
                    "some values of a macro or a constant");
  return Error::success();
}

Error PackPlanner::Implementation::findExtent(const AdjacentRun &Run) {
  std::set<int64_t> Touched, Written;
  for (const Access *Member : Members)
    Touched.insert(Member->start());
  if (Touched.size() == 1) {
    if (Error Refusal = findCountedLoop(Run))
      return Refusal;
  } else {
    int64_t Bytes = 0;
    while (Touched.contains(Anchor->start() + Bytes))
      Bytes += Anchor->Size;
    Plan.Width = std::min<int64_t>(Run.Width, llvm::bit_floor(uint64_t(Bytes)));
    if (Plan.Width <= Anchor->Size || Plan.Width < WidestAccess / 2)
      return refuse("one iteration of the loop does not fill a wide access");
    Plan.Bytes = Bytes - Bytes % Plan.Width;
    Plan.Count = std::to_string(Plan.Bytes / Anchor->Size);
    std::erase_if(Members, [&](const Access *Member) {
      return Member->start() >= Anchor->start() + Plan.Bytes;
    });
  }
  if (Plan.Bytes > LargestPack)
    return refuse("more than " + llvm::Twine(LargestPack) +
                  " bytes would have to be held in registers");

  for (const Access *Member : Members)
    if (Member->isStore())
      Written.insert(Member->start());
    else
      Plan.Loads |= !Written.contains(Member->start());
  Plan.Stores = !Written.empty();
  if (Plan.Stores && !Plan.Loop &&
      int64_t(Written.size()) * Anchor->Size != Plan.Bytes)
    return refuse("only some of the elements are written");
  return Error::success();
}

Error PackPlanner::Implementation::findCountedLoop(const AdjacentRun &Run) {
  const auto *Loop = dyn_cast_or_null<ForStmt>(Anchor->Target.Offset.Loop);
  Counter = Loop ? counterFromZero(*Loop, Uses) : nullptr;
  if (!Counter || Anchor->Target.Offset.Step != Anchor->Size)
    return refuse("the loop does not count the elements from 0 upwards by one");

  const auto *Test = cast<BinaryOperator>(Loop->getCond());
  std::optional<llvm::APSInt> Bound =
      Test->getRHS()->getIntegerConstantExpr(AST);
  std::optional<TextSpan> Text = spanOf(Test->getRHS()->getSourceRange(), AST);
  if (!Bound || !Text)
    return refuse("the length of the loop is not a constant expression");
  if (*Bound != Run.elements())
    return refuse("the loop does not start on an aligned element");
  if (const auto *Marked =
          dyn_cast_or_null<AttributedStmt>(Parents.getParent(Loop)))
    for (const Attr *Attribute : Marked->getAttrs())
      if (const auto *Hint = dyn_cast<LoopHintAttr>(Attribute);
          Hint && Hint->getValue() &&
          Hint->getValue()->EvaluateKnownConstInt(AST) < Run.elements())
        return refuse("the loop is unrolled only in part");
  Plan.Loop = Loop;
  Plan.Bytes = Run.End - Run.Start;
  Plan.Count = Text->Text.contains('>') ? ("(" + Text->Text + ")").str()
                                        : Text->Text.str();
  return Error::success();
}

Error PackPlanner::Implementation::findStatements(const AdjacentRun &) {
  std::vector<const Stmt *> First = statementsAround(Members.front()->At.Expr,
                                                     Parents),
                            Last;
  size_t Shared = First.size();
  for (const Access *Member : Members) {
    Last = statementsAround(Member->At.Expr, Parents);
    Shared = std::min<size_t>(Shared, std::ranges::mismatch(First, Last).in1 -
                                          First.begin());
  }
  if (Plan.Loop) {
    bool InBody = Shared && First.front() == Plan.Loop->getBody();
    First = Last = statementsAround(Plan.Loop, Parents);
    Shared = InBody ? First.size() : 0;
  }
  if (!Shared)
    return refuse(
        "the accesses stand in a condition, a 'case' or the head of a loop");
  bool IsOneStatement = Shared == First.size() || Shared == Last.size();
  Plan.First = First[Shared - IsOneStatement];
  Plan.Last = Last[Shared - IsOneStatement];
  Plan.Parent = Parents.getParent(Plan.First);

  std::optional<TextSpan> Begin = statementSpan(*Plan.First, AST);
  std::optional<TextSpan> End = statementSpan(*Plan.Last, AST);
  if (!Begin || !End || Begin->File != End->File ||
      Plan.Parent->getBeginLoc().isMacroID() ||
      Begin->FileText.data() != fileTextOf(*Function.Decl).data())
    return refuse("the statements come from a macro or an included file");
  StringRef Text = Begin->FileText.slice(Begin->Offset, End->end());
  if (Text.size() > MostCharactersSpanned ||
      window().size() > MostAccessesSpanned)
    return refuse("the accesses are too far apart");
  if (hasConditionalDirective(Text))
    return refuse("a preprocessor directive stands between the accesses");
  return Error::success();
}

/// What runs while the pack stands in for the memory.
llvm::ArrayRef<Access> PackPlanner::Implementation::window() const {
  const Access *All = Trace->Accesses.data();
  return {Plan.Loads || Plan.Loop
              ? All + Trace->Statements.lookup(Plan.First).first
              : Members.front(),
          Plan.Stores || Plan.Loop
              ? All + Trace->Statements.lookup(Plan.Last).second
              : Members.back() + 1};
}

Error PackPlanner::Implementation::checkNeighbours(const AdjacentRun &) {
  // In a loop, another offset from the counter meets the pack sooner or later.
  int64_t Start = Plan.Loop ? INT64_MIN : Anchor->start();
  int64_t End = Plan.Loop ? INT64_MAX : Start + Plan.Bytes;
  for (const Access &Other : window()) {
    if (Other.What == Access::Kind::Fence)
      return refuse("a barrier, a jump, an 'if constexpr' or a call with "
                    "unknown effects stands between the accesses");
    if ((!Other.isStore() && !Plan.Stores) ||
        std::ranges::binary_search(Members, &Other) ||
        isBookkeeping(Other, *Anchor) ||
        !mayOverlap(Anchor->Target, Start, End, Other))
      continue;
    bool RestrictWouldHelp =
        Other.Target.Object != Anchor->Target.Object &&
        Other.Target.Object->Origin != MemoryObject::Kind::Opaque &&
        Anchor->Target.Object->Origin != MemoryObject::Kind::Opaque;
    return refuse(llvm::formatv(
        "the {0} {1} may overlap them{2}",
        Other.isStore() ? "store to" : "load from",
        quote(outermostExpression(Other)->getSourceRange(), AST),
        RestrictWouldHelp
            ? "; if it never does, declare the pointers __restrict__"
            : ""));
  }
  return Error::success();
}

Error PackPlanner::Implementation::spellPointer() {
  llvm::StringSet<> Changing;
  llvm::DenseSet<const VarDecl *> Inlined;
  auto Note = [&](const Stmt *Node) {
    if (const Expr *Target = targetOf(Node))
      if (const VarDecl *Variable = namedVariable(Target))
        Changing.insert(Variable->getNameAsString());
    if (const auto *Declarations = dyn_cast<DeclStmt>(Node))
      for (const Decl *Declared : Declarations->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(Declared)) {
          Changing.insert(Variable->getNameAsString());
          if (Plan.Loop && Variable->hasInit() &&
              Variable->getType()->isScalarType() &&
              !Uses.isReassigned(Variable) && !Uses.escapes(Variable))
            Inlined.insert(Variable);
        }
  };
  // A load needs its address only at the start.
  const Stmt *Final = Plan.Last;
  if (!Plan.Stores && Anchor == Members.front())
    Final = Plan.First;
  for (const Stmt *Next = Plan.First; Next;
       Next = Next == Final ? nullptr : Following.lookup(Next))
    forEachNode(Next, Note);

  PointerSpeller Speller(AST, Counter, std::move(Inlined), std::move(Changing));
  if (Error Refusal = Speller.spell(*Anchor->At.Expr).moveInto(Plan.Pointer))
    return Refusal;
  AddressNodes = std::move(Speller.Evaluated);
  return Error::success();
}

Error PackPlanner::Implementation::spell(const AdjacentRun &) {
  if (Error Refusal = spellPointer())
    return Refusal;
  llvm::DenseSet<const Stmt *> Replaced = AddressNodes;
  for (const Access *Member : Members) {
    const Expr *Node = Member->At.Expr;
    if (llvm::is_contained(
            llvm::map_range(Plan.Uses, std::mem_fn(&PackPlan::Use::Node)),
            Node))
      continue;
    forEachNode(Node, [&](const Stmt *Part) { Replaced.insert(Part); });
    Plan.Uses.push_back(
        {Node, *spanOf(Node->getSourceRange(), AST),
         Counter ? Counter->getNameAsString()
                 : std::to_string((Member->start() - Anchor->start()) /
                                  Anchor->Size)});
  }

  const Access *All = Trace->Accesses.data();
  llvm::ArrayRef<Access> Statements(
      All + Trace->Statements.lookup(Plan.First).first,
      All + Trace->Statements.lookup(Plan.Last).second);
  for (const Access &Part : Statements) {
    if (Part.What == Access::Kind::Fence ||
        std::ranges::binary_search(Members, &Part) ||
        !Replaced.contains(outermostExpression(Part)))
      continue;
    if (Claimed.contains(Part.At.Expr) ||
        llvm::any_of(Statements, [&](const Access &Other) {
          return Other.isStore() &&
                 !(std::ranges::binary_search(Members, &Other) &&
                   isBookkeeping(Part, Other)) &&
                 (&Other == &Part ||
                  mayOverlap(Part.Target, Part.start(),
                             Part.start() + Part.Size, Other));
        }))
      return refuse("the address is read from memory that may change");
  }

  ElementTypeText Type = spellElementType(*Anchor->At.Expr, AST);
  Plan.ElementType = Type.Text;
  std::string Stem = StringRef(Anchor->baseName()).rtrim('_').str() + "_pack";
  do {
    unsigned Number = ++PacksNamed[Stem];
    Plan.Name = Number == 1 ? Stem : Stem + std::to_string(Number);
  } while (Words.contains(Plan.Name));
  const SymbolicValue &Offset = Anchor->Target.Offset;
  Multiple Divisors =
      commonMultiple(Plan.Loop ? Offset.Rest : Offset.symbolMultiple(),
                     Multiple::of(Offset.Constant));
  Plan.IsProved = Divisors.proves(Plan.Width) &&
                  Anchor->Target.Object->Alignment >= Plan.Width &&
                  Plan.Bytes % Plan.Width == 0 && Type.IsFixed &&
                  !Function.Pattern && llvm::all_of(Plan.Count, llvm::isDigit);
  return Error::success();
}

PackPlanner::PackPlanner(const DeviceCode &Code, const DeviceFunction &Function)
    : Self(std::make_unique<Implementation>(Code, Function)) {}

PackPlanner::~PackPlanner() = default;

llvm::Expected<PackPlan> PackPlanner::plan(const AdjacentRun &Run) {
  return Self->plan(Run);
}

} // namespace floatclean
