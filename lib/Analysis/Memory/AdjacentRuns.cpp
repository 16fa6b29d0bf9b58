#include "floatclean/Analysis/Memory/AdjacentRuns.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>
#include <set>

using namespace clang;

namespace floatclean {
namespace {

/// How many accesses are searched for an obstacle. It keeps the search linear.
constexpr ptrdiff_t LongestWindow = 128;

/// The loads or the stores of one neighbourhood and size, by their start.
using ByOffset = std::map<int64_t, std::vector<const MemoryAccess *>>;

/// Whether it is one load or store instruction that a wider one could replace.
bool isNarrowElement(const MemoryAccess &Element, const Target &TheTarget) {
  if (Element.Size >= WidestAccess || Element.FollowsAlignmentTest ||
      !llvm::isPowerOf2_64(Element.Size))
    return false;
  const ASTContext &AST = Element.At.Frame->Function->Decl->getASTContext();
  if (AST.getTypeAlignInChars(Element.Type).getQuantity() < Element.Size)
    return false;
  // The fields of a struct that lacks alignment are left to the check that
  // proposes `alignas`.
  std::optional<StructView> Struct = structOf(Element);
  return !Struct || TheTarget.joinsUnaligned() ||
         Struct->Alignment > Element.Size || Struct->Size == Element.Size ||
         (Element.Addr.InMemberArray && !Struct->wantedAlignment());
}

/// nvcc knows that `a->x` is never `b->y` if `a` and `b` have one type.
bool areDifferentFields(const MemoryAccess &A, const MemoryAccess &B) {
  const Address &X = A.Addr, &Y = B.Addr;
  return X.Record && X.Record == Y.Record && !X.InMemberArray &&
         !Y.InMemberArray &&
         A.start() - X.RecordStart != B.start() - Y.RecordStart;
}

/// Clang knows that a `float` is never an `int`. Only a `char` may be anything.
bool haveDifferentTypes(const MemoryAccess &A, const MemoryAccess &B) {
  auto KindOf = [](const MemoryAccess &Each) {
    return std::pair(Each.Type->isRealFloatingType(), Each.Size);
  };
  return A.Type->isArithmeticType() && B.Type->isArithmeticType() &&
         A.Size > 1 && B.Size > 1 && KindOf(A) != KindOf(B);
}

/// Joining moves each load up to the first member, and each store down to the
/// last. Returns an access that one of them must not pass, or null.
const MemoryAccess *findObstacle(const AdjacentRun &Run,
                                 const Target &TheTarget) {
  const MemoryAccess *First = Run.Members.front(), *Last = Run.Members.back();
  std::set<int64_t> AlreadyRead;
  for (const MemoryAccess *Member : Run.Members) {
    if (!Member->isStore() && !AlreadyRead.insert(Member->start()).second)
      continue;
    const MemoryAccess *Begin = Member->isStore() ? Member + 1 : First;
    const MemoryAccess *End = Member->isStore() ? Last : Member;
    for (const MemoryAccess *Other = Begin;
         Other < End && Other - Begin < LongestWindow; ++Other)
      if ((Member->isStore() || Other->isStore()) &&
          !std::ranges::binary_search(Run.Members, Other) &&
          !(TheTarget.optimizer() == Optimizer::Clang &&
            haveDifferentTypes(*Member, *Other)) &&
          !areDifferentFields(*Member, *Other) && mayOverlap(*Member, *Other))
        return Other;
  }
  return nullptr;
}

AdjacentRun::Alignment alignmentOf(const Address &Addr, int64_t Width) {
  if (!Addr.Offset.symbolMultiple().proves(Width))
    return AdjacentRun::Alignment::NeedsArguments;
  return Addr.Object->Alignment >= Width ? AdjacentRun::Alignment::Proved
                                         : AdjacentRun::Alignment::NeedsBase;
}

/// Also the field through which `__half` and `__nv_bfloat16` are read.
bool isHalf(const MemoryAccess &Element) {
  std::optional<StructView> Struct = structOf(Element);
  return Element.Size == 2 &&
         (Element.Type->isRealFloatingType() || (Struct && Struct->Size == 2));
}

/// Finds the widest access that fits into `[Run.Start, Run.End)` at an aligned
/// address, and moves `Run.Start` up to it. `Sample` is any of the elements.
bool chooseWidth(AdjacentRun &Run, const MemoryAccess &Sample) {
  for (int64_t Width : {WidestAccess, NarrowestWideAccess, PairOfHalves}) {
    if (Width == PairOfHalves && !isHalf(Sample))
      break;
    // Rounds up, for negative offsets too.
    int64_t Start = (Run.Start + Width - 1) & -Width;
    if (Width <= Sample.Size ||
        !Sample.Addr.Offset.symbolMultiple().allows(Width) ||
        Run.Start % Sample.Size || Start + Width > Run.End)
      continue;
    Run.Start = Start;
    Run.Width = Width;
    Run.Aligned = alignmentOf(Sample.Addr, Width);
    return true;
  }
  return false;
}

/// Moves the accesses of `From` that start inside `Run` into it.
void moveMembers(ByOffset &From, AdjacentRun &Run) {
  auto Begin = From.lower_bound(Run.Start), End = From.lower_bound(Run.End);
  for (const auto &Entry : llvm::make_range(Begin, End))
    llvm::append_range(Run.Members, Entry.second);
  From.erase(Begin, End);
}

/// Takes the runs out of `Elements`, and with them the same elements of
/// `Loads`, which may be the same map.
void takeRuns(ByOffset &Elements, ByOffset &Loads, const Target &TheTarget,
              std::vector<AdjacentRun> &Runs) {
  for (auto Next = Elements.begin(); Next != Elements.end();) {
    const MemoryAccess &Sample = *Next->second.front();
    AdjacentRun Run{
        .Start = Next->first, .End = Next->first, .Writes = Sample.isStore()};
    for (; Next != Elements.end() && Next->first == Run.End; ++Next)
      Run.End += Sample.Size;
    if (!chooseWidth(Run, Sample))
      continue;
    moveMembers(Elements, Run);
    moveMembers(Loads, Run);
    llvm::sort(Run.Members);
    findHindrances(Run, TheTarget);
    if (!isJoined(Run, TheTarget))
      Runs.push_back(std::move(Run));
  }
}

std::vector<AdjacentRun> findAdjacentRuns(const AccessTrace &Trace,
                                          const Target &TheTarget) {
  std::vector<AdjacentRun> Runs;
  for (const Neighbourhood &Near : Trace.Neighbourhoods) {
    if (Near.size() < 2 || !Near.front()->isGlobalPerThread())
      continue;
    std::map<int64_t, std::pair<ByOffset, ByOffset>> BySize;
    for (const MemoryAccess *Element : Near)
      if (isNarrowElement(*Element, TheTarget)) {
        auto &[Loads, Stores] = BySize[Element->Size];
        (Element->isStore() ? Stores : Loads)[Element->start()].push_back(
            Element);
      }
    for (auto &[Loads, Stores] : llvm::make_second_range(BySize)) {
      takeRuns(Stores, Loads, TheTarget, Runs);
      takeRuns(Loads, Loads, TheTarget, Runs);
    }
  }
  return Runs;
}

/// Of two runs at one place, the one to keep: stores matter more than loads,
/// and then an obstacle more than none.
bool mattersMore(const AdjacentRun &A, const AdjacentRun &B) {
  if (A.Writes != B.Writes)
    return A.Writes;
  return A.Obstacle && !B.Obstacle;
}

} // namespace

llvm::MapVector<const DeviceFunction *, std::vector<AdjacentRun>>
findRunsByFunction(const MemoryTraces &Memory) {
  llvm::MapVector<const DeviceFunction *, std::vector<AdjacentRun>> ByFunction;
  // For each leading expression, its run's index among those of its function.
  llvm::DenseMap<std::pair<const DeviceFunction *, const Expr *>, size_t>
      Positions;
  for (const AccessTrace &Trace : Memory.Traces)
    for (AdjacentRun &Run : findAdjacentRuns(Trace, Memory.TheTarget)) {
      ExprInFrame First = leadingExpression(Run.Members);
      const DeviceFunction *Function = First.Frame->Function;
      std::vector<AdjacentRun> &Runs = ByFunction[Function];
      auto [Position, IsNew] =
          Positions.try_emplace({Function, First.Expr}, Runs.size());
      if (IsNew)
        Runs.push_back(std::move(Run));
      else if (mattersMore(Run, Runs[Position->second]))
        Runs[Position->second] = std::move(Run);
    }
  return ByFunction;
}

void findHindrances(AdjacentRun &Run, const Target &TheTarget) {
  Run.Obstacle = findObstacle(Run, TheTarget);
  Run.MayWrap = !llvm::all_equal(
      llvm::map_range(Run.Members, [](const MemoryAccess *Member) {
        return Member->Addr.WrappingPart;
      }));
}

bool isJoined(const AdjacentRun &Run, const Target &TheTarget) {
  if (TheTarget.joinsUnaligned())
    return !Run.Obstacle && !Run.MayWrap;
  return !Run.Obstacle &&
         llvm::all_of(Run.Members, [&](const MemoryAccess *Member) {
           return Member->Addr.VisibleAlignment > Member->Size &&
                  Member->Addr.VisibleAlignment >=
                      std::min(Run.Width, NarrowestWideAccess);
         });
}

std::string describeHindrance(const AdjacentRun &Run) {
  std::string Text =
      Run.MayWrap ? "the unsigned index may wrap, so make it an int or a size_t"
                  : "";
  if (!Run.Obstacle)
    return Text;
  const MemoryAccess &First = *Run.Members.front(), &Other = *Run.Obstacle;
  bool IsOpenCl = First.At.Frame->Function->Decl->getLangOpts().OpenCL;
  // It promises something only about a function's own parameters.
  bool RestrictHelps =
      First.Addr.Object != Other.Addr.Object &&
      First.Addr.Object->Origin == MemoryObject::Kind::Argument &&
      Other.Addr.Object->Origin == MemoryObject::Kind::Argument;
  return llvm::formatv(
      "{0}{1}the {2} '{3}' between them may overlap; if it never does, {4}",
      Text, Text.empty() ? "" : "; also, ",
      Other.isStore() ? "store to" : "load from", Other.baseName(),
      !RestrictHelps ? "read all elements before writing any"
      : IsOpenCl     ? "declare the pointers restrict"
                     : "declare the pointers __restrict__");
}

int64_t StructView::wantedAlignment() const {
  int64_t Wanted = 0;
  if (Size % WidestAccess == 0)
    Wanted = WidestAccess;
  else if (Size == NarrowestWideAccess)
    Wanted = NarrowestWideAccess;
  return Alignment < Wanted ? Wanted : 0;
}

std::optional<StructView> structOf(const MemoryAccess &Part) {
  bool IsField = Part.Addr.Record != nullptr;
  const RecordDecl *Record =
      IsField ? Part.Addr.Record : Part.Type->getAsRecordDecl();
  if (!Record)
    return std::nullopt;
  const ASTContext &AST = Record->getASTContext();
  TypeInfoChars Layout =
      AST.getTypeInfoInChars(AST.getCanonicalTagType(Record));
  StructView Struct{Record, IsField ? Part.Addr.RecordStart : Part.start(),
                    Layout.Width.getQuantity(), Layout.Align.getQuantity()};
  // A typedef can be more aligned than the struct that it names.
  if (!IsField)
    Struct.Alignment = std::max(
        Struct.Alignment, AST.getTypeAlignInChars(Part.Type).getQuantity());
  return Struct;
}

} // namespace floatclean
