#include "TextFacts.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace floatclean::typeflow {
namespace {

bool isSourceType(StringRef Word, Precision Source) {
  if (!Word.contains_insensitive(keywordOf(Source)) && !Word.starts_with("cu"))
    return false;
  std::optional<NameFamily> Family = findFamily(Word, Source);
  return Family && Family->What == NameFamily::Kind::Type;
}

bool instantiates(ArrayRef<RawToken> Words) {
  for (size_t I = 0; I + 1 < Words.size(); ++I)
    if (Words[I].Text == "template" && Words[I + 1].Text != "<" &&
        (I == 0 || !is_contained({".", "->", "::"}, Words[I - 1].Text)))
      return true;
  return false;
}

bool isInactive(const ProgramFile &File, unsigned Offset) {
  return !File.Inactive || any_of(*File.Inactive, [&](Span Branch) {
    return Branch.Offset <= Offset && Offset < Branch.end();
  });
}

/// A library may have the name in a scope of its own, as `MPI::FLOAT` is. If it
/// is mistaken for that, the result does not parse, which stops the migration.
bool mayClash(const RawLine &Line, size_t Index, bool IsOwnCode) {
  if (Index > 0 && is_contained({".", "->", "::"}, Line.Tokens[Index - 1].Text))
    return false;
  return IsOwnCode || (Line.directive() == "define" && Index == 2) ||
         Line.mentions("typedef") || Line.mentions("using");
}

struct Instantiation {
  unsigned File;
  std::vector<RawToken> Words;
  /// The body of the macro that it goes through, if any.
  ArrayRef<RawToken> Macro;

  /// The same for the float and the double instantiation.
  std::string key() const {
    std::string Key;
    for (const RawToken &Word : Words)
      if (!isSourceType(Word.Text, Precision::Float) &&
          !isSourceType(Word.Text, Precision::Double) && Word.Text != "extern")
        Key += Word.Text;
    return Key;
  }
};

std::vector<Instantiation> findInstantiations(const Program &Whole) {
  StringMap<ArrayRef<RawToken>> Macros;
  for (const ProgramFile &File : Whole.Contents)
    for (const RawLine &Line : File.Lines)
      if (Line.directive() == "define" && instantiates(Line.Tokens))
        Macros[Line.Tokens[2].Text] = Line.Tokens;

  std::vector<Instantiation> Found;
  for (auto [Id, File] : enumerate(Whole.Contents)) {
    bool Continues = false;
    for (const RawLine &Line : File.Lines) {
      ArrayRef<RawToken> Macro = Macros.lookup(Line.Tokens[0].Text);
      bool Starts =
          Line.directive().empty() &&
          (!Macro.empty() || instantiates(ArrayRef(Line.Tokens).take_front(3)));
      if (!Continues && (!Starts || isInactive(File, Line.begin())))
        continue;
      if (!Continues)
        Found.push_back({unsigned(Id), {}, Macro});
      append_range(Found.back().Words, Line.Tokens);
      Continues = !Line.mentions(";") && Found.back().Macro.empty();
    }
  }
  return Found;
}

} // namespace

void readExplicitInstantiations(Program &Whole, Precision Source) {
  std::vector<Instantiation> All = findInstantiations(Whole);
  StringMap<std::set<std::string>> Spellings;
  for (const Instantiation &Each : All) {
    std::string Types;
    for (const RawToken &Word : Each.Words)
      if (Word.Text != "extern")
        Types += isSourceType(Word.Text, Source) ? '1' : '0';
    Spellings[Each.key()].insert(Types);
  }
  std::multimap<SlotId, SlotId> Parts;
  for (const Link &Each : Whole.TemplateParts)
    Parts.emplace(Each.From, Each.To);
  // The tokens do not say which of several namesakes is meant.
  StringMap<SmallVector<SlotId, 1>> Templates;
  for (auto [Id, Each] : enumerate(Whole.Slots))
    if (StringRef Name = templateNameIn(Each.Symbol); !Name.empty())
      Templates[Name].push_back(Id);
  StringMap<SlotId> Aliases;
  for (const Slot &Each : Whole.Slots)
    if (Each.What == Slot::Kind::AliasUse && Each.Related)
      Aliases[Whole.text(Each.Where)] = Each.Related;

  for (const Instantiation &Each : All) {
    bool HasTwin = Spellings[Each.key()].size() > 1;
    SmallVector<SlotId> Members;
    for (const RawToken &Word : Each.Words) {
      Span Where = spanOf(Each.File, Word);
      if (isSourceType(Word.Text, Source))
        Members.push_back(Whole.slotFor({Slot::Kind::Type, Where}));
      else if (SlotId Alias = Aliases.lookup(Word.Text))
        Members.push_back(Whole.slotFor(
            {.What = Slot::Kind::AliasUse, .Where = Where, .Related = Alias}));
    }
    if (Members.empty())
      continue;
    for (const RawToken &Word : concat<const RawToken>(Each.Words, Each.Macro))
      for (SlotId Template : Templates.lookup(Word.Text)) {
        // With a twin, each use finds its instantiation at either precision.
        if (!HasTwin)
          Members.push_back(Template);
        for (auto [From, To] : make_range(Parts.equal_range(Template)))
          Members.push_back(To);
      }
    for (SlotId Member : Members)
      Whole.Ties.push_back({Members.front(), Member});
    if (HasTwin)
      Whole.Pins.push_back(
          {Members.front(), Whole.Slots[Members.front()].Where,
           "the template is also instantiated for the other precision"});
  }
}

