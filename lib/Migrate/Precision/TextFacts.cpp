#include "TextFacts.h"

using namespace llvm;

namespace floatclean::typeflow {
namespace {

bool instantiates(ArrayRef<RawToken> Words) {
  for (size_t I = 0; I + 1 < Words.size(); ++I)
    if (Words[I].Text == "template" && Words[I + 1].Text != "<" &&
        (I == 0 || !is_contained({".", "->", "::"}, Words[I - 1].Text)))
      return true;
  return false;
}

/// An explicit instantiation, or the use of a macro that holds one.
struct Instantiation {
  unsigned File;
  std::vector<RawToken> Words;
  /// The body of that macro.
  ArrayRef<RawToken> Macro;

  /// The same for the float and the double instantiation.
  std::string key() const {
    std::string Key;
    for (const RawToken &Word : Words)
      if (!namesTypeOf(Word.Text, Precision::Float) &&
          !namesTypeOf(Word.Text, Precision::Double) && Word.Text != "extern")
        Key += Word.Text;
    return Key;
  }

  /// Differs between those two: which words name the source precision.
  std::vector<bool> sourceWords(Precision Source) const {
    std::vector<bool> Marks;
    for (const RawToken &Word : Words)
      if (Word.Text != "extern")
        Marks.push_back(namesTypeOf(Word.Text, Source));
    return Marks;
  }
};

std::vector<Instantiation> findInstantiations(const LinkedProgram &Program) {
  StringMap<ArrayRef<RawToken>> Macros;
  for (const ProgramFile &File : Program.Contents)
    for (const RawLine &Line : File.Lines)
      if (Line.directive() == "define" && instantiates(Line.Tokens))
        Macros[Line.Tokens[2].Text] = Line.Tokens;

  std::vector<Instantiation> Found;
  for (auto [Id, File] : enumerate(Program.Contents)) {
    bool Continues = false;
    for (const RawLine &Line : File.Lines) {
      ArrayRef<RawToken> Macro = Macros.lookup(Line.Tokens[0].Text);
      bool Starts =
          Line.directive().empty() &&
          (!Macro.empty() || instantiates(ArrayRef(Line.Tokens).take_front(3)));
      if (!Continues && (!Starts || File.isInactive(Line.begin())))
        continue;
      if (!Continues)
        Found.push_back({unsigned(Id), {}, Macro});
      append_range(Found.back().Words, Line.Tokens);
      Continues = !Line.mentions(";") && Found.back().Macro.empty();
    }
  }
  return Found;
}

class InstantiationReader {
public:
  InstantiationReader(LinkedProgram &Program,
                      function_ref<SlotId(Slot)> AddSlot)
      : Program(Program), AddSlot(AddSlot) {
    for (const Link &Each : Program.TemplateParts)
      PartsOfTemplate.emplace(Each.From, Each.To);
    for (auto [Id, Each] : enumerate(Program.Slots)) {
      if (StringRef Name = templateNameIn(Each.Symbol); !Name.empty())
        Templates[Name].push_back(Id);
      if (Each.What == Slot::Kind::AliasUse && Each.Related)
        Aliases[Program.text(Each.Where)] = Each.Related;
    }
  }

  /// With a twin for the other precision, each use of the template finds an
  /// instantiation at either, so the uses stay free and the text stays as it
  /// is.
  void read(const Instantiation &Each, bool HasTwin) {
    SmallVector<SlotId> Members = addSpelledTypes(Each);
    if (Members.empty())
      return;
    // The tokens do not say which of several namesakes is meant.
    for (const RawToken &Word : concat<const RawToken>(Each.Words, Each.Macro))
      for (SlotId Template : Templates.lookup(Word.Text)) {
        if (!HasTwin)
          Members.push_back(Template);
        append_range(Members, make_second_range(make_range(
                                  PartsOfTemplate.equal_range(Template))));
      }
    for (SlotId Member : Members)
      Program.Ties.push_back({Members.front(), Member});
    if (HasTwin)
      Program.Pins.push_back(
          {Members.front(), Program.Slots[Members.front()].Where, Concern::Twin,
           "the template is also instantiated for the other precision"});
  }

private:
  SmallVector<SlotId> addSpelledTypes(const Instantiation &Each) {
    SmallVector<SlotId> Added;
    for (const RawToken &Word : Each.Words) {
      Span Where = spanOf(Each.File, Word);
      if (namesTypeOf(Word.Text, Program.Options.Source))
        Added.push_back(AddSlot({Slot::Kind::Type, Where}));
      else if (SlotId Alias = Aliases.lookup(Word.Text))
        Added.push_back(AddSlot(
            {.What = Slot::Kind::AliasUse, .Where = Where, .Related = Alias}));
    }
    return Added;
  }

