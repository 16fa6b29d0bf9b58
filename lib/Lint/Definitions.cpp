#include "Definitions.h"
#include "floatclean/Support/RawTokens.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringMap.h"
#include <set>

using namespace llvm;

namespace floatclean {
namespace {

/// Finds the tokens with a name in the files that can see a definition.
class NameIndex {
public:
  NameIndex(ArrayRef<JobResult> Jobs, const Project &Input,
            const Workspace &Sources)
      : Input(Input), Sources(Sources) {
    for (const JobResult &Done : Jobs)
      for (const FileStamp &Read : Done.Parse.FilesRead)
        if (!Read.IsSystem || Input.selects(Read.File)) {
          Readers[Read.File].push_back(&Done);
          FilesOfUnit[Done.file()].insert(Read.File);
        }
    // These cover the includes in branches that are not taken.
    for (const auto &[Header, Units] : Input.Includers)
      for (const std::string &Includer : Units)
        if (auto Known = FilesOfUnit.find(Includer); Known != FilesOfUnit.end())
          Known->second.insert(Header);
  }

  /// Whether `Uses`, which have one name, are all that there are beside a
  /// definition in `File`.
  bool areAll(const std::set<NameUse> &Uses, const std::string &File) {
    const NameUse &First = *Uses.begin();
    const std::optional<std::set<StringRef>> &Visible = filesAround(File);
    if (!Visible || mayBePasted(First.Name, *Visible))
      return false;
    unsigned Definitions = 0;
    for (StringRef Other :
         First.Scope ? std::set<StringRef>{First.File} : *Visible)
      for (auto [Offset, Defines] : tokensIn(Other, First.Name)) {
        if (First.Scope &&
            (Offset < First.Scope->first || Offset >= First.Scope->second))
          continue;
        if (Defines ? ++Definitions > 1
                    : !Uses.contains(
                          {First.Name, Other.str(), Offset, First.Scope}))
          return false;
      }
    return true;
  }

private:
  /// Its offset, and whether it follows `#define`.
  using Token = std::pair<unsigned, bool>;

  /// Unset if `File` may not be edited, or if a unit that includes it is
  /// unread.
  const std::optional<std::set<StringRef>> &
  filesAround(const std::string &File) {
    auto [Entry, IsNew] = Around.try_emplace(File);
    if (!IsNew || !Input.selects(File))
      return Entry->second;
    if (auto Known = Input.Includers.find(File); Known != Input.Includers.end())
      for (const std::string &Includer : Known->second)
        if (!FilesOfUnit.contains(Includer))
          return Entry->second;
    std::set<StringRef> Files;
    for (const JobResult *Reader : Readers[File]) {
      if (Reader->Parse.hasFailed())
        return Entry->second;
      const std::set<StringRef> &Read = FilesOfUnit[Reader->file()];
      Files.insert(Read.begin(), Read.end());
    }
    if (auto Known = Input.Includers.find(File); Known != Input.Includers.end())
      for (const std::string &Includer : Known->second)
        Files.insert(FilesOfUnit[Includer].begin(),
                     FilesOfUnit[Includer].end());
    if (auto Known = Input.NamedBy.find(File); Known != Input.NamedBy.end())
      Files.insert(Known->second.begin(), Known->second.end());
    return Entry->second = std::move(Files);
  }

  /// Whether `##` could make the name from two tokens of these files.
  bool mayBePasted(StringRef Name, const std::set<StringRef> &Files) {
    auto IsToken = [&](StringRef Part) {
      return any_of(
          Files, [&](StringRef File) { return !tokensIn(File, Part).empty(); });
    };
    return IsToken("##") &&
           any_of(seq<size_t>(1, Name.size()), [&](size_t Length) {
             return IsToken(Name.take_front(Length)) &&
                    IsToken(Name.drop_front(Length));
           });
  }

  /// Leaves out the tests for whether it is defined.
  ArrayRef<Token> tokensIn(StringRef File, StringRef Name) {
    StringRef Text = Sources.get(File.str()).code();
    if (!Words.contains(File) && !Text.contains(Name))
      return {};
    auto [Entry, IsNew] = Words.try_emplace(File);
    if (IsNew) {
      StringRef Last;
      for (const RawToken &Next : lexTokens(Text)) {
        if (!is_contained({"ifdef", "ifndef", "undef", "defined"}, Last))
          Entry->second[Next.Text].emplace_back(Next.Offset, Last == "define");
        if (Last != "defined" || Next.Text != "(")
          Last = Next.Text;
      }
    }
    return Entry->second[Name];
  }

