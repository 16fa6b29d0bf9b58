#include "GroupNames.h"
#include "NameClashes.h"
#include "floatclean/Support/Paths.h"
#include "llvm/Support/GlobPattern.h"

using namespace llvm;

namespace floatclean::typeflow {
namespace {

bool isKeepComment(StringRef Comment) {
  return Comment.split("floatclean:").second.ltrim().starts_with("keep");
}

bool touchesKeptLine(const CodeSelection &Code, const LinkedProgram &Program,
                     Span Where) {
  if (Code.KeptLines.empty())
    return false;
  auto Next = Code.KeptLines.lower_bound(Program.fileLineOf(Where));
  return Next != Code.KeptLines.end() &&
         *Next <= Program.fileLineOf({Where.File, Where.end()});
}

/// Reads the globs and the keep comments.
class IntentReader {
public:
  /// `OnlyOption` is the option that gave `Given.Only`.
  IntentReader(const LinkedProgram &Program, const SelectionGlobs &Given,
               const std::string &OnlyOption)
      : Program(Program) {
    for (const std::string &Text : Given.Only)
      Globs.push_back({OnlyOption + Text, cantFail(GlobPattern::create(Text)),
                       Intent::Change});
    for (const std::string &Text : Given.Keep)
      Globs.push_back({"--keep=" + Text, cantFail(GlobPattern::create(Text)),
                       Intent::Keep});
    Code.Default = Given.Only.empty() ? Intent::Change : Intent::None;
    readFiles();
    readScopes();
    readSlots();
  }

  std::vector<std::string> unmatchedGlobs() const {
    std::vector<std::string> Options;
    for (const Glob &Each : Globs)
      if (!Each.HasMatched)
        Options.push_back(Each.Option);
    return Options;
  }

  CodeSelection Code;
  std::vector<Intent> OfSlots;

private:
  struct Glob {
    std::string Option;
    GlobPattern Pattern;
    Intent Effect;
    bool HasMatched = false;
  };

  Intent match(ArrayRef<StringRef> Names) {
    Intent Found = Intent::None;
    for (Glob &Each : Globs)
      if (any_of(Names, [&](StringRef Name) {
            return !Name.empty() && Each.Pattern.match(Name);
          })) {
        Each.HasMatched = true;
        Found = std::max(Found, Each.Effect);
      }
    return Found;
  }

  Intent matchFile(StringRef Path) {
    std::string Shown = displayPath(Path);
    std::string Dotted = "./" + Shown;
    SmallVector<StringRef> Names{Path, Shown, Dotted};
    // A glob may start in any folder.
    for (StringRef Rest = StringRef(Shown).split('/').second; !Rest.empty();
         Rest = Rest.split('/').second)
      Names.push_back(Rest);
    return match(Names);
  }

  void readFiles() {
    Code.OfFiles.push_back(Intent::None);
    for (auto [Id, File] : drop_begin(enumerate(Program.Contents))) {
      Code.OfFiles.push_back(matchFile(Program.Files[Id]));
      for (const RawLine &Line : File.Lines)
        if (any_of(Line.Comments, isKeepComment))
          for (const RawToken &Token : Line.Tokens)
            Code.KeptLines.emplace(Id, File.Source->lineOf(Token.Offset));
    }
  }

  void readScopes() {
    // What is asked of one declaration of a function holds for all of them.
    StringMap<Intent> BySymbol;
    for (const Scope &Each : Program.Scopes) {
      std::string Name = withoutTemplateArguments(Each.Name);
      Intent ForScope = match({Name, StringRef(Name).rsplit("::").second});
      if (touchesKeptLine(Code, Program, Each.Head))
        ForScope = Intent::Keep;
      if (ForScope == Intent::Keep && Each.IsFunction && !Each.OnDevice)
        ForScope = Intent::KeepUnlessShared;
      if (Each.HasTwin)
        ForScope = Intent::KeepForTwin;
      Code.OfScopes.push_back(std::max(ForScope, Code.OfFiles[Each.Head.File]));
      if (Each.IsFunction)
        BySymbol[Each.Symbol] = std::max(BySymbol[Each.Symbol], ForScope);
    }
    for (auto [ForScope, Each] : zip(Code.OfScopes, Program.Scopes))
      ForScope = std::max(
          {ForScope, BySymbol.lookup(Each.Symbol), Code.OfScopes[Each.Parent]});
  }

  void readSlots() {
    OfSlots.assign(Program.Slots.size(), Intent::None);
    std::vector<Intent> ByName = OfSlots;
    for (const Declaration &Each : Program.Declarations) {
      // A function's name selects its scope, not its result alone.
      if (isResult(Program, Each))
        continue;
      std::string Qualified =
          withoutTemplateArguments(Program.Scopes[Each.Owner].Name) +
          "::" + Each.Name;
      ByName[Each.Type] =
          std::max(ByName[Each.Type], match({Each.Name, Qualified}));
    }
    for (auto [Id, Each] : drop_begin(enumerate(Program.Slots))) {
      if (!Each.Symbol.empty())
        continue;
      if (Each.What == Slot::Kind::Type)
        ByName[Id] = std::max(ByName[Id], match({Program.text(Each.Where)}));
      if (Each.What == Slot::Kind::AliasUse)
        ByName[Id] = std::max(ByName[Id], ByName[Each.Related]);
      OfSlots[Id] =
          std::max(ByName[Id], Code.intentAt(Program, Each.Owner, Each.Where));
    }
  }