void pinOpenMpScalars(Program &Whole) {
  std::map<std::tuple<unsigned, StringRef, unsigned>, SlotId> Declared;
  for (const Declaration &Each : Whole.Declarations)
    Declared[{Each.Where.File, Each.Name, Each.Where.Offset}] = Each.Type;
  for (auto [Id, File] : enumerate(Whole.Contents))
    for (auto [Index, Line] : enumerate(File.Lines)) {
      if (Line.directive() != "pragma" || !Line.mentions("omp"))
        continue;
      SmallVector<RawToken> Names;
      bool InClause = false;
      for (const RawToken &Word : Line.Tokens) {
        InClause = Word.Text == "reduction" || (InClause && Word.Text != ")");
        if (InClause)
          Names.push_back(Word);
      }
      if (Line.mentions("atomic") && Index + 1 < File.Lines.size())
        Names.push_back(File.Lines[Index + 1].Tokens.front());
      for (const RawToken &Name : Names) {
        auto After = Declared.lower_bound({Id, Name.Text, Name.Offset});
        if (After == Declared.begin())
          continue;
        const auto &[Key, Type] = *std::prev(After);
        if (std::get<0>(Key) == Id && std::get<1>(Key) == Name.Text)
          Whole.Pins.push_back(
              {Type, spanOf(Id, Name), "OpenMP updates only built-in types"});
      }
    }
}

std::vector<Link> findFragments(const Program &Whole) {
  std::vector<Link> Found;
  for (auto [Id, File] : enumerate(Whole.Contents)) {
    // For each open brace, whether it is more than `extern "C"`.
    SmallVector<bool> Braces;
    StringRef Previous;
    for (const RawLine &Line : File.Lines) {
      if (Line.directive() == "include" && is_contained(Braces, true)) {
        StringRef Name = Line.Tokens.back().Text.trim('"').ltrim("./");
        for (auto [Other, Path] : enumerate(Whole.Files))
          if (StringRef(Path).ends_with(("/" + Name).str()))
            Found.push_back({unsigned(Id), unsigned(Other)});
      }
      if (!Line.directive().empty() || isInactive(File, Line.begin()))
        continue;
      for (const RawToken &Word : Line.Tokens) {
        if (Word.Text == "{")
          Braces.push_back(!Previous.starts_with("\""));
        else if (Word.Text == "}" && !Braces.empty())
          Braces.pop_back();
        Previous = Word.Text;
      }
    }
  }
  return Found;
}

std::vector<AdoptedAlias> findAdoptedAliases(const Program &Whole,
                                             StringRef Name, Precision Source) {
  StringRef Keyword = keywordOf(Source);
  const std::vector<StringRef> Forms[] = {{"typedef", Keyword, Name, ";"},
                                          {"using", Name, "=", Keyword, ";"},
                                          {"#", "define", Name, Keyword}};
  std::vector<AdoptedAlias> Found;
  for (auto [Id, File] : enumerate(Whole.Contents)) {
    int Depth = 0;
    for (const RawLine &Line : File.Lines) {
      auto Words =
          map_range(Line.Tokens, [](const RawToken &T) { return T.Text; });
      if (Line.directive().empty())
        Depth += count(Words, "{") - count(Words, "}");
      if (!File.IsSelected ||
          none_of(Forms,
                  [&](const auto &Form) { return equal(Form, Words); }) ||
          isInactive(File, Line.begin()))
        continue;
      AdoptedAlias &Alias = Found.emplace_back();
      Alias.Keyword =
          spanOf(Id, Line.Tokens[find(Words, Keyword) - Words.begin()]);
      if (Depth > 0 && !File.ReadAsC && Line.directive().empty())
        continue;
      unsigned Begin = Line.begin(), End = spanOf(Id, Line.Tokens.back()).end();
      if (File.Source->text().slice(End, Line.End).trim().empty() &&
          Begin == File.Source->offsetOf(File.Source->lineOf(Begin)))
        End = Line.End;
      Alias.Definition = {unsigned(Id), Begin, End - Begin};
    }
  }
  return Found;
}

