#include "Rewriter.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace floatclean::typeflow {
namespace {

/// How to spell the type of the slot `Id`, if it `Changes` or not.
std::string spellType(Rewriter &Out, SlotId Id, bool Changes) {
  const Slot &Own = Out.Whole.Slots[Id];
  std::string Written = Out.Whole.text(Own.Where).str();
  bool Follows =
      Out.Decided.isSettled(Id) ||
      (Own.What == Slot::Kind::AliasUse && Out.Decided.changes(Own.Related));
  if (Changes == Follows)
    return Written;
  if (Changes)
    return Own.What == Slot::Kind::Type
               ? Out.Header.use(*findFamily(Written, Out.Source))
               : Out.Header.Name;
  if (auto Family = Out.Header.Families.find(Written);
      Family != Out.Header.Families.end())
    return Family->second.nameFor(Out.Source);
  return Own.What == Slot::Kind::Name ? Written : keywordOf(Out.Source).str();
}

/// `double t0, x;` becomes `double t0; FLOAT x;`.
void splitDeclarations(Rewriter &Out) {
  const Program &Whole = Out.Whole;
  std::map<Span, SlotId> Commas;
  for (auto [Id, Each] : enumerate(Whole.Slots))
    if (Each.What == Slot::Kind::Declarator)
      Commas[Each.Where] = Id;
  DenseMap<SlotId, SlotId> Last;
  for (auto [Comma, Id] : Commas) {
    const Slot &Own = Whole.Slots[Id];
    SlotId Previous = std::exchange(Last[Own.Related], Id);
    bool Changes = Out.Decided.changes(Id);
    if (Changes == Out.Decided.changes(Previous ? Previous : Own.Related))
      continue;
    StringRef Specifiers =
        Whole.text(Own.Specifiers)
            .drop_back(Whole.Slots[Own.Related].Where.Length);
    bool Spaced = Whole.text({Comma.File, Comma.end(), 1}).trim().empty();
    Out.replace(Comma, "; " + Specifiers.str() +
                           spellType(Out, Own.Related, Changes) +
                           (Spaced ? "" : " "));
  }
}

void rewriteScan(Rewriter &Out, const Access &Use) {
  const Program &Whole = Out.Whole;
  if (Span Where = Use.Where) {
    bool EndsString = Whole.text({Where.File, Where.end(), 1}) == "\"";
    Where.Length += EndsString;
    Out.replace(Where,
                Out.Header.expand(EndsString ? "\" @_SCN" : "\" @_SCN \""));
  }
  std::string Wrapper = Out.Header.expand("@_SCAN(");
  if (Out.Header.DoubleSingle &&
      !Whole.text({Use.Callee.File, 0, Use.Callee.Offset}).ends_with(Wrapper))
    Out.wrap(Use.Callee, Wrapper, ")");
}

void rewriteAccess(Rewriter &Out, const Access &Use) {
  if (Use.isSized() || !Out.Decided.changes(Use.Data))
    return;
  if (Use.What == Access::Kind::Scan)
    return rewriteScan(Out, Use);
  Out.Header.ConvertsFiles = true;
  Out.replace(Use.Where,
              Out.Header.expand(Use.What == Access::Kind::Read ? "@_fread"
                                                               : "@_fwrite"));
  Out.review(Use.Where, "binary I/O: the file still holds " +
                            keywordOf(Out.Source) +
                            ", and each number is converted");
}

} // namespace

void rewriteSlots(Rewriter &Out, ArrayRef<AdoptedAlias> Adopted) {
  std::set<Span> Done;
  for (const AdoptedAlias &Alias : Adopted) {
    Done.insert(Alias.Keyword);
    if (Alias.Definition)
      Out.replace(Alias.Definition, "");
    else
      Out.replace(Alias.Keyword, "::" + Out.Header.Name);
  }
  for (auto [Id, Each] : enumerate(Out.Whole.Slots)) {
    if (!Each.Where || Each.What == Slot::Kind::Declarator ||
        Done.contains(Each.Where))
      continue;
    bool Changes = Out.Decided.changes(Id);
    if (Each.What != Slot::Kind::Name || Out.Decided.isSettled(Id))
      Out.replace(Each.Where, spellType(Out, Id, Changes));
    else if (Changes)
      Out.rename(Each.Where);
  }
  splitDeclarations(Out);
  for (const Access &Use : Out.Whole.Accesses)
    rewriteAccess(Out, Use);
  for (const Remark &Each : Out.Whole.Remarks)
    if (Out.Decided.changes(Each.Subject))
      Out.review(Each.Where, Each.Text);
}

void listKept(Rewriter &Out) {
  const Program &Whole = Out.Whole;
  DenseMap<SlotId, const Declaration *> Declared;
  for (const Declaration &Each : Whole.Declarations)
    Declared.try_emplace(Each.Type, &Each);

  // For each line and reason, the names that stay.
  std::map<ReviewItem, std::set<std::string>> Items;
  DenseSet<unsigned> Visible;
  for (auto [Id, Each] : enumerate(Whole.Slots)) {
    const Group &Own = Out.Decided.of(Id);
    if (!Whole.Contents[Each.Where.File].IsSelected || Own.Changes ||
        !Own.Wanted)
      continue;
    Visible.insert(Out.Decided.groupOf(Id));
    const Declaration *Named = Declared.lookup(Id);
    if (!Named && Each.What == Slot::Kind::Name)
      continue;
    std::set<std::string> &Names =
        Items[Whole.reviewItem(Named ? Named->Where : Each.Where,
                               Own.whyKept().Reason, Own.whyKept().Where)];
    if (Named && !Named->Name.empty())
      Names.insert("'" + Named->Name + "'");
  }
  for (const Pin &Each : Whole.Pins)
    if (Whole.Contents[Each.Where.File].IsSelected && !Each.IsTime &&
        Visible.contains(Out.Decided.groupOf(Each.Kept)) &&
        Whole.Slots[Each.Kept].Where != Each.Where)
      Items[Whole.reviewItem(Each.Where, Each.Reason)];

  for (const auto &[Key, Names] : Items) {
    ReviewItem Item = Key;
    Item.Reason = (Names.empty() ? "" : join(Names, ", ") + " ") +
                  (Names.size() > 1 ? "stay " : "stays ") +
                  keywordOf(Out.Source).str() + ": " + Item.Reason;
    if (!Item.File.empty())
      Out.Review.insert(std::move(Item));
  }
}

} // namespace floatclean::typeflow
