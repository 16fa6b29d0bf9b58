#include "floatclean/Migrate/Render.h"
#include "NameClashes.h"
#include "Rewriter.h"
#include "floatclean/Migrate/AddedHeaders.h"
#include "floatclean/Support/Paths.h"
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
                  std::vector<PrecisionHeader> &Headers) {
  if (Edits.empty())
    return;
  std::vector<std::string> Paths;
  for (unsigned File : make_first_range(Edits))
    Paths.push_back(Program.Files[File]);
  std::string Folder = commonFolder(Paths);
  for (PrecisionHeader &Header : Headers)
    if (Header.Path.empty())
      Header.Path = joinPath(Folder, PrecisionHeader::fileNameFor(Header.Name));
}

void addHeaderFile(const LinkedProgram &Program, const PrecisionHeader &Header,
                   MigrationPlan &Plan) {
  // An earlier header that gains nothing keeps the layout that it has now.
  const std::optional<PrecisionHeader> &Earlier = Program.Options.Earlier;
  std::string Text = Header.text();
  if (!Earlier || Earlier->text() != Text)
    Plan.NewFiles[Header.Path] = std::move(Text);
  if (Header.WithDoubleSingle)
    addRuntimeHeader("double_single", sys::path::parent_path(Header.Path),
                     Program.Texts, Plan);
}

} // namespace

Expected<Rendering> render(const LinkedProgram &Program, const Groups &Found,
                           const Assignment &Solved) {
  assert(Found.GroupOfSlot.size() == Program.Slots.size() &&
         Solved.Decisions.size() == Found.All.size() &&
         "the groups and the assignment are of another program");
  Rewriter Out(Program, Found, Solved);
  rewriteSlots(Out);
  rewriteExpressions(Out);
  listKept(Out);
  listUnseenCode(Out);

  for (TypeId Id = 1; Id <= Solved.Types.size(); ++Id) {
    bool AdoptsAlias = any_of(Solved.Adopted, [&](const AdoptedAlias &Alias) {
      return Alias.Type == Id;
    });
    if (Error Clash = checkNameClashes(Program, Out.headerOf(Id), AdoptsAlias))
      return Clash;
    Out.headerOf(Id).hideMacros(Program.MacroNames);
  }

  EditsByFile Edits = Out.editsByFile();
  placeHeaders(Program, Edits, Out.Headers);
  // Each include goes ahead of those before it.
  for (unsigned File : filesThatInclude(Program, Edits))
    for (const PrecisionHeader &Header : reverse(Out.Headers))
      addInclude(Program.Files[File], Program.Contents[File].Source->text(),
                 Header.Path, Edits[File]);

  MigrationPlan Plan{.Review = {Out.Review.begin(), Out.Review.end()},
                     .Summary = {summarize(Out)}};
  for (std::vector<Edit> &InFile : make_second_range(Edits))
    move(InFile, std::back_inserter(Plan.Edits));
  for (const PrecisionHeader &Header : Out.Headers)
    if (!Header.Path.empty())
      addHeaderFile(Program, Header, Plan);
  return Rendering{std::move(Plan), std::move(Out.Headers)};
}

} // namespace floatclean::typeflow