  const LinkedProgram &Program;
  std::vector<Glob> Globs;
};

/// The type that the program has from an earlier run, or else the widest.
TypeId defaultType(const LinkedProgram &Program, const Group &TheGroup,
                   ArrayRef<NamedType> Types) {
  if (!TheGroup.Traits.IsSettled)
    return Types.size();
  assert(Program.Options.Earlier && "only an earlier run settles a group");
  const NamedType *Earlier = find_if(Types, [&](const NamedType &Each) {
    return Each.Name == Program.Options.Earlier->Name;
  });
  assert(Earlier != Types.end() && "the earlier type must be listed");
  return Earlier - Types.begin() + 1;
}

/// Adds what is asked of one slot to the request of its group.
void addIntent(const LinkedProgram &Program, const Groups &Found, SlotId Id,
               Intent Asked, Selection &Result) {
  const Slot &TheSlot = Program.Slots[Id];
  GroupId Subject = Found.GroupOfSlot[Id];
  // An earlier run wrote such a cast where kept code meets changed data.
  if (Program.IsSettled[Id] &&
      (Found.All[Subject].Traits.IsConversion || Asked == Intent::KeepForTwin ||
       Found.SettledAreFinal || Program.isInMacro(TheSlot.Where)))
    Asked = std::min(Asked, Intent::Change);
  if (Asked == Intent::Keep && Program.Contents[TheSlot.Where.File].IsSelected)
    Result.Restrictions.push_back({.Subject = Subject,
                                   .From = Restriction::Origin::Declaration,
                                   .Sequence = Id,
                                   .Where = TheSlot.Where,
                                   .Reason = "it is kept on request",
                                   .IsAtType = true});
  // If some text spells the group's type, the deduced members have no say.
  if (TheSlot.What == Slot::Kind::Size ||
      (Found.All[Subject].Traits.IsWritten && !TheSlot.isWritten()))
    return;
  GroupRequest &Request = Result.Requests[Subject];
  Request.Change |= Asked == Intent::Change;
  Request.Keep |= keeps(Asked);
  Request.KeepFullWidth |= Asked == Intent::Keep;
}

/// Marks the groups that --change names. A function also names what its own
/// signature keeps, such as the fields of a struct that it takes.
void addOverrules(const LinkedProgram &Program, const Groups &Found,
                  const std::vector<std::string> &Change, Selection &Result) {
  IntentReader Named(Program, {.Only = Change}, "--change=");
  append_range(Result.UnmatchedGlobs, Named.unmatchedGlobs());
  std::set<Span> Names;
  for (auto [Each, Asked] : zip(Program.Scopes, Named.Code.OfScopes))
    if (Asked == Intent::Change)
      Names.insert({Each.Head.File, Each.Head.end()});
  for (auto [Asked, Holder] : zip(Named.OfSlots, Found.GroupOfSlot))
    Result.Requests[Holder].Overrules |= Asked == Intent::Change;
  for (auto [Each, Request] : zip(Found.All, Result.Requests)) {
    Request.Overrules |= any_of(Each.Restrictions, [&](const Restriction &Why) {
      return Names.contains(Why.Where);
    });
    Request.Change |= Request.Overrules;
  }
}

} // namespace

Intent CodeSelection::intentAt(const LinkedProgram &Program, ScopeId Owner,
                               Span Where) const {
  Intent Found = std::max({Default, OfScopes[Owner], OfFiles[Where.File]});
  if (!keeps(Found) &&
      touchesKeptLine(*this, Program, {Where.File, Where.Offset}))
    return Intent::Keep;
  return Found;
}

void Selection::choose(GroupId Id, TypeId Type) {
  assert(Id && Type <= Types.size() && "no such group or type");
  GroupRequest &Request = Requests[Id];
  Request.IsChosen = true;
  Request.Change = Type != AsWritten;
  Request.Keep = Request.KeepFullWidth = Type == AsWritten;
  // What an earlier run changed is written with that run's type.
  if (Type != AsWritten)
    Request.Type = Type;
}

Error checkGlobs(const SelectionGlobs &Globs) {
  for (const std::string &Glob :
       concat<const std::string>(Globs.Only, Globs.Keep, Globs.Change))
    if (Expected<GlobPattern> Parsed = GlobPattern::create(Glob); !Parsed)
      return createStringError("'" + Glob +
                               "': " + toString(Parsed.takeError()));
  return Error::success();
}

Selection select(const LinkedProgram &Program, const Groups &Found,
                 std::vector<NamedType> Types, const SelectionGlobs &Globs) {
  assert(!Types.empty() && "there must be a type to change to");
  assert(is_sorted(map_range(Types, std::mem_fn(&NamedType::Default))) &&
         "the types go from narrow to wide");
  IntentReader Intents(Program, Globs, "--only=");
  Selection Result{.Types = std::move(Types),
                   .Code = std::move(Intents.Code),
                   .UnmatchedGlobs = Intents.unmatchedGlobs()};
  for (const Group &Each : Found.All)
    Result.Requests.push_back(
        {.Type = defaultType(Program, Each, Result.Types)});
  for (auto [Id, Asked] : enumerate(Intents.OfSlots))
    addIntent(Program, Found, Id, Asked, Result);
  if (!Globs.Change.empty())
    addOverrules(Program, Found, Globs.Change, Result);
  for (const Restriction &Each : Found.Sums)
    if (Globs.KeepSums && !Result.Requests[Each.Subject].Overrules)
      Result.Restrictions.push_back(Each);
  Result.Adopted = findAdoptedAliases(Program, Found, Result.Types);
  return Result;
}

} // namespace floatclean::typeflow
