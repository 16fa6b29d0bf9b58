#include "Nvcc.h"
#include "Ptxas.h"
#include "floatclean/Frontend/Parse.h"
#include "floatclean/Project/FlagWriter.h"
#include "floatclean/Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace floatclean::verify::nvidia {

/// Whether a path comes through nvcc's quoting and its shell unchanged.
static bool isPlainPath(StringRef Path) {
  return Path.find_first_of("$`\\\"';&|<>\n") == StringRef::npos;
}

/// If a folder or a forced include has an odd name, moves them all into files
/// that no shell reads: the folders into a response file of the host compiler,
/// and the includes into `Source`.
static Error hidePathsFromShell(CompileFlags &Flags, std::string &Source,
                                const Scratch &Temporary) {
  if (!all_of(Flags.ForcedIncludes, isPlainPath))
    for (const std::string &Header : std::exchange(Flags.ForcedIncludes, {}))
      Source += includeLine(Header);
  if (all_of(concat<std::string>(Flags.QuoteIncludeDirs, Flags.IncludeDirs,
                                 Flags.SystemIncludeDirs),
             isPlainPath))
    return Error::success();
  std::string Text;
  for (auto [Flag, Dirs] : {std::pair("-iquote", &Flags.QuoteIncludeDirs),
                            std::pair("-I", &Flags.IncludeDirs),
                            std::pair("-isystem", &Flags.SystemIncludeDirs)})
    for (const std::string &Dir : std::exchange(*Dirs, {})) {
      Text += Flag;
      for (char C : Dir)
        Text += {'\\', C};
      Text += '\n';
    }
  Flags.HostFlags.push_back("@\"" + Temporary.path("folders.rsp") + '"');
  return Temporary.write("folders.rsp", Text);
}

/// nvcc starts its own tools through a shell, and quotes too little for it.
static Error refuseShellCode(const CompileFlags &Flags,
                             ArrayRef<std::string> Words) {
  auto Refuse = [](StringRef Word) {
    return createStringError("nvcc would hand '" + Word +
                             "' to a shell, which would run a part of it");
  };
  for (StringRef Word : Words)
    if (Word.contains("$(") || Word.contains("${") ||
        Word.find_first_of("`\n") != StringRef::npos)
      return Refuse(Word);
  // nvcc does not quote these flags at all.
  for (StringRef Word :
       concat<const std::string>(Flags.HostFlags, Flags.DeviceCodeFlags))
    if (Word.find_first_of(";&|<>") != StringRef::npos)
      return Refuse(Word);
  return Error::success();
}

/// HIP's own layer over CUDA works only with the toolkits of its time. Device
/// code needs no more of it than the built-in declarations have.
static Error addHipHeaders(CompileFlags &Flags, const Scratch &Temporary) {
  for (const auto &[Name, Text] : builtinHipHeaders())
    if (Error Failure = Temporary.write(Name, Text))
      return Failure;
  Flags.SystemIncludeDirs.insert(Flags.SystemIncludeDirs.begin(),
                                 Temporary.path("hip"));
  Flags.SystemIncludeDirs.push_back(Temporary.path("hip-libraries"));
  return Error::success();
}

/// The files in the line markers of the preprocessor's output.
static std::vector<std::string> filesIn(StringRef Preprocessed,
                                        const NvccOutput &Output) {
  std::set<StringRef> Names;
  for (StringRef Line : split(Preprocessed, '\n'))
    if (Line.starts_with("# "))
      Names.insert(Line.split('"').second.rsplit('"').first);
  std::set<std::string> Files;
  for (StringRef Name : Names) {
    std::string File = originalPath(unescapePath(Name), Output.ScratchDir);
    if (!isWithin(File, Output.ScratchDir) && sys::fs::is_regular_file(File))
      Files.insert(File);
  }
  return {Files.begin(), Files.end()};
}

/// Compiles `unit.cu` of `Temporary`, and keeps the intermediate files there.
static std::vector<std::string>
commandFor(const Job &Input, const Toolchain &Tools, const Scratch &Temporary) {
  std::vector<std::string> Words = {Tools.Nvcc, "-cubin"};
  append_range(Words, nvccFlags(Input));
  // -G has line information of its own.
  if (!Input.Source.Flags.Codegen.DeviceDebug)
    Words.emplace_back("-lineinfo");
  append_values(Words, "-Xptxas=-v,--warn-on-double-precision-use",
                "-Wno-deprecated-gpu-targets", "--keep", "--keep-dir",
                Temporary.dir(), "-o", Temporary.path("unit.cubin"),
                Temporary.path("unit.cu"));
  return Words;
}

Expected<NvccOutput> runNvcc(const CompileRequest &Request,
                             const Workspace &Files, const Toolchain &Tools,
                             const std::stop_token &Stop) {
  Expected<Scratch> Temporary = Scratch::create();
  if (!Temporary)
    return Temporary.takeError();
  Job Input;
  if (Error Failure =
          redirectToCopies(Request, Files, *Temporary).moveInto(Input))
    return Failure;
  if (Input.Source.Flags.isHipOnNvidia())
    if (Error Failure = addHipHeaders(Input.Source.Flags, *Temporary))
      return Failure;

  std::string Source;
  if (Error Failure =
          hidePathsFromShell(Input.Source.Flags, Source, *Temporary))
    return Failure;
  // The source is included, so that its name never reaches nvcc's shell.
  if (Error Failure =
          Temporary->write("unit.cu", Source + includeLine(Input.Source.File)))
    return Failure;

  std::vector<std::string> Words = commandFor(Input, Tools, *Temporary);
  if (Error Unsafe = refuseShellCode(Request.Input.Source.Flags, Words))
    return Unsafe;
  Expected<ProcessResult> Nvcc =
      runTool(Words, *Temporary, Tools.TimeoutSeconds, Stop);
  if (!Nvcc)
    return Nvcc.takeError();

  NvccOutput Output{.Log = Nvcc->Out + Nvcc->Err,
                    .Ptx = Temporary->read("unit.ptx"),
                    .Cubin = Temporary->read("unit.cubin"),
                    .ScratchDir = Temporary->dir()};
  if (!Nvcc->succeeded())
    return quoteFailure("nvcc", parsePtxasLog(Output.Log).OtherMessages,
                        *Temporary);
  if (Output.Ptx.empty() || Output.Cubin.empty())
    return createStringError("nvcc wrote no machine code");
  Output.FilesRead = filesIn(Temporary->read("unit.cpp1.ii"), Output);
  return Output;
}

Error disassemble(NvccOutput &Output, const Toolchain &Tools,
                  const std::stop_token &Stop) {
  Expected<Scratch> Temporary = Scratch::create();
  if (!Temporary)
    return Temporary.takeError();
  if (Error Failure = Temporary->write("unit.cubin", Output.Cubin))
    return Failure;
  Expected<ProcessResult> Nvdisasm =
      runTool({Tools.Nvdisasm, "-c", "-gp", Temporary->path("unit.cubin")},
              *Temporary, Tools.TimeoutSeconds, Stop);
  if (!Nvdisasm)
    return Nvdisasm.takeError();
  if (!Nvdisasm->succeeded())
    return quoteFailure("nvdisasm", Nvdisasm->Err, *Temporary);
  // A listing in a form that we cannot read must not pass for one without FP64.
  if (StringRef(Output.Ptx).contains(".entry ") &&
      !StringRef(Nvdisasm->Out).contains("STO_CUDA_ENTRY"))
    return createStringError("nvdisasm printed none of the kernels");
  Output.Sass = std::move(Nvdisasm->Out);
  return Error::success();
}

} // namespace floatclean::verify::nvidia
