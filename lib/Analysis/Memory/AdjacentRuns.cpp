#include "floatclean/Analysis/Memory/AdjacentRuns.h"
#include "VariableUses.h"
#include "floatclean/Syntax/SourceText.h"
#include "clang/AST/Attr.h"
#include <map>
#include <set>

using namespace clang;

namespace floatclean {
namespace {

/// How far an obstacle is looked for. It keeps the search linear.
constexpr ptrdiff_t LongestWindow = 128;
constexpr size_t MostRelatedPlaces = 16;

/// Whether it is one load or store instruction that a wider one could replace.
bool isNarrowElement(const Access &Element) {
  if (Element.Size >= WidestAccess || Element.FollowsAlignmentTest ||
      !llvm::isPowerOf2_64(Element.Size))
    return false;
  const ASTContext &AST = Element.At.Frame->Function->Decl->getASTContext();
  if (AST.getTypeAlignInChars(Element.Type).getQuantity() < Element.Size)
    return false;
  // The cure for the fields of a struct is its alignment.
  std::optional<StructView> Whole = structOf(Element);
  return !Whole || Whole->Alignment > Element.Size ||
         Whole->Size == Element.Size ||
         (Element.Target.InMemberArray && !Whole->wantedAlignment());
}

/// nvcc knows that two objects of one struct type overlap field for field.
bool areOtherFields(const Access &A, const Access &B) {
  const Address &X = A.Target, &Y = B.Target;
  return X.Record && X.Record == Y.Record && !X.InMemberArray &&
         !Y.InMemberArray &&
         A.start() - X.RecordStart != B.start() - Y.RecordStart;
}

/// Loads would be joined at the first of them, and stores at the last.
const Access *findObstacle(const AdjacentRun &Run) {
  const Access *First = Run.Members.front(), *Last = Run.Members.back();
  std::set<int64_t> Read;
  for (const Access *Member : Run.Members) {
    if (!Member->isStore() && !Read.insert(Member->start()).second)
      continue;
    const Access *Begin = Member->isStore() ? Member + 1 : First;
    const Access *End = Member->isStore() ? Last : Member;
    for (const Access *Other = Begin;
         Other < End && Other - Begin < LongestWindow; ++Other)
      if ((Member->isStore() || Other->isStore()) &&
          !std::ranges::binary_search(Run.Members, Other) &&
          !areOtherFields(*Member, *Other) &&
          mayOverlap(Member->Target, Member->start(),
                     Member->start() + Member->Size, *Other))
        return Other;
  }
  return nullptr;
}

using ByOffset = std::map<int64_t, std::vector<const Access *>>;

/// Narrows `[Run.Start, Run.End)` to begin where the widest access can.
bool chooseWidth(AdjacentRun &Run, const Access &Sample) {
  Multiple Divisors = Sample.Target.Offset.symbolMultiple();
  for (int64_t Width : {WidestAccess, WidestAccess / 2}) {
    int64_t Start = (Run.Start + Width - 1) & -Width;
    if (Width <= Sample.Size || !Divisors.allows(Width) ||
        Run.Start % Sample.Size || Start + Width > Run.End)
      continue;
    Run.Start = Start;
    Run.Width = Width;
    Run.Aligned = !Divisors.proves(Width)
                      ? AdjacentRun::Alignment::NeedsArguments
                  : Sample.Target.Object->Alignment >= Width
                      ? AdjacentRun::Alignment::Proved
                      : AdjacentRun::Alignment::NeedsBase;
    return true;
  }
  return false;
}

void moveMembers(ByOffset &From, AdjacentRun &Run) {
  auto Begin = From.lower_bound(Run.Start), End = From.lower_bound(Run.End);
  for (const auto &Entry : llvm::make_range(Begin, End))
    llvm::append_range(Run.Members, Entry.second);
  From.erase(Begin, End);
}

/// Takes the runs out of `Elements`, and with them the same elements of
/// `Loads`.
void takeRuns(ByOffset &Elements, ByOffset &Loads,
              std::vector<AdjacentRun> &Runs) {
  for (auto Next = Elements.begin(); Next != Elements.end();) {
    const Access &Sample = *Next->second.front();
    AdjacentRun Run{
        .Start = Next->first, .End = Next->first, .Writes = Sample.isStore()};
    for (; Next != Elements.end() && Next->first == Run.End; ++Next)
      Run.End += Sample.Size;
    if (!chooseWidth(Run, Sample))
      continue;
    moveMembers(Elements, Run);
    moveMembers(Loads, Run);
    llvm::sort(Run.Members);
    Run.Obstacle = findObstacle(Run);
    bool NvccSeesAlignment =
        llvm::all_of(Run.Members, [&](const Access *Member) {
          return Member->Target.VisibleAlignment > Member->Size &&
                 Member->Target.VisibleAlignment >= WidestAccess / 2;
        });
    if (Run.Obstacle || !NvccSeesAlignment)
      Runs.push_back(std::move(Run));
  }
}

Site formedSite(const Access &Made) {
  return Made.Target.Formed.Expr ? Made.Target.Formed : Made.At;
}

/// `Inner` as `Frame` sees it: itself, or the call that leads to it.
std::optional<Site> seenFrom(const CallFrame *Frame, Site Inner) {
  while (Inner.Frame && Inner.Frame != Frame)
    Inner = {Inner.Frame->Call, Inner.Frame->Caller};
  return Inner.Frame ? std::optional(Inner) : std::nullopt;
}

std::vector<AdjacentRun> findAdjacentRuns(const AccessTrace &Trace) {
  std::vector<AdjacentRun> Runs;
  for (const Neighbourhood &Near : Trace.Neighbourhoods) {
    if (Near.size() < 2 || !Near.front()->isGlobalPerThread())
      continue;
    std::map<int64_t, std::pair<ByOffset, ByOffset>> BySize;
    for (const Access *Element : Near)
      if (isNarrowElement(*Element)) {
        auto &[Loads, Stores] = BySize[Element->Size];
        (Element->isStore() ? Stores : Loads)[Element->start()].push_back(
            Element);
      }
    for (auto &[Loads, Stores] : llvm::make_second_range(BySize)) {
      takeRuns(Stores, Loads, Runs);
      takeRuns(Loads, Loads, Runs);
    }
  }
  return Runs;
}

} // namespace

llvm::MapVector<const DeviceFunction *, std::vector<AdjacentRun>>
findRunsByFunction(const MemoryTraces &Memory) {
  llvm::MapVector<const DeviceFunction *, std::vector<AdjacentRun>> ByFunction;
  llvm::DenseMap<const Expr *, size_t> Positions;
  auto Weight = [](const AdjacentRun &Run) {
    return std::pair(Run.Writes, Run.Obstacle != nullptr);
  };
  for (const AccessTrace &Trace : Memory.Traces)
    for (AdjacentRun &Run : findAdjacentRuns(Trace)) {
      Site First = siteOf(Run.Members);
      std::vector<AdjacentRun> &Runs = ByFunction[First.Frame->Function];
      auto [Position, IsNew] = Positions.try_emplace(First.Expr, Runs.size());
      if (IsNew)
        Runs.push_back(std::move(Run));
      else if (Weight(Run) > Weight(Runs[Position->second]))
        Runs[Position->second] = std::move(Run);
    }
  return ByFunction;
}

int64_t StructView::wantedAlignment() const {
  int64_t Wanted = Size % WidestAccess == 0 ? WidestAccess : Size == 8 ? 8 : 0;
  return Alignment < Wanted ? Wanted : 0;
}

std::optional<StructView> structOf(const Access &Part) {
  const Address &Target = Part.Target;
  const RecordDecl *Record =
      Target.Record ? Target.Record : Part.Type->getAsRecordDecl();
  if (!Record)
    return std::nullopt;
  const ASTContext &AST = Record->getASTContext();
  TypeInfoChars Layout =
      AST.getTypeInfoInChars(AST.getCanonicalTagType(Record));
  return StructView{
      Record, Target.Record ? Target.RecordStart : Part.start(),
      Layout.Width.getQuantity(),
      std::max(Layout.Align.getQuantity(),
               Target.Record
                   ? 1
                   : AST.getTypeAlignInChars(Part.Type).getQuantity())};
}

Site siteOf(llvm::ArrayRef<const Access *> Accesses) {
  Site First = formedSite(*Accesses.front());
  for (const Access *Other : Accesses)
    while (!seenFrom(First.Frame, formedSite(*Other)))
      First = {First.Frame->Call, First.Frame->Caller};
  // A helper that only dereferences its argument says nothing of the address.
  const auto *Unary = dyn_cast<UnaryOperator>(First.Expr);
  const VarDecl *Pointer =
      Unary ? namedVariable(Unary->getSubExpr()->IgnoreParenCasts()) : nullptr;
  if (isa_and_nonnull<ParmVarDecl>(Pointer) && First.Frame->Caller &&
      llvm::all_of(Accesses, [&](const Access *Other) {
        return Other->start() == Accesses.front()->start();
      }))
    return {First.Frame->Call, First.Frame->Caller};
  return First;
}

Finding placeFinding(llvm::ArrayRef<const Access *> Accesses,
                     const ASTContext &AST) {
  Site First = siteOf(Accesses);
  Finding Found;
  Found.Where = placeOf(First.Expr->getSourceRange(), AST);
  llvm::DenseSet<const Expr *> Seen = {First.Expr};
  std::set<std::pair<std::string, unsigned>> Lines = {
      {Found.Where.File, Found.Where.Line}};
  for (const Access *Other : Accesses)
    for (const Expr *Node :
         {seenFrom(First.Frame, formedSite(*Other))->Expr,
          seenFrom(First.Frame, Other->At).value_or(Other->At).Expr}) {
      if (Found.Related.size() == MostRelatedPlaces ||
          !Seen.insert(Node).second)
        continue;
      Place Where = placeOf(Node->getSourceRange(), AST);
      if (!Where.File.empty() && Lines.emplace(Where.File, Where.Line).second)
        Found.Related.push_back(
            {Where, Other->isStore() ? "written here" : "read here"});
    }
  return Found;
}

void AccessGroups::add(const void *Subject,
                       llvm::ArrayRef<const Access *> Accesses) {
  const CallFrame *Frame = siteOf(Accesses).Frame;
  Group &Found = Groups.try_emplace({Frame->Function, Subject}, Group{Frame})
                     .first->second;
  if (Found.Frame == Frame)
    llvm::append_range(Found.Accesses, Accesses);
}

} // namespace floatclean
