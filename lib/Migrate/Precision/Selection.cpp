#include "Selection.h"
#include "floatclean/Support/Paths.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace floatclean::typeflow {
namespace {

bool isKeepComment(StringRef Comment) {
  return Comment.split("floatclean:").second.ltrim().starts_with("keep");
}

/// `a::b<int>::c` as `a::b::c`.
std::string withoutArguments(StringRef Name) {
  std::string Plain;
  int Depth = 0;
  for (char Letter : Name) {
    Depth += Letter == '<';
    if (Depth <= 0)
      Plain += Letter;
    Depth -= Letter == '>';
  }
  return Plain;
}

} // namespace

Selection::Selection(const Program &Whole, const PrecisionOptions &Options)
    : Whole(Whole), Default(Options.Only.empty() ? Wish::Change : Wish::None) {
  for (const std::string &Text : Options.Only)
    Globs.push_back(
        {"--only=" + Text, cantFail(GlobPattern::create(Text)), Wish::Change});
  for (const std::string &Text : Options.Keep)
    Globs.push_back(
        {"--keep=" + Text, cantFail(GlobPattern::create(Text)), Wish::Keep});
  readFiles();
  readScopes();

  Slots.assign(Whole.Slots.size(), Wish::None);
  std::vector<Wish> Named = Slots;
  for (const Declaration &Each : Whole.Declarations) {
    std::string Qualified =
        withoutArguments(Whole.Scopes[Each.Owner].Name) + "::" + Each.Name;
    // A function's own name stands for its scope, not for its result alone.
    const Scope &Owner = Whole.Scopes[Each.Owner];
    if (!(Owner.IsFunction && Owner.Head.end() == Each.Where.Offset))
      Named[Each.Type] =
          std::max(Named[Each.Type], match({Each.Name, Qualified}));
  }
  for (auto [Id, Each] : drop_begin(enumerate(Whole.Slots))) {
    if (!Each.Symbol.empty())
      continue;
    if (Each.What == Slot::Kind::Type && !Globs.empty())
      Named[Id] = std::max(Named[Id], match({Whole.text(Each.Where)}));
    if (Each.What == Slot::Kind::AliasUse)
      Named[Id] = std::max(Named[Id], Named[Each.Related]);
    Slots[Id] = std::max(Named[Id], ofCode(Each.Owner, Each.Where));
  }
}

Wish Selection::match(ArrayRef<StringRef> Names) {
  Wish Found = Wish::None;
  for (Glob &Each : Globs)
    if (any_of(Names, [&](StringRef Name) {
          return !Name.empty() && Each.Pattern.match(Name);
        })) {
      Each.Matched = true;
      Found = std::max(Found, Each.Effect);
    }
  return Found;
}

void Selection::readFiles() {
  Files.push_back(Wish::None);
  for (auto [Id, File] : drop_begin(enumerate(Whole.Contents))) {
    StringRef Path = Whole.Files[Id];
    std::string Shown = displayPath(Path);
    std::string Dotted = "./" + Shown;
    SmallVector<StringRef> Names{Path, Shown, Dotted};
    // A glob may start in any folder.
    for (StringRef Rest = Shown; !(Rest = Rest.split('/').second).empty();)
      Names.push_back(Rest);
    Files.push_back(match(Names));
    for (const RawLine &Line : File.Lines)
      if (any_of(Line.Comments, isKeepComment))
        for (const RawToken &Token : Line.Tokens)
          KeptLines.emplace(Id, File.Source->lineOf(Token.Offset));
  }
}

bool Selection::hasKeepComment(Span Where) const {
  if (KeptLines.empty())
    return false;
  auto Next = KeptLines.lower_bound({Where.File, Whole.lineOf(Where)});
  return Next != KeptLines.end() && Next->first == Where.File &&
         Next->second <= Whole.lineOf({Where.File, Where.end()});
}

void Selection::readScopes() {
  StringMap<StringRef> FirstOverload;
  StringSet<> Colliding;
  for (const Scope &Each : Whole.Scopes)
    if (!Each.Overload.empty() &&
        FirstOverload.try_emplace(Each.Overload, Each.Symbol).first->second !=
            Each.Symbol)
      Colliding.insert(Each.Overload);

  // A wish for one declaration of a function holds for all of them.
  StringMap<Wish> BySymbol;
  for (const Scope &Each : Whole.Scopes) {
    std::string Name = withoutArguments(Each.Name);
    Wish Own = match({Name, StringRef(Name).rsplit("::").second});
    if (hasKeepComment(Each.Head))
      Own = Wish::Keep;
    if (Own == Wish::Keep && Each.IsFunction && !Each.OnDevice)
      Own = Wish::PreferKeep;
    if (Each.HasTwin ||
        (Colliding.contains(Each.Overload) && Each.Symbol != Each.Overload))
      Own = Wish::KeepApart;
    Scopes.push_back(std::max(Own, Files[Each.Head.File]));
    if (Each.IsFunction)
      BySymbol[Each.Symbol] = std::max(BySymbol[Each.Symbol], Own);
  }
  for (auto [Own, Each] : zip(Scopes, Whole.Scopes))
    Own = std::max({Own, BySymbol.lookup(Each.Symbol), Scopes[Each.Parent]});
}

Wish Selection::ofCode(ScopeId Owner, Span Where) const {
  Wish Found = std::max({Default, Scopes[Owner], Files[Where.File]});
  if (Found < Wish::PreferKeep && hasKeepComment({Where.File, Where.Offset}))
    return Wish::Keep;
  return Found;
}

std::vector<std::string> Selection::unmatched() const {
  std::vector<std::string> Options;
  for (const Glob &Each : Globs)
    if (!Each.Matched)
      Options.push_back(Each.Option);
  return Options;
}

} // namespace floatclean::typeflow
