#include "Compile.h"
#include "floatclean/Project/FlagWriter.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/Serialize.h"
#include "floatclean/Verify/OutputCache.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace floatclean::verify::amd {
namespace {

/// Raise this when the output's fields change.
constexpr unsigned Version = 1;

std::vector<std::string> flagsFor(const Job &Input) {
  const CompileFlags &Flags = Input.Source.Flags;
  std::vector<std::string> Words = stockClangFlags(Input);
  // hipcc knows where its own are.
  erase(Words, "-nogpulib");
  append_values(Words, Flags.Codegen.DeviceDebug ? "-O0" : "-O3",
                "-gline-tables-only", "-w", "-Wno-everything");
  if (Flags.Lang == Language::OpenCl) {
    Words.emplace_back("-c");
    return Words;
  }
  // The driver has no flag for an object that is neither linked nor bundled.
  append_values(Words, "--no-gpu-bundle-output", "-S", "-Xclang", "-emit-obj");
  if (Flags.RelocatableDeviceCode)
    Words.emplace_back("-fgpu-rdc");
  return Words;
}

/// As a response file has them.
std::string asResponseFile(ArrayRef<std::string> Words) {
  std::string Text;
  for (StringRef Word : Words) {
    for (char C : Word)
      Text += {'\\', C};
    Text += '\n';
  }
  return Text;
}

/// From the list that `-header-include-file` writes.
std::vector<std::string> filesIn(StringRef List, const Scratch &Temporary) {
  std::set<std::string> Files;
  for (StringRef Line : split(List, '\n'))
    if (std::string File = originalPath(Line, Temporary.dir());
        !isWithin(File, Temporary.dir()) && sys::fs::is_regular_file(File))
      Files.insert(File);
  return {Files.begin(), Files.end()};
}

Error runCompiler(const Job &Input, const Toolchain &Tools,
                  const Scratch &Temporary, const std::stop_token &Stop) {
  bool IsHip = Input.Source.Flags.Lang == Language::Hip;
  std::string Source = IsHip ? "unit.hip" : "unit.cl";
  std::vector<std::string> Flags = flagsFor(Input);
  append_values(Flags, "-Xclang", "-sys-header-deps", "-Xclang",
                "-header-include-file", "-Xclang",
                Temporary.path("headers.txt"));
  // HIP 5's hip_fp16.h calls two functions that later Clangs lack.
  if (IsHip && Input.Source.Amd.Major == 5)
    append_values(Flags, "-D__llvm_amdgcn_rcp_f16=__builtin_amdgcn_rcph",
                  "-D__llvm_amdgcn_rcp_2f16(v)=(_Float16(1) / (v))");
  // hipcc starts Clang through a shell, so no text of the user's may be on its
  // command line.
  if (Error Failure = Temporary.write(Source, includeLine(Input.Source.File)))
    return Failure;
  if (Error Failure = Temporary.write("flags.rsp", asResponseFile(Flags)))
    return Failure;
  std::vector<std::string> Words = {Tools.Compiler};
  // Otherwise hipcc would look for the machine's cards, and link.
  if (Tools.IsHipcc)
    append_values(Words, "--offload-arch=" + Input.Architecture.name(), "-c");
  append_values(Words, "@" + Temporary.path("flags.rsp"), "-o",
                Temporary.path("unit.o"), Temporary.path(Source));
  Expected<ProcessResult> Compiler =
      runTool(Words, Temporary, Tools.TimeoutSeconds, Stop);
  if (!Compiler)
    return Compiler.takeError();
  return Compiler->succeeded()
             ? Error::success()
             : quoteFailure(sys::path::filename(Tools.Compiler), Compiler->Err,
                            Temporary);
}

} // namespace

Expected<CompilerOutput> compileJob(const CompileRequest &Request,
                                    const Workspace &Files,
                                    const Toolchain &Tools,
                                    const RunOptions &Run) {
  OutputCache Cache(Request, Files, Run, "amd",
                    serialize(Version, Tools.Compiler, Tools.Objdump,
                              Tools.Version, flagsFor(Request.Input)));
  if (auto Known = deserialize<CompilerOutput>(Cache.load().value_or("")))
    return std::move(*Known);

  Expected<Scratch> Temporary = Scratch::create();
  if (!Temporary)
    return Temporary.takeError();
  Expected<Job> Input = redirectToCopies(Request, Files, *Temporary);
  if (!Input)
    return Input.takeError();
  if (Error Failure = runCompiler(*Input, Tools, *Temporary, Run.Stop))
    return Failure;
  Expected<ProcessResult> Objdump =
      runTool({Tools.Objdump, "-d", "-r", Temporary->path("unit.o")},
              *Temporary, Tools.TimeoutSeconds, Run.Stop);
  if (!Objdump)
    return Objdump.takeError();
  if (!Objdump->succeeded())
    return quoteFailure("llvm-objdump", Objdump->Err, *Temporary);

  CompilerOutput Output{Temporary->read("unit.o"), std::move(Objdump->Out),
                        Temporary->dir()};
  std::vector<std::string> Read =
      filesIn(Temporary->read("headers.txt"), *Temporary);
  if (const std::string &Dir = Input->Source.Amd.DeviceLibraries; !Dir.empty())
    Read.push_back(Dir + "/ocml.bc");
  Cache.save(serialize(Output), Read);
  return Output;
}

} // namespace floatclean::verify::amd
