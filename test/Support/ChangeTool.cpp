// Drives the editing of files from the command line:
//   change-tool diff FILE NEW          prints the diff from FILE to NEW's text
//   change-tool edit FILE [OFFSET LENGTH TEXT]...
//   change-tool write [FILE BEFORE AFTER]...     a BEFORE of "-" is a new file

#include "floatclean/Core/Workspace.h"
#include "floatclean/Support/Diff.h"
#include <filesystem>

using namespace floatclean;

int main(int Count, char **Words) {
  std::vector<std::string> Args(Words + 1, Words + Count);
  llvm::ExitOnError OrExit;
  llvm::outs().enable_colors(false);
  Workspace Sources;
  auto Absolute = [](const std::string &Path) {
    return std::filesystem::absolute(Path).string();
  };
  if (Args[0] == "diff") {
    FileChange Change{Absolute(Args[1]), {}, Sources.get(Args[2]).text().str()};
    if (std::filesystem::exists(Change.File))
      Change.Before = Sources.get(Change.File).text();
    printUnifiedDiff(llvm::outs(), Change);
  } else if (Args[0] == "edit") {
    std::vector<Edit> Edits;
    for (size_t I = 2; I < Args.size(); I += 3)
      Edits.push_back({Args[1], static_cast<unsigned>(std::stoi(Args[I])),
                       static_cast<unsigned>(std::stoi(Args[I + 1])),
                       Args[I + 2]});
    llvm::outs() << OrExit(applyEdits(Sources.get(Args[1]).text(), Edits));
  } else {
    std::vector<FileChange> Changes;
    for (size_t I = 1; I < Args.size(); I += 3)
      Changes.push_back(
          {Absolute(Args[I]),
           Args[I + 1] == "-" ? std::nullopt : std::optional(Args[I + 1]),
           Args[I + 2]});
    OrExit(writeChanges(Changes));
  }
}
