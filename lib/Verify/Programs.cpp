#include "floatclean/Verify/Programs.h"
#include "floatclean/Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include <cstring>

using namespace llvm;

namespace floatclean::verify {

/// The folder of the scratch space that holds the copies of the user's files,
/// each at its own absolute path.
static constexpr StringRef CopiesFolder = "overlay";

std::string findProgram(StringRef Name) {
  ErrorOr<std::string> Path = sys::findProgramByName(Name);
  return Path && sys::fs::can_execute(*Path) ? *Path : "";
}

Expected<ProcessResult> runTool(std::vector<std::string> Words,
                                const Scratch &Temporary,
                                unsigned TimeoutSeconds,
                                const std::stop_token &Stop) {
  std::string Program = Words.front();
  // The flags in these variables are already part of the job, less those that
  // name outputs or hide warnings.
  Expected<ProcessResult> Tool =
      runProcess({.Words = std::move(Words),
                  .Environment = {{"TMPDIR", Temporary.dir()},
                                  {"NVCC_PREPEND_FLAGS", std::nullopt},
                                  {"NVCC_APPEND_FLAGS", std::nullopt},
                                  {"HIPCC_COMPILE_FLAGS_APPEND", std::nullopt}},
                  .TimeoutSeconds = TimeoutSeconds,
                  .Stop = Stop});
  if (!Tool)
    return createStringError("cannot run " + Program + ": " +
                             toString(Tool.takeError()));
  StringRef Name = sys::path::filename(Program);
  if (Tool->How == ProcessResult::Ending::Exited)
    return Tool;
  if (Tool->How == ProcessResult::Ending::Signalled)
    return createStringError(Name + " failed: " + strsignal(Tool->Code));
  if (Tool->How == ProcessResult::Ending::TimedOut)
    return createStringError(
        formatv("{0} timed out after {1} s; --timeout raises the limit", Name,
                TimeoutSeconds));
  return createStringError(Name + " was cancelled");
}

Expected<ProcessResult> askTool(std::vector<std::string> Words,
                                unsigned TimeoutSeconds,
                                const std::stop_token &Stop) {
  // A program that takes longer over such a question has hung.
  constexpr unsigned PatienceSeconds = 30;
  DeferredInterrupt CleanUpFirst;
  Expected<Scratch> Temporary = Scratch::create();
  if (!Temporary)
    return Temporary.takeError();
  Expected<ProcessResult> Output = runTool(
      Words, *Temporary, std::min(TimeoutSeconds, PatienceSeconds), Stop);
  if (Output && !Output->succeeded())
    return createStringError("'" + join(Words, " ") + "' failed\n" +
                             Output->Err);
  return Output;
}

Error quoteFailure(StringRef Program, StringRef Messages,
                   const Scratch &Temporary) {
  constexpr size_t MaxLines = 24;
  SmallVector<StringRef> Lines;
  Messages.split(Lines, '\n', -1, /*KeepEmpty=*/false);
  // They name the file that includes the unit, which the user never wrote.
  erase_if(Lines, [&](StringRef Line) {
    return Line.contains("from " + Temporary.dir()) ||
           Line.contains("in the compilation of");
  });
  ArrayRef<StringRef> Shown = ArrayRef(Lines).drop_until([](StringRef Line) {
    return Line.contains("error") || Line.contains("fatal");
  });
  if (Shown.empty())
    Shown = Lines;
  return createStringError(Program + " failed:\n" +
                           join(Shown.take_front(MaxLines), "\n") +
                           (Shown.size() > MaxLines ? "\n..." : ""));
}

std::string includeLine(const std::string &File) {
  return StringRef(File).contains('"') ? "#include <" + File + ">\n"
                                       : "#include \"" + File + "\"\n";
}

Expected<Job> redirectToCopies(const CompileRequest &Request,
                               const Workspace &Files,
                               const Scratch &Temporary) {
  if (!Request.readsOverlay(Files))
    return Request.Input;
  // The unchanged ones are copied too, since an `#include` in quotes looks
  // beside its own file first, and would find the original.
  for (const std::string &File : Request.UserFiles)
    if (Error Failure =
            Temporary.write(CopiesFolder + File, Files.get(File).text()))
      return Failure;
  auto CopyOf = [&](StringRef Path) {
    return Temporary.path(CopiesFolder + Path);
  };
  auto Redirect = [&](std::string &File) {
    if (Request.UserFiles.contains(File))
      File = CopyOf(File);
  };
  auto SearchCopiesFirst = [&](std::vector<std::string> &Dirs) {
    for (const std::string &Dir : std::exchange(Dirs, {})) {
      // Even a folder without copies must exist, for `#include "../a.h"`.
      if (std::string Copy = CopyOf(realPath(Dir));
          Files.exists(Dir) && !sys::fs::create_directories(Copy))
        Dirs.push_back(Copy);
      Dirs.push_back(Dir);
    }
  };

  Job Result = Request.Input;
  CompileFlags &Flags = Result.Source.Flags;
  SearchCopiesFirst(Flags.QuoteIncludeDirs);
  SearchCopiesFirst(Flags.IncludeDirs);
  // For a neighbour that only the compiler reads, or that is a symbolic link.
  Flags.IncludeDirs.push_back(sys::path::parent_path(Result.Source.File).str());
  for_each(Flags.ForcedIncludes, Redirect);
  Redirect(Result.Source.File);
  return Result;
}

std::string originalPath(StringRef Path, StringRef ScratchDir) {
  // The copies have no symbolic links for `..` to back out of.
  std::string File = Path.consume_front(joinPath(ScratchDir, CopiesFolder))
                         ? withoutDots(Path)
                         : Path.str();
  // A `#line` directive can name anything.
  return sys::fs::exists(File) ? realPath(File) : File;
}

} // namespace floatclean::verify
