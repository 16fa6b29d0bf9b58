#include "Fp64Finding.h"
#include "floatclean/Analysis/Fp64/Fixes.h"
#include "floatclean/Syntax/SourceText.h"
#include "clang/Basic/SourceManager.h"
#include <set>

using namespace clang;

namespace floatclean {
namespace {

using namespace fp64;

/// A longer expression is too much to underline.
constexpr unsigned MostLinesShown = 4;
constexpr unsigned MostCallsShown = 3;

bool isLong(const Place &Where) {
  return Where.EndLine - Where.Line >= MostLinesShown;
}

std::string costOf(const Accident &Found) {
  if (Found.TheRegion->Facts.StopsBuild)
    return ", so this does not compile for a device that has FP64";
  if (!Found.Emitted)
    return "; this build narrows it at no cost, but one more operation or "
           "another flag brings in FP64";
  return Found.TheRegion->Facts.HasFloatInput
             ? ", so this float expression runs in FP64"
             : ", so this expression runs in FP64";
}

/// Adds the notes of a finding, at most one for each place.
class RelatedPlaces {
public:
  RelatedPlaces(Finding &Report, const ASTContext &AST)
      : Report(Report), AST(AST), Listed{Report.Where} {}

  void add(SourceRange Tokens, const Twine &Message, bool IsFp64 = false) {
    const SourceManager &Sources = AST.getSourceManager();
    if (Tokens.isInvalid() ||
        Sources.isInSystemHeader(Sources.getExpansionLoc(Tokens.getBegin())))
      return;
    Place Where = placeOf(Tokens, AST);
    if (!Where.File.empty() && Listed.insert(Where).second)
      Report.Related.push_back({std::move(Where), Message.str(), IsFp64});
  }

  void addDeclaration(const Accident &Found) {
    SourceLocation Token = Found.Culprit->getExprLoc();
    if (Found.Declared)
      add(Found.Declared->getLocation(),
          "'" + Found.Declared->getNameAsString() + "' is declared here");
    else if (Token.isMacroID() && Found.Why == Cause::Constant &&
             !Report.Where.overlaps(
                 placeOf(AST.getSourceManager().getSpellingLoc(Token), AST)))
      add(AST.getSourceManager().getSpellingLoc(Token),
          "the double is written here");
  }

  void addStatements(const Region &TheRegion) {
    if (!Visited.insert(&TheRegion).second)
      return;
    bool HasLongStatement = false;
    for (const Sink &End : TheRegion.Sinks) {
      SourceRange Statement = End.Of->Source->getSourceRange();
      HasLongStatement |= isLong(placeOf(Statement, AST));
      add(Statement, "this is in double too", /*IsFp64=*/true);
    }
    for (const Value *Node : TheRegion.Values)
      if (HasLongStatement && Node->isDoubleConstant())
        add(Node->Source->getSourceRange(), "this constant is a double too",
            /*IsFp64=*/true);
    for (const HelperUse &Use : TheRegion.Helpers)
      addStatements(*Use.Inside);
  }

private:
  Finding &Report;
  const ASTContext &AST;
  std::set<Place> Listed;
  llvm::SmallPtrSet<const Region *, 4> Visited;
};

/// The fix that does both; unset if their edits conflict.
std::optional<Fix> join(Fix Both, const Fix &Other) {
  llvm::append_range(Both.Edits, Other.Edits);
  llvm::append_range(Both.InMacros, Other.InMacros);
  llvm::append_range(Both.CastRemovals, Other.CastRemovals);
  Both.markUnsafe(Other.Unsafe);
  Both.IsMisfit |= Other.IsMisfit;
  Both.NeedsCxx |= Other.NeedsCxx;
  Both.DependsOnTemplate |= Other.DependsOnTemplate;
  return normalizeEdits(Both.Edits) ? std::optional(Both) : std::nullopt;
}

/// Merges two findings at one place. That happens to the regions inside one use
/// of a macro. Each spelling of the one is joined with its like of the other.
void mergeInto(Finding &Into, Finding Other) {
  if (Other.Fp64 > Into.Fp64) {
    Into.Fp64 = Other.Fp64;
    Into.Message = Other.Message;
  }
  for (const RelatedPlace &Related : Other.Related)
    if (!llvm::is_contained(Into.Related, Related))
      Into.Related.push_back(Related);
  llvm::append_range(Into.Sites, Other.Sites);
  std::vector<Fix> Offered = Other.fixes(), Joined;
  for (const Fix &Own : Into.fixes()) {
    auto Like = llvm::min_element(Offered, [&](const Fix &A, const Fix &B) {
      return std::pair(A.TypeName != Own.TypeName, A.Rank != Own.Rank) <
             std::pair(B.TypeName != Own.TypeName, B.Rank != Own.Rank);
    });
    if (Like != Offered.end() && Like->TypeName == Own.TypeName)
      if (std::optional<Fix> Both = join(Own, *Like))
        Joined.push_back(std::move(*Both));
  }
  Into.withdrawFix(Other.SuggestedFix
                       ? "the parts of this macro need edits that conflict"
                       : Other.NoFix);
  Into.offer(std::move(Joined));
}

} // namespace

void reportAccidents(CheckContext &Context, Cause Why, CauseText Describe) {
  const ASTContext &AST = Context.Code.AST;
  std::map<std::pair<const DeviceFunction *, Place>, Finding> Reports;
  for (const Accident &Found : Context.get<Regions>().Accidents) {
    if (Found.Why != Why)
      continue;
    Finding Report;
    Report.Message = Describe(Found, AST) + costOf(Found);
    Report.Fp64 = Found.Emitted ? Fp64Cost::Emitted : Fp64Cost::Folded;
    Report.Where = placeOf(Found.Statement->Source->getSourceRange(), AST);
    if (isLong(Report.Where))
      Report.Where = placeOf(Found.Culprit->getSourceRange(), AST);
    RelatedPlaces Related(Report, AST);
    Related.addDeclaration(Found);
    Related.addStatements(*Found.TheRegion);
    for (const Expr *Call : ArrayRef(Found.Calls).take_front(MostCallsShown))
      Related.add(Call->getSourceRange(), "it is called here");
    const auto &Fixer = Context.get<Fixes>();
    if (Expected<std::vector<Fix>> Offered = Fixer.narrow(*Found.TheRegion))
      Report.offer(std::move(*Offered));
    else
      Report.NoFix = llvm::toString(Offered.takeError());
    // Where a double is declared, other readings take it for deliberate.
    if (Why != Cause::Declaration)
      Report.Sites = Fixer.sitesOf(*Found.TheRegion);
    auto [Entry, IsNew] =
        Reports.try_emplace({Found.TheRegion->Function, Report.Where}, Report);
    if (!IsNew)
      mergeInto(Entry->second, std::move(Report));
  }
  for (auto &[Key, Report] : Reports)
    Context.report(*Key.first, std::move(Report));
}

} // namespace floatclean
