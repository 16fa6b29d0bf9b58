#include "NameClashes.h"
#include "floatclean/Support/Paths.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace floatclean::typeflow {
namespace {

bool definesAlias(const RawLine &Line, StringRef Name, StringRef Keyword) {
  auto Reads = [&](ArrayRef<StringRef> Words) {
    return equal(Words, map_range(Line.Tokens, std::mem_fn(&RawToken::Text)));
  };
  return Reads({"typedef", Keyword, Name, ";"}) ||
         Reads({"using", Name, "=", Keyword, ";"}) ||
         Reads({"#", "define", Name, Keyword});
}

/// The tokens of `Line`, and its line break if nothing else is on it.
Span textToRemove(unsigned FileId, const SourceFile &Source,
                  const RawLine &Line) {
  unsigned Begin = Line.begin(), End = Line.Tokens.back().end();
  if (Source.text().slice(End, Line.End).trim().empty() &&
      Begin == Source.offsetOf(Source.lineOf(Begin)))
    End = Line.End;
  return {FileId, Begin, End - Begin};
}

/// Leaves `Defined` unset.
void findAliasesIn(const LinkedProgram &Program, unsigned FileId,
                   ArrayRef<NamedType> Types,
                   std::vector<AdoptedAlias> &Aliases) {
  const ProgramFile &File = Program.Contents[FileId];
  StringRef Keyword = keywordOf(Program.Options.Source);
  int Depth = 0;
  for (const RawLine &Line : File.Lines) {
    auto Words = map_range(Line.Tokens, std::mem_fn(&RawToken::Text));
    bool IsCode = Line.directive().empty();
    if (IsCode)
      Depth += count(Words, "{") - count(Words, "}");
    for (auto [Index, Type] : enumerate(Types)) {
      if (!definesAlias(Line, Type.Name, Keyword) ||
          File.isInactive(Line.begin()))
        continue;
      AdoptedAlias &Alias = Aliases.emplace_back();
      Alias.Type = Index + 1;
      Alias.Keyword =
          spanOf(FileId, Line.Tokens[find(Words, Keyword) - Words.begin()]);
      bool IsScoped = Depth > 0 && IsCode && !File.ReadAsC;
      if (!IsScoped)
        Alias.Definition = textToRemove(FileId, *File.Source, Line);
    }
  }
}

/// A library may have the name in a scope of its own, as `MPI::FLOAT` is. If it
/// is mistaken for that, the result does not parse, which stops the migration.
bool mayClash(const RawLine &Line, size_t Index, bool IsOwnCode) {
  if (Index > 0 && is_contained({".", "->", "::"}, Line.Tokens[Index - 1].Text))
    return false;
  return IsOwnCode || (Line.directive() == "define" && Index == 2) ||
         Line.mentions("typedef") || Line.mentions("using");
}

Error nameClash(const Twine &What) {
  return createStringError("name clash: " + What +
                           "\nhelp: choose another name with --name");
}

} // namespace

std::vector<AdoptedAlias> findAdoptedAliases(const LinkedProgram &Program,
                                             const Groups &Found,
                                             ArrayRef<NamedType> Types) {
  std::vector<AdoptedAlias> Aliases;
  for (auto [Id, File] : enumerate(Program.Contents))
    if (File.IsSelected)
      findAliasesIn(Program, Id, Types, Aliases);
  for (auto [Each, Holder] : zip(Program.Slots, Found.GroupOfSlot))
    for (AdoptedAlias &Alias : Aliases)
      if (Each.Where == Alias.Keyword)
        Alias.Defined = Holder;
  return Aliases;
}

Error checkNameClashes(const LinkedProgram &Program,
                       const PrecisionHeader &Header, bool AdoptsAlias) {
  for (const MacroFlag &Macro : Program.MacroFlags)
    if (StringRef(Macro.Text).split('=').first == Header.Name)
      return nameClash("the build defines -D" + Macro.Text);

  if (Program.Switches.contains(Header.Name))
    return createStringError(
        "'" + Header.Name +
        "' is the project's own precision switch, and stays in use as it is\n"
        "help: leave out --name");

  StringSet<> NewNames;
  NewNames.insert_range(Header.definedNames());
  if (const std::optional<PrecisionHeader> &Earlier = Program.Options.Earlier)
    for (const std::string &Known : Earlier->definedNames())
      NewNames.erase(Known);
  if (AdoptsAlias)
    NewNames.erase(Header.Name);

  for (auto [Path, File] : zip(Program.Files, Program.Contents)) {
    if (File.IsGenerated)
      continue;
    for (const RawLine &Line : File.Lines)
      for (auto [Index, Word] : enumerate(Line.Tokens))
        if (Word.isWord() && NewNames.contains(Word.Text) &&
            mayClash(Line, Index, File.IsSelected))
          return nameClash(
              formatv("{0}:{1} already uses '{2}'", displayPath(Path),
                      File.Source->lineOf(Word.Offset), Word.Text));
  }
  return Error::success();
}

} // namespace floatclean::typeflow
