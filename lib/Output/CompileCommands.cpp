#include "floatclean/Output/CompileCommands.h"
#include "floatclean/Project/FlagWriter.h"
#include "floatclean/Support/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace floatclean {

static std::vector<std::string> commandFor(const Job &TheJob, Compiler For) {
  const Unit &Source = TheJob.Source;
  std::vector<std::string> Words;
  if (For == Compiler::Nvcc) {
    Words = {Source.Cuda && !Source.Cuda->Nvcc.empty() ? Source.Cuda->Nvcc
                                                       : "nvcc"};
    append_range(Words, nvccFlags(TheJob));
  } else {
    Words = {is_contained({Language::C, Language::OpenCl}, Source.Flags.Lang)
                 ? "clang"
                 : "clang++"};
    append_range(Words, stockClangFlags(TheJob));
  }
  append_values(Words, "-c", Source.File);
  return Words;
}

static void printEntry(raw_ostream &OS, const Job &TheJob, Compiler For) {
  const std::string &File = TheJob.Source.File;
  json::OStream Json(OS);
  Json.object([&] {
    Json.attribute("file", validUtf8(File));
    Json.attributeArray("arguments", [&] {
      for (const std::string &Word : commandFor(TheJob, For))
        Json.value(validUtf8(Word));
    });
    Json.attribute("output", TranslatedOutput);
    Json.attribute("directory", validUtf8(sys::path::parent_path(File)));
  });
}

void printCompileCommands(raw_ostream &OS, const Project &Input, Compiler For) {
  ListSeparator Comma(",");
  OS << '[';
  for (const Unit &Source : concat<const Unit>(Input.Units, Input.Headers)) {
    if (For == Compiler::Nvcc && Source.Flags.Lang != Language::Cuda)
      continue;
    std::vector<GpuArch> Architectures = Source.Flags.Architectures;
    if (Architectures.empty())
      Architectures.push_back(Source.firstArchitecture());
    // clang-tidy would repeat its findings for each architecture.
    if (For == Compiler::Clang)
      Architectures = {Architectures.back()};
    for (const GpuArch &Architecture : Architectures)
      printEntry(OS << Comma << '\n', {Source, Side::Device, Architecture},
                 For);
  }
  OS << "\n]\n";
}

} // namespace floatclean
