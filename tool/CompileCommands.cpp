// floatclean compile-commands

#include "floatclean/Output/CompileCommands.h"
#include "Command.h"
#include "floatclean/Output/Messages.h"

using namespace llvm;

namespace floatclean {
namespace {

struct CompileCommandsOptions : CommonOptions {
  cl::opt<Compiler> For{
      "for", cl::desc("Whose flags to write"), cl::init(Compiler::Clang),
      cl::values(
          clEnumValN(Compiler::Clang, "clang",
                     "For clang-tidy and clangd (default)"),
          clEnumValN(Compiler::Nvcc, "nvcc",
                     "The CUDA sources as floatclean understands them"))};
};

} // namespace

Expected<ExitStatus> runCompileCommands(const CommandLine &Line) {
  CompileCommandsOptions Options;
  if (Error Invalid = Line.parse())
    return Invalid;
  ProjectOptions Wanted = Options.projectOptions(Line);
  Wanted.WithHostUnits = Options.For == Compiler::Clang;
  Expected<Project> Input = openProject(Wanted);
  if (!Input)
    return Input.takeError();

  if (Options.For == Compiler::Clang &&
      any_of(Input->Units, [](const Unit &Source) {
        return Source.Flags.Lang == Language::Cuda && !Source.Cuda;
      }))
    printRemark("there is no CUDA toolkit, without whose headers Clang cannot "
                "parse the CUDA files");
  printCompileCommands(outs(), *Input, Options.For);
  return ExitStatus::Clean;
}

} // namespace floatclean