StringSet<> findMacros(const Program &Whole, ArrayRef<JobResult> Jobs) {
  StringSet<> Names;
  for (const ProgramFile &File : Whole.Contents)
    for (const RawLine &Line : File.Lines)
      if (!File.IsGenerated && Line.directive() == "define" &&
          Line.Tokens.size() > 2)
        Names.insert(Line.Tokens[2].Text);
  for (const JobResult &Done : Jobs)
    for (const MacroFlag &Macro : Done.Input.Source.Flags.Macros)
      Names.insert(Macro.name());
  return Names;
}

Error checkNameClashes(const Program &Whole, ArrayRef<std::string> Names) {
  StringSet<> Wanted;
  Wanted.insert_range(Names);
  for (auto [Id, File] : enumerate(Whole.Contents)) {
    if (File.IsGenerated)
      continue;
    for (const RawLine &Line : File.Lines)
      for (auto [Index, Word] : enumerate(Line.Tokens))
        if (Wanted.contains(Word.Text) &&
            mayClash(Line, Index, File.IsSelected))
          return createStringError(
              "name clash: " + Whole.describe(spanOf(Id, Word)) +
              " already uses '" + Word.Text +
              "'\nhelp: choose another name with --name");
  }
  return Error::success();
}

void listUnseenCode(const Program &Whole, Precision Source,
                    const StringSet<> &ChangedNames,
                    std::vector<ReviewItem> &Review) {
  std::set<std::pair<unsigned, unsigned>> Seen;
  auto See = [&](Span Where) { Seen.emplace(Where.File, Where.Offset); };
  for (const Slot &Each : Whole.Slots)
    See(Each.Where);
  for (const Expression &Each : Whole.Expressions)
    for (const Node &Operand : Each.Nodes)
      See(Operand.Token), See(Operand.Text);

  std::string Stays = "'" + keywordOf(Source).str() + "' stays: ";
  for (auto [Id, File] : enumerate(Whole.Contents)) {
    if (!File.IsSelected)
      continue;
    // A header that is included twice is skipped only the second time.
    ProgramFile Skipped{.Inactive = File.Inactive};
    if (Skipped.Inactive)
      erase_if(*Skipped.Inactive, [&](Span Branch) {
        return Seen.lower_bound({Branch.File, Branch.Offset}) !=
               Seen.lower_bound({Branch.File, Branch.end()});
      });
    // A mere use of a changed variable is listed once for each branch.
    bool BranchIsListed = false;
    for (const RawLine &Line : File.Lines) {
      if (!Line.directive().empty() && Line.directive() != "define") {
        BranchIsListed = false;
        continue;
      }
      bool Inactive = isInactive(Skipped, Line.begin());
      const auto Word = find_if(Line.Tokens, [&](const RawToken &Each) {
        if (isSourceType(Each.Text, Source))
          return !Seen.contains({Id, Each.Offset}) &&
                 (&Each == Line.Tokens.data() || (&Each)[-1].Text != "long");
        return Inactive && File.Inactive &&
               (Each.isFloatingLiteral() ||
                (!BranchIsListed && ChangedNames.contains(Each.Text)) ||
                findFamily(Each.Text, Source));
      });
      if (Word == Line.Tokens.end())
        continue;
      BranchIsListed = Inactive;
      Review.push_back(Whole.reviewItem(
          spanOf(Id, *Word),
          !File.Inactive ? "not migrated: no unit reads this file"
          : Inactive     ? "not migrated: it is under an inactive #if; run "
                           "again with the -D flags that enable it"
          : Line.directive().empty()
              ? Stays + "no job compiles this use of it"
              : Stays +
                    "no code that was compiled uses it through this macro"));
      if (!File.Inactive)
        break;
    }
  }
}

} // namespace floatclean::typeflow
