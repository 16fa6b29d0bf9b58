#include "floatclean/Verify/Compile.h"
#include "RunTool.h"
#include "floatclean/Project/FlagWriter.h"
#include "floatclean/Verify/Ptxas.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace floatclean::sass {

/// The folder of the scratch space under which an overlay's files lie, each at
/// its own absolute path.
static constexpr StringRef OverlayFolder = "overlay";

std::string Compilation::originalPath(StringRef Path) const {
  SmallString<128> Result(Path);
  if (Path.consume_front((ScratchDir + "/" + OverlayFolder).str())) {
    // The overlay has no symbolic links for `..` to back out of.
    Result = Path;
    sys::path::remove_dots(Result, /*remove_dot_dot=*/true);
  }
  SmallString<128> Real;
  return (sys::fs::real_path(Result, Real) ? Result : Real).str().str();
}

/// nvcc starts its own tools through a shell, and quotes too little for it.
static Error refuseShellCode(const Job &Work, ArrayRef<std::string> Words) {
  auto Refuse = [](StringRef Word) {
    return createStringError("nvcc would hand '" + Word +
                             "' to a shell, which would run a part of it");
  };
  for (StringRef Word : Words)
    if (Word.contains("$(") || Word.contains("${") ||
        Word.find_first_of("`\n") != StringRef::npos)
      return Refuse(Word);
  // These it does not quote at all.
  const CompileFlags &Flags = Work.Source.Flags;
  for (StringRef Word : concat<const std::string>(
           Flags.HostFlags, Flags.DeviceCodeFlags, Flags.QuoteIncludeDirs))
    if (Word.find_first_of(";&|<>") != StringRef::npos)
      return Refuse(Word);
  return Error::success();
}

/// Writes `Texts` under `Root`, and makes `Source` look there first.
static Error applyOverlay(const Overlay &Texts, const Scratch &Temporary,
                          Unit &Source) {
  std::string Root = Temporary.path(OverlayFolder);
  for (const auto &[File, Text] : Texts)
    if (Error Failure = Temporary.write(OverlayFolder + File, Text))
      return Failure;
  auto Redirect = [&](std::string &File) {
    if (Texts.contains(File))
      File = Root + File;
  };
  CompileFlags &Flags = Source.Flags;
  for (std::vector<std::string> *Dirs :
       {&Flags.QuoteIncludeDirs, &Flags.IncludeDirs}) {
    std::vector<std::string> Both;
    for (const std::string &Dir : *Dirs) {
      SmallString<128> Real;
      if (!sys::fs::real_path(Dir, Real) &&
          !sys::fs::create_directories(Root + Real))
        Both.push_back((Root + Real).str());
      Both.push_back(Dir);
    }
    *Dirs = std::move(Both);
  }
  // For a neighbour that only nvcc reads, or that is a symbolic link.
  Flags.IncludeDirs.push_back(sys::path::parent_path(Source.File).str());
  for_each(Flags.ForcedIncludes, Redirect);
  Redirect(Source.File);
  return Error::success();
}

/// The files in the line markers of the preprocessor's output.
static std::vector<std::string> filesIn(StringRef Preprocessed,
                                        const Compilation &Result) {
  std::set<StringRef> Spellings;
  for (StringRef Line : split(Preprocessed, '\n'))
    if (Line.starts_with("# "))
      Spellings.insert(Line.split('"').second.rsplit('"').first);
  std::set<std::string> Files;
  for (StringRef Spelling : Spellings) {
    std::string File = Result.originalPath(unescapePath(Spelling));
    if (!StringRef(File).starts_with(Result.ScratchDir) &&
        sys::fs::is_regular_file(File))
      Files.insert(File);
  }
  return {Files.begin(), Files.end()};
}

/// Quotes `Messages` from the first error on.
static Error rejection(StringRef Program, StringRef Messages,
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

Expected<Compilation> compile(const Job &Work, const Tools &Programs,
                              const Overlay &Texts) {
  Expected<Scratch> Temporary = Scratch::create();
  if (!Temporary)
    return Temporary.takeError();
  Job Actual = Work;
  if (!Texts.empty())
    if (Error Failure = applyOverlay(Texts, *Temporary, Actual.Source))
      return Failure;

  // Included, the file's name never reaches nvcc's shell.
  const std::string &File = Actual.Source.File;
  if (Error Failure =
          Temporary->write("unit.cu", StringRef(File).contains('"')
                                          ? "#include <" + File + ">\n"
                                          : "#include \"" + File + "\"\n"))
    return Failure;

  std::vector<std::string> Words = {Programs.Nvcc, "-cubin"};
  append_range(Words, nvccFlags(Actual));
  if (!Work.Source.Flags.Codegen.DeviceDebug)
    Words.emplace_back("-lineinfo");
  append_values(Words, "-Xptxas=-v,--warn-on-double-precision-use",
                "-Wno-deprecated-gpu-targets", "--keep", "--keep-dir",
                Temporary->dir(), "-o", Temporary->path("unit.cubin"),
                Temporary->path("unit.cu"));
  if (Error Unsafe = refuseShellCode(Work, Words))
    return Unsafe;
  Expected<ProcessResult> Output =
      runTool(Words, *Temporary, Programs.TimeoutSeconds);
  if (!Output)
    return Output.takeError();

  Compilation Result{Output->Out + Output->Err, Temporary->read("unit.ptx"),
                     Temporary->read("unit.cubin"), "", Temporary->dir()};
  if (!Output->succeeded())
    return rejection("nvcc", parsePtxasLog(Result.Log).OtherMessages,
                     *Temporary);
  if (Result.Ptx.empty() || Result.Cubin.empty())
    return createStringError("nvcc wrote no machine code");
  Result.FilesRead = filesIn(Temporary->read("unit.cpp1.ii"), Result);
  return Result;
}

Error disassemble(Compilation &Result, const Tools &Programs) {
  Expected<Scratch> Temporary = Scratch::create();
  if (!Temporary)
    return Temporary.takeError();
  if (Error Failure = Temporary->write("unit.cubin", Result.Cubin))
    return Failure;
  Expected<ProcessResult> Output =
      runTool({Programs.Nvdisasm, "-c", "-gp", Temporary->path("unit.cubin")},
              *Temporary, Programs.TimeoutSeconds);
  if (!Output)
    return Output.takeError();
  if (!Output->succeeded())
    return rejection("nvdisasm", Output->Err, *Temporary);
  // Code that goes unread would pass for clean.
  if (StringRef(Result.Ptx).contains(".entry ") &&
      !StringRef(Output->Out).contains("STO_CUDA_ENTRY"))
    return createStringError("nvdisasm printed none of the kernels");
  Result.Sass = std::move(Output->Out);
  return Error::success();
}

} // namespace floatclean::sass
