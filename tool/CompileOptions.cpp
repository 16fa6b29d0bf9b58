#include "CompileOptions.h"
#include "floatclean/Lint/CheckSelection.h"
#include "floatclean/Project/Toolkit.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace floatclean::verify;

namespace floatclean {

CompileOptions::CompileOptions()
    : Architectures(
          "arch", cl::CommaSeparated, cl::value_desc("sm_86,gfx90a,..."),
          cl::desc("The architectures (default: the project's first, "
                   "or sm_86 for CUDA and gfx1100 for HIP and OpenCL)")),
      Checks("checks", cl::value_desc("GLOBS"),
             cl::desc("The checks that count, as in 'fp64-*,-fp64-promotion'")),
      Nvcc("nvcc", cl::value_desc("PROGRAM"),
           cl::desc("The compiler (default: the toolkit's)")),
      Nvdisasm("nvdisasm", cl::value_desc("PROGRAM"),
               cl::desc("The disassembler (default: the toolkit's, or the one "
                        "on PATH)")),
      AmdCompiler("amd-compiler", cl::value_desc("PROGRAM"),
                  cl::desc("hipcc or Clang, for AMD's cards (default: the "
                           "build's, ROCm's, or the newest Clang)")) {
  Timeout.setDescription("Give up on a file after this long (default: 120 for "
                         "the checks and 900 for a compiler; 0 for never)");
}

Expected<VerifyOptions> CompileOptions::verifyOptions() const {
  VerifyOptions Options;
  Options.Filter.Checks = join(Checks, ",");
  if (Error Invalid = CheckSelection(Options.Filter.Checks).validate())
    return Invalid;
  Options.Run = runOptions();
  Options.Tools = {.Nvcc = Nvcc,
                   .Nvdisasm = Nvdisasm,
                   .AmdCompiler = AmdCompiler,
                   .ToolkitIsChosen = !CudaPath.empty()};
  if (Timeout.getNumOccurrences())
    Options.Tools.TimeoutSeconds = Timeout;
  for (const std::string &Each : Architectures) {
    // Whether a well-formed name exists is for the compiler to say.
    std::optional<GpuArch> Parsed = GpuArch::parse(Each);
    if (!Parsed)
      return findGpu(Each).takeError();
    if (!is_contained(Options.Architectures, *Parsed))
      Options.Architectures.push_back(*Parsed);
  }
  return Options;
}

Expected<CompileSetup> CompileOptions::setUp(const CommandLine &Line) const {
  CompileSetup Setup;
  if (Error Invalid = verifyOptions().moveInto(Setup.Options))
    return Invalid;
  ProjectOptions Selection = projectOptions(Line);
  for (const GpuArch &Each : Setup.Options.Architectures)
    Selection.Vendors.insert(Each.Maker);
  // The checks should read the headers that this nvcc reads.
  if (Selection.CudaPath.empty() && !Nvcc.empty())
    if (std::optional<Toolkit> Cuda = toolkitOf(Nvcc))
      Selection.CudaPath = Cuda->Root;
  if (Error Failure = openProject(Selection).moveInto(Setup.Input))
    return Failure;
  return Setup;
}

} // namespace floatclean