  const Project &Input;
  const Workspace &Sources;
  std::map<StringRef, std::vector<const JobResult *>> Readers;
  std::map<StringRef, std::set<StringRef>> FilesOfUnit;
  std::map<std::string, std::optional<std::set<StringRef>>> Around;
  std::map<StringRef, StringMap<std::vector<Token>>> Words;
};

/// Edits of definitions that one use needs together.
struct Request {
  ArrayRef<DefinitionEdit> Edits;
  /// Another request that must be granted for this one to count.
  std::optional<size_t> Needs;
  bool IsGranted = true;
};

/// Refusing one request takes its uses away from the other edits that it has,
/// so this goes on until nothing changes.
void refuseDisputed(MutableArrayRef<Request> Requests, NameIndex &Index) {
  using Name = std::pair<std::string, decltype(NameUse::Scope)>;
  for (bool Changed = true; std::exchange(Changed, false);) {
    std::map<Edit, std::map<Name, std::set<NameUse>>> Uses;
    for (const Request &Each : Requests)
      if (Each.IsGranted)
        for (const DefinitionEdit &Wanted : Each.Edits)
          for (const NameUse &Use : Wanted.Via)
            Uses[Wanted.Change][{Use.Name, Use.Scope}].insert(Use);
    std::set<Edit> Disputed;
    for (const auto &[Change, ByName] : Uses)
      for (const auto &Entry : ByName)
        if (!Index.areAll(Entry.second, Change.File))
          Disputed.insert(Change);
    for (Request &Each : Requests)
      if (Each.IsGranted &&
          ((Each.Needs && !Requests[*Each.Needs].IsGranted) ||
           any_of(Each.Edits, [&](const DefinitionEdit &Wanted) {
             return Disputed.contains(Wanted.Change);
           }))) {
        Each.IsGranted = false;
        Changed = true;
      }
  }
}

void removeCast(Fix &TheFix, const CastRemoval &Removal) {
  erase_if(TheFix.Edits, [&](const Edit &Change) {
    return is_contained(Removal.Cast, Change);
  });
  append_range(TheFix.Edits, Removal.AtUse);
  for (const DefinitionEdit &Each : Removal.AtDefinitions)
    TheFix.Edits.push_back(Each.Change);
}

} // namespace

void fixAtDefinitions(MutableArrayRef<Finding> Reported,
                      ArrayRef<DefinitionEdit> Harmless,
                      ArrayRef<JobResult> Jobs, const Project &Input,
                      const Workspace &Sources) {
  // Each fix has a request for its macros, and then one for each of its casts.
  std::vector<Request> Requests;
  std::vector<std::pair<Fix *, size_t>> Fixes;
  for (Finding &Found : Reported) {
    std::optional<Fix> &TheFix = Found.SuggestedFix;
    if (!TheFix || !TheFix->mayBeSafe() || !Input.selects(Found.Where.File) ||
        (TheFix->InMacros.empty() && TheFix->CastRemovals.empty()))
      continue;
    size_t First = Requests.size();
    Fixes.emplace_back(&*TheFix, First);
    Requests.push_back({TheFix->InMacros});
    for (const CastRemoval &Removal : TheFix->CastRemovals)
      Requests.push_back({Removal.AtDefinitions, First});
  }
  if (Fixes.empty())
    return;
  for (const DefinitionEdit &Each : Harmless)
    Requests.push_back({Each});
  NameIndex Index(Jobs, Input, Sources);
  refuseDisputed(Requests, Index);

  // For a global's single use, a cast is as short, and stays on the reported
  // line.
  std::map<Edit, unsigned> CastsSaved;
  for (const Request &Each : Requests)
    if (Each.Needs && Each.IsGranted)
      for (const DefinitionEdit &Wanted : Each.Edits)
        ++CastsSaved[Wanted.Change];
  auto IsWorthIt = [&](const DefinitionEdit &Wanted) {
    return CastsSaved[Wanted.Change] > 1 ||
           any_of(Wanted.Via,
                  [](const NameUse &Use) { return Use.Scope.has_value(); });
  };
  for (auto [TheFix, First] : Fixes) {
    if (!Requests[First].IsGranted)
      continue;
    TheFix->Unsafe.reset();
    for (auto [Number, Removal] : enumerate(TheFix->CastRemovals))
      if (Requests[First + 1 + Number].IsGranted &&
          any_of(Removal.AtDefinitions, IsWorthIt))
        removeCast(*TheFix, Removal);
    normalizeEdits(TheFix->Edits);
  }
}

} // namespace floatclean