  LinkedProgram &Program;
  function_ref<SlotId(Slot)> AddSlot;
  std::multimap<SlotId, SlotId> PartsOfTemplate;
  /// By unqualified name.
  StringMap<SmallVector<SlotId, 1>> Templates;
  StringMap<SlotId> Aliases;
};

bool isOpenMpPragma(const RawLine &Line) {
  return Line.directive() == "pragma" && Line.mentions("omp");
}

SmallVector<RawToken> wordsInReductions(const RawLine &Pragma) {
  SmallVector<RawToken> Names;
  bool InClause = false;
  for (const RawToken &Word : Pragma.Tokens) {
    InClause = Word.Text == "reduction" || (InClause && Word.Text != ")");
    if (InClause)
      Names.push_back(Word);
  }
  return Names;
}

/// The words outside brackets to the left of the assignment in `Statement`.
SmallVector<RawToken> wordsInTarget(const RawLine &Statement) {
  SmallVector<RawToken> Names;
  int Depth = 0;
  for (const RawToken &Word : Statement.Tokens) {
    if (Depth == 0 && Word.Text.ends_with("="))
      break;
    Depth += (Word.Text == "[") - (Word.Text == "]");
    if (Depth == 0)
      Names.push_back(Word);
  }
  return Names;
}

} // namespace

bool namesTypeOf(StringRef Word, Precision Width) {
  // Most words need no search of the tables.
  if (!Word.contains_insensitive(keywordOf(Width)) && !Word.starts_with("cu") &&
      !findSplitLibrary(Word))
    return false;
  std::optional<NameFamily> Family = findFamily(Word, Width);
  return Family && Family->What == NameFamily::Kind::Type;
}

void readExplicitInstantiations(LinkedProgram &Program,
                                function_ref<SlotId(Slot)> AddSlot) {
  std::vector<Instantiation> All = findInstantiations(Program);
  StringMap<std::set<std::vector<bool>>> Variants;
  for (const Instantiation &Each : All)
    Variants[Each.key()].insert(Each.sourceWords(Program.Options.Source));
  InstantiationReader Reader(Program, AddSlot);
  for (const Instantiation &Each : All)
    Reader.read(Each, /*HasTwin=*/Variants[Each.key()].size() > 1);
}

void pinOpenMpScalars(LinkedProgram &Program) {
  // A name is taken to mean the nearest declaration above it in its file.
  std::map<std::pair<unsigned, StringRef>, std::map<unsigned, SlotId>> Declared;
  for (const Declaration &Each : Program.Declarations)
    Declared[{Each.Where.File, Each.Name}][Each.Where.Offset] = Each.Type;
  std::map<std::pair<unsigned, unsigned>, SlotId> Mentioned;
  for (const Mention &Each : Program.Mentions)
    Mentioned[{Each.Where.File, Each.Where.Offset}] = Each.Named;

  for (auto [Id, File] : enumerate(Program.Contents)) {
    auto Keep = [&](SlotId Kept, const RawToken &Name) {
      Program.Pins.push_back({Kept, spanOf(Id, Name), Concern::NoClass,
                              "OpenMP updates only built-in types"});
    };
    for (auto [Index, Line] : enumerate(File.Lines)) {
      if (!isOpenMpPragma(Line))
        continue;
      for (const RawToken &Name : wordsInReductions(Line)) {
        const std::map<unsigned, SlotId> &Namesakes = Declared[{Id, Name.Text}];
        if (auto Below = Namesakes.lower_bound(Name.Offset);
            Below != Namesakes.begin())
          Keep(std::prev(Below)->second, Name);
      }
      if (Line.mentions("atomic") && Index + 1 < File.Lines.size())
        for (const RawToken &Name : wordsInTarget(File.Lines[Index + 1]))
          if (auto Found = Mentioned.find({Id, Name.Offset});
              Found != Mentioned.end())
            Keep(Found->second, Name);
    }
  }
}

std::vector<Link> findFragments(const LinkedProgram &Program) {
  std::vector<Link> Found;
  for (auto [Id, File] : enumerate(Program.Contents)) {
    // For each open brace, whether it is more than `extern "C"`.
    SmallVector<bool> Braces;
    StringRef Previous;
    for (const RawLine &Line : File.Lines) {
      if (Line.directive() == "include" && is_contained(Braces, true)) {
        // The search path is unknown here, so any file with this ending counts.
        StringRef Name = Line.Tokens.back().Text.trim('"').ltrim("./");
        for (auto [Other, Path] : enumerate(Program.Files))
          if (StringRef(Path).ends_with(("/" + Name).str()))
            Found.push_back({unsigned(Id), unsigned(Other)});
      }
      if (!Line.directive().empty() || File.isInactive(Line.begin()))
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

StringSet<> findMacroNames(const LinkedProgram &Program) {
  StringSet<> Names;
  for (const ProgramFile &File : Program.Contents)
    for (const RawLine &Line : File.Lines)
      if (!File.IsGenerated && Line.directive() == "define" &&
          Line.Tokens.size() > 2)
        Names.insert(Line.Tokens[2].Text);
  for (const MacroFlag &Macro : Program.MacroFlags)
    Names.insert(Macro.name());
  return Names;
}

} // namespace floatclean::typeflow
