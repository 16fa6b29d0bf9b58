#include "floatclean/Driver/Git.h"
#include "floatclean/Core/SourceFiles.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace floatclean {

Expected<std::string> runGit(StringRef Folder, ArrayRef<StringRef> Words) {
  ErrorOr<std::string> Program = sys::findProgramByName("git");
  if (!Program)
    return createStringError("git is not installed");
  SmallString<128> Output;
  SmallString<128> Complaint;
  std::error_code Problem = sys::fs::createTemporaryFile("git", "out", Output);
  FileRemover RemoveOutput(Output, !Problem);
  if (!Problem)
    Problem = sys::fs::createTemporaryFile("git", "err", Complaint);
  FileRemover RemoveComplaint(Complaint, !Problem);
  if (Problem)
    return createStringError("cannot create a temporary file: " +
                             Problem.message());

  std::vector<StringRef> Arguments = {"git", "-C", Folder};
  append_range(Arguments, Words);
  int Status = sys::ExecuteAndWait(*Program, Arguments, std::nullopt,
                                   {"", Output.str(), Complaint.str()});
  SourceFiles Printed;
  if (Status == 0)
    return Printed.get(Output.str().str()).text().str();
  return createStringError("git " + Words.front() + " failed: " +
                           Printed.get(Complaint.str().str()).line(1));
}

std::string commonFolder(ArrayRef<std::string> Files) {
  if (Files.empty())
    return ".";
  StringRef Folder = sys::path::parent_path(Files.front());
  for (StringRef File : Files)
    while (Folder.size() > 1 && !File.starts_with((Folder + "/").str()))
      Folder = sys::path::parent_path(Folder);
  return Folder.str();
}

} // namespace floatclean
