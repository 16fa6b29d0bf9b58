// Picks the subcommand and turns its outcome into the exit status.

#include "Command.h"
#include "floatclean/Engine/Task.h"
#include "floatclean/Output/Messages.h"
#include "floatclean/Project/Rocm.h"
#include "floatclean/Project/Toolkit.h"
#include "floatclean/Support/Shell.h"
#include "floatclean/Support/Wording.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Process.h"
#include <csignal>

using namespace llvm;
using namespace floatclean;

namespace {

struct Command {
  StringRef Name;
  Expected<ExitStatus> (*Run)(const CommandLine &);
  StringRef Summary;
};

const Command Commands[] = {
#define FLOATCLEAN_COMMAND(Name, Function, Summary) {Name, Function, Summary},
#include "Commands.def"
};

void printUsage(raw_ostream &OS) {
  OS << "floatclean finds, prices and removes precision and memory-width "
        "mistakes in CUDA, HIP and OpenCL code.\n\n"
        "Usage: floatclean COMMAND [OPTIONS] [PATH...] "
        "[-- NVCC_OR_CLANG_FLAGS]\n\nCommands:\n";
  for (const Command &Current : Commands)
    OS << "  " << left_justify(Current.Name, 18) << Current.Summary << '\n';
  OS << "\nA path is a file or a folder; the default is the current folder.\n"
        "'floatclean COMMAND --help' lists a command's options, and\n"
        "'floatclean --version' names the LLVM, the CUDA toolkit and the ROCm "
        "in use.\n\n"
        "Exit status: 0 clean, 1 warnings remain, 2 the command failed.\n";
}

Expected<ExitStatus> printVersion(const CommandLine &Line) {
  CommonOptions Options;
  if (Error Invalid = Line.parse())
    return Invalid;
  Expected<std::optional<Toolkit>> Cuda = findToolkit(Options.CudaPath);
  if (!Cuda)
    return Cuda.takeError();
  Expected<Rocm> Amd = findRocm(Options.RocmPath);
  if (!Amd)
    return Amd.takeError();
  outs() << "floatclean " << programVersion()
         << "\nLLVM " LLVM_VERSION_STRING "\n";
  if (const std::optional<Toolkit> &Found = *Cuda)
    outs() << "CUDA " << Found->Major << '.' << Found->Minor << " in "
           << Found->Root << '\n';
  else
    outs() << "CUDA declarations built in (no toolkit)\n";
  if (Amd->IncludeDir.empty())
    outs() << "HIP declarations built in (no ROCm)\n";
  else
    outs() << "HIP " << Amd->Major << '.' << Amd->Minor << " in " << Amd->Root
           << '\n';
  return ExitStatus::Clean;
}

Expected<ExitStatus> dispatch(ArrayRef<const char *> Words) {
  if (Words.empty()) {
    printUsage(errs());
    return ExitStatus::Failure;
  }
  StringRef Name = Words.front();
  if (Name == "help" && Words.size() > 1)
    return dispatch({Words[1], "--help"});
  if (Name == "--help" || Name == "-h" || Name == "help") {
    printUsage(outs());
    return ExitStatus::Clean;
  }
  if (Name == "--version" || Name == "version")
    return printVersion(
        {Name, "Print the versions in use", Words.drop_front()});

  std::vector<StringRef> Names;
  for (const Command &Current : Commands) {
    if (Current.Name == Name)
      return Current.Run(
          CommandLine(Name, Current.Summary, Words.drop_front()));
    Names.push_back(Current.Name);
  }
  bool LacksCommand = Name.starts_with("-") || sys::fs::exists(Name);
  return createStringError(
      "'" + Name + "' is not a command; did you mean 'floatclean " +
      (LacksCommand ? "check " + Name.str() : nearestName(Name, Names).str()) +
      "'?");
}

/// Follows no-color.org and bixense.com/clicolors.
void chooseColour(raw_fd_ostream &Stream) {
  auto IsSet = [](StringRef Variable) {
    return !sys::Process::GetEnv(Variable).value_or("").empty();
  };
  Stream.enable_colors(!IsSet("NO_COLOR") &&
                       (IsSet("CLICOLOR_FORCE") || Stream.has_colors()));
}

} // namespace

int main(int Count, const char **Words) {
  superviseIfAsked(ArrayRef(Words, Count));
  // A file size limit then fails a write, as a full disk does.
  std::signal(SIGXFSZ, SIG_IGN);
  serveJobIfWorker(ArrayRef(Words, Count));
  chooseColour(outs());
  chooseColour(errs());

  Expected<ExitStatus> Outcome = dispatch(ArrayRef(Words, Count).drop_front());
  ExitStatus Status = Outcome ? *Outcome : ExitStatus::Failure;
  handleAllErrors(Outcome.takeError(), [](const ErrorInfoBase &Failure) {
    printError(Failure.message());
  });
  outs().flush();
  if (outs().has_error()) {
    printError("cannot write the results: " + outs().error().message());
    outs().clear_error();
    Status = ExitStatus::Failure;
  }
  errs().clear_error();
  return static_cast<int>(Status);
}
