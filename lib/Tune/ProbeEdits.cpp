#include "ProbeEdits.h"
#include "floatclean/Migrate/AddedHeaders.h"
#include "floatclean/Support/Paths.h"

using namespace llvm;

namespace floatclean::tune {

using namespace typeflow;

constexpr std::pair<StringRef, StringRef> Headers[] = {
#include "ProbeHeaders.inc"
};

static bool isFragment(const LinkedProgram &Program, unsigned File) {
  return any_of(Program.Fragments,
                [&](const Link &Each) { return Each.To == File; });
}

bool mayProbe(const LinkedProgram &Program, unsigned File) {
  return Program.Contents[File].IsSelected && !isFragment(Program, File);
}

Workspace withProbe(Workspace Texts, const EditBuilder &Built, StringRef Name,
                    const Twine &Settings) {
  std::map<std::string, std::vector<Edit>> ByFile;
  for (Edit &Change : Built.edits())
    ByFile[Change.File].push_back(std::move(Change));
  if (ByFile.empty())
    return Texts;
  std::string Path =
      joinPath(commonFolder(to_vector(make_first_range(ByFile))), Name);
  for (const auto &[Header, Text] : Headers)
    if (Header == Name)
      Texts.set(Path, (Settings + "\n" + Text).str());
  for (auto &[File, Edits] : ByFile) {
    addInclude(File, Texts.get(File).text(), Path, Edits);
    cantFail(Texts.apply(std::move(Edits)));
  }
  return Texts;
}

void forEachCall(TokenRange Tokens, StringRef Name,
                 function_ref<void(TokenRange)> Visit) {
  for (size_t Index = 1; Index + 1 < Tokens.size(); ++Index) {
    const RawToken &Before = Tokens[Index - 1];
    bool IsDeclared = Before.isWord() && !Tokens[Index].StartsLine &&
                      !is_contained({"return", "else", "do"}, Before.Text);
    if (Tokens[Index].Text != Name || Tokens[Index + 1].Text != "(" ||
        IsDeclared || is_contained({".", "->", "::"}, Before.Text))
      continue;
    if (TokenRange Arguments = bracketed(Tokens.drop_front(Index + 1));
        !Arguments.empty())
      Visit(Tokens.slice(Index, Arguments.size() + 1));
  }
}

} // namespace floatclean::tune
