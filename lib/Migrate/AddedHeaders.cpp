#include "floatclean/Migrate/AddedHeaders.h"
#include "floatclean/Core/RuntimeHeaders.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/RawTokens.h"
#include "floatclean/Support/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace floatclean {
namespace {

size_t lineStart(StringRef Text, size_t Offset) {
  size_t Break = Text.take_front(Offset).rfind('\n');
  if (Break != StringRef::npos)
    return Break + 1;
  return Text.size() - withoutByteOrderMark(Text).size();
}

/// Whether the first two lines open an include guard that the last one closes.
bool opensGuard(ArrayRef<RawLine> Lines) {
  if (Lines.size() < 3 || Lines[1].directive() != "define" ||
      Lines[1].Tokens.size() < 3 || Lines.back().directive() != "endif" ||
      !Lines[0].directive().starts_with("if") ||
      !Lines[0].mentions(Lines[1].Tokens[2].Text))
    return false;
  int Depth = 0;
  return all_of(Lines.drop_back(), [&](const RawLine &Line) {
    Depth += Line.depthChange();
    return Depth > 0;
  });
}

/// After the includes that open the file, so that macros such as _GNU_SOURCE
/// and precompiled headers still come first, and outside any `#if`. It is
/// at most `Limit`.
size_t includeOffset(StringRef Text, ArrayRef<RawLine> Lines, size_t Limit) {
  if (Lines.empty())
    return Text.size();
  size_t Offset = lineStart(Text, Lines.front().begin());
  if (!Text.slice(Offset, Lines.front().begin()).trim().empty())
    Offset = lineStart(Text, 0);
  if (opensGuard(Lines) && Lines[1].End <= Limit) {
    Offset = Lines[1].End;
    Lines = Lines.drop_front(2);
  }
  int Depth = 0;
  bool SawInclude = false;
  for (const RawLine &Line : Lines) {
    if (Line.directive().empty() || Line.End > Limit)
      break;
    Depth += Line.depthChange();
    bool IsInclude = Line.directive() == "include";
    SawInclude |= IsInclude && Depth == 0;
    if (Depth == 0 && (IsInclude || !SawInclude))
      Offset = Line.End;
  }
  return Offset;
}

/// Appends a runtime header, with the text of the others in place of the first
/// `#include` of each.
void appendInlined(StringRef Path, StringSet<> &Done, std::string &Text) {
  if (!Done.insert(Path).second)
    return;
  const RuntimeHeader *Header = find_if(
      runtimeHeaders(), [&](const RuntimeHeader &H) { return H.Path == Path; });
  assert(Header != runtimeHeaders().end() &&
         "the runtime includes only itself");
  for (StringRef Line : split(Header->Text.rtrim(), '\n'))
    if (Line.consume_front("#include \"")) {
      SmallString<64> Included(sys::path::parent_path(Path));
      sys::path::append(Included, Line.split('"').first);
      appendInlined(Included, Done, Text);
    } else if (!Line.empty() || !StringRef(Text).ends_with("\n\n")) {
      (Text += Line) += '\n';
    }
  if (Path.contains('/'))
    Text += '\n';
}

} // namespace

std::string addRuntimeHeader(StringRef Stem, StringRef Folder,
                             const Workspace &Files, MigrationPlan &Plan) {
  std::string Name = Stem.str() + ".h";
  std::string Path = joinPath(joinPath(Folder, "floatclean"), Name);
  if (!Files.exists(Path) && !Plan.NewFiles.contains(Path)) {
    StringSet<> Done;
    appendInlined(Name, Done, Plan.NewFiles[Path]);
  }
  return Path;
}

std::vector<StringRef> runtimeHeaderTexts(StringRef Stem) {
  std::vector<StringRef> Texts;
  for (const RuntimeHeader &File : runtimeHeaders())
    if (File.stem() == Stem)
      Texts.push_back(File.Text);
  return Texts;
}

void addInclude(StringRef File, StringRef Text, StringRef Header,
                std::vector<Edit> &Edits) {
  std::string Quoted =
      '"' + relativePath(Header, sys::path::parent_path(File)) + '"';
  std::vector<RawLine> Lines = lexLines(Text);
  if (any_of(Lines, [&](const RawLine &Line) {
        return Line.directive() == "include" && Line.mentions(Quoted);
      }))
    return;

  Edit *First = nullptr;
  for (Edit &Change : Edits)
    if (Change.File == File && (!First || Change.Offset < First->Offset))
      First = &Change;
  unsigned Offset =
      includeOffset(Text, Lines, First ? First->Offset : Text.size());
  std::string Break = Text.detectEOL().str();
  std::string Directive = "#include " + Quoted + Break;
  if (Offset != lineStart(Text, Offset))
    Directive = Break + Directive;
  if (First && First->Offset == Offset)
    First->Text.insert(0, Directive);
  else
    Edits.push_back({File.str(), Offset, 0, std::move(Directive)});
}

} // namespace floatclean
