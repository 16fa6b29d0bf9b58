#include "floatclean/Migrate/Render.h"
#include "NameClashes.h"
#include "Rewriter.h"
#include "floatclean/Migrate/AddedHeaders.h"
#include "floatclean/Support/Cache.h"
#include "floatclean/Support/Paths.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace floatclean::typeflow {
namespace {

using EditsByFile = std::map<unsigned, std::vector<Edit>>;

/// The edited files. One that is included inside a function or an initialiser
/// cannot include a header, so the file around it takes its place.
std::set<unsigned> filesThatInclude(const LinkedProgram &Program,
                                    const EditsByFile &Edits) {
  std::set<unsigned> Files;
  for (unsigned File : make_first_range(Edits))
    Files.insert(File);
  for (const Link &Fragment : Program.Fragments)
    if (Edits.contains(Fragment.To)) {
      Files.erase(Fragment.To);
      if (Program.Contents[Fragment.From].IsSelected)
        Files.insert(Fragment.From);
    }
  return Files;
}

/// New headers go in the deepest folder that holds all edited files.
void placeHeaders(const LinkedProgram &Program, const EditsByFile &Edits,
                  StringRef SharedName, std::vector<PrecisionHeader> &Headers) {
  if (Edits.empty())
    return;
  std::vector<std::string> Paths;
  for (unsigned File : make_first_range(Edits))
    Paths.push_back(Program.Files[File]);
  std::string Folder = commonFolder(Paths);
  for (PrecisionHeader &Header : Headers)
    if (Header.Path.empty())
      Header.Path = joinPath(
          Folder, SharedName.empty() ? PrecisionHeader::fileNameFor(Header.Name)
                                     : SharedName);
}

/// An earlier header that gains nothing keeps the format and the layout that it
/// has now.
bool isAsBefore(const LinkedProgram &Program, const PrecisionHeader &Header) {
  const std::optional<PrecisionHeader> &Earlier = Program.Options.Earlier;
  return Earlier && Earlier->text() == Header.text();
}

void finishHeader(const LinkedProgram &Program, PrecisionHeader &Header) {
  Header.hideMacros(Program.MacroNames);
  if (!Header.ProgramId.empty() || isAsBefore(Program, Header))
    return;
  std::set<StringRef> Names;
  for (auto [Path, File] : zip(Program.Files, Program.Contents))
    if (File.IsSelected)
      Names.insert(sys::path::filename(Path));
  Header.ProgramId = digestOf(join(Names, "/")).substr(0, 8);
  Header.hideMacros(Program.MacroNames);
}

void addHeaderFile(const LinkedProgram &Program, const PrecisionHeader &Header,
                   const RenderStyle &Style, MigrationPlan &Plan) {
  if (sys::path::filename(Header.Path) == Style.SharedHeader)
    Plan.NewFiles
        .try_emplace(Header.Path,
                     "/* " + Header.marker() + ". */\n" + Style.Preamble)
        .first->second += "\n" + Header.definitions();
  else if (!isAsBefore(Program, Header))
    Plan.NewFiles[Header.Path] = Header.text();
  if (Header.WithDoubleSingle)
    addRuntimeHeader("double_single", sys::path::parent_path(Header.Path),
                     Program.Texts, Plan);
}

} // namespace

Expected<Rendering> render(const LinkedProgram &Program, const Groups &Found,
                           const Assignment &Solved, const RenderStyle &Style) {
  assert(Found.GroupOfSlot.size() == Program.Slots.size() &&
         Solved.Decisions.size() == Found.All.size() &&
         "the groups and the assignment are of another program");
  Rewriter Out(Program, Found, Solved, Style);
  rewriteSlots(Out);
  rewriteExpressions(Out);
  listKept(Out);
  listRemarks(Out);
  listUnseenCode(Out);

  EditsByFile Edits = Out.editsByFile();
  placeHeaders(Program, Edits, Style.SharedHeader, Out.Headers);
  for (TypeId Id = 1; Id <= Solved.Types.size(); ++Id) {
    bool AdoptsAlias = any_of(Solved.Adopted, [&](const AdoptedAlias &Alias) {
      return Alias.Type == Id;
    });
    if (Error Clash = checkNameClashes(Program, Out.headerOf(Id), AdoptsAlias))
      return Clash;
    finishHeader(Program, Out.headerOf(Id));
  }

  // Each include goes ahead of those before it.
  SetVector<StringRef> Included;
  for (const PrecisionHeader &Header : reverse(Out.Headers))
    Included.insert(Header.Path);
  for (unsigned File : filesThatInclude(Program, Edits))
    for (StringRef Header : Included)
      addInclude(Program.Files[File], Program.Contents[File].Source->text(),
                 Header, Edits[File]);

  MigrationPlan Plan{.Review = {Out.Review.begin(), Out.Review.end()},
                     .Causes = Out.Causes.rank(Program, Found),
                     .Summary = summarize(Out)};
  for (std::vector<Edit> &InFile : make_second_range(Edits))
    move(InFile, std::back_inserter(Plan.Edits));
  for (const PrecisionHeader &Header : Out.Headers)
    if (!Header.Path.empty())
      addHeaderFile(Program, Header, Style, Plan);
  return Rendering{std::move(Plan), std::move(Out.Headers)};
}

} // namespace floatclean::typeflow
