// floatclean compile-commands

#include "Command.h"
#include "floatclean/Output/Messages.h"
#include "floatclean/Project/FlagReader.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace floatclean {
namespace {

enum class Compiler { Clang, Nvcc };

struct CompileCommandsOptions : CommonOptions {
  cl::opt<Compiler> For{
      "for", cl::desc("Whose flags to write"), cl::init(Compiler::Clang),
      cl::values(clEnumValN(Compiler::Clang, "clang",
                            "For clang-tidy and clangd (default)"),
                 clEnumValN(Compiler::Nvcc, "nvcc",
                            "The CUDA files as floatclean understands them"))};
};

std::vector<std::string> commandFor(const Job &Work, Compiler For) {
  const Unit &Source = Work.Source;
  std::vector<std::string> Words;
  if (For == Compiler::Nvcc) {
    Words = {Source.Cuda && !Source.Cuda->Nvcc.empty() ? Source.Cuda->Nvcc
                                                       : "nvcc"};
    append_range(Words, nvccFlags(Work));
  } else {
    Words = {Source.Flags.Lang == Language::C ? "clang" : "clang++"};
    append_range(Words, stockClangFlags(Work));
  }
  append_values(Words, "-c", Source.File);
  return Words;
}

/// An entry stands on one line, for grep.
void printEntries(const Unit &Source, Compiler For, ListSeparator &Comma) {
  std::vector<std::string> Architectures = Source.Flags.Architectures;
  // clang-tidy would repeat its findings for each architecture.
  if (For == Compiler::Clang && Architectures.size() > 1)
    Architectures = {Architectures.back()};
  if (Architectures.empty())
    Architectures = {Job().Architecture};
  for (const std::string &Architecture : Architectures) {
    outs() << Comma << '\n';
    json::OStream Json(outs());
    auto Text = [](StringRef Bytes) {
      return json::isUTF8(Bytes) ? Bytes.str() : json::fixUTF8(Bytes);
    };
    Json.object([&] {
      Json.attribute("file", Text(Source.File));
      Json.attributeArray("arguments", [&] {
        for (const std::string &Word :
             commandFor({Source, Side::Device, Architecture}, For))
          Json.value(Text(Word));
      });
      Json.attribute("output", TranslatedOutput);
      Json.attribute("directory", Text(sys::path::parent_path(Source.File)));
    });
  }
}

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
  ListSeparator Comma(",");
  outs() << '[';
  for (const Unit &Source : concat<const Unit>(Input->Units, Input->Headers))
    printEntries(Source, Options.For, Comma);
  outs() << "\n]\n";
  return ExitStatus::Clean;
}

} // namespace floatclean
