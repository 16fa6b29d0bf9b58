#include "EmbeddedHeaders.h"
#include "floatclean/Core/HipNames.h"
#include "floatclean/Frontend/Parse.h"
#include "llvm/ADT/StringExtras.h"

namespace floatclean {
namespace {

struct EmbeddedHeader {
  llvm::StringLiteral Name;
  llvm::StringLiteral Text;
};

constexpr EmbeddedHeader Headers[] = {
#include "EmbeddedHeaders.inc"
};

struct StandIn {
  llvm::StringLiteral Name;
  /// The files of headers/pytorch that it includes, with blanks between them.
  llvm::StringLiteral Parts;
};

constexpr StandIn PyTorchHeaders[] = {
#include "PyTorchHeaders.def"
};

/// Most of HIP is CUDA under other names, so these of its headers are made from
/// CUDA's. Each goes into the folder beside it.
constexpr std::pair<llvm::StringRef, llvm::StringRef> RenamedForHip[] = {
    {"hip/hip/renamed/",
     "cooperative_groups.h crt/atomics.h crt/c_and_cxx.h crt/intrinsics.h "
     "crt/short_float.h crt/textures.h cuComplex.h cuda_bf16.h cuda_fp16.h "
     "cuda_runtime.h cuda_runtime_api.h driver_types.h library_types.h "
     "texture_types.h"},
    {"hip-libraries/renamed/",
     "crt/c_and_cxx.h cublas_v2.h cufft.h curand.h curand_kernel.h"}};

} // namespace

std::map<std::string, std::string> builtinHipHeaders() {
  std::map<std::string, std::string> Texts;
  for (const EmbeddedHeader &Header : Headers) {
    llvm::StringRef Name = Header.Name;
    if (Name.starts_with("hip/") || Name.starts_with("hip-libraries/"))
      Texts[Name.str()] = Header.Text;
    else if (Name.consume_front("cuda/"))
      for (auto [Folder, Names] : RenamedForHip)
        if (is_contained(llvm::split(Names, ' '), Name))
          Texts[Folder.str() + inHipNames(Name)] = inHipNames(Header.Text);
  }
  return Texts;
}

bool isOfferedHip(const Unit &Source) {
  const CompileFlags &Flags = Source.Flags;
  return Flags.Lang == Language::Hip || Flags.isHipOnNvidia() ||
         (!hasDeviceSide(Flags.Lang) && Flags.isHipOnAmd());
}

std::vector<std::string> builtinHeaderNames() {
  std::vector<std::string> Names;
  // Those in a subfolder are on the include path, but for PyTorch's parts.
  for (const EmbeddedHeader &Header : Headers)
    if (auto [Folder, Name] = Header.Name.split('/');
        !Name.empty() && Folder != "pytorch" && !Name.contains("renamed/"))
      Names.push_back(Name.str());
  return Names;
}

void addEmbeddedHeaders(llvm::vfs::InMemoryFileSystem &Files,
                        const Unit &Source) {
  if (isOfferedHip(Source))
    for (const auto &[Name, Text] : builtinHipHeaders())
      Files.addFile(EmbeddedRoot + "/" + Name, /*ModificationTime=*/0,
                    llvm::MemoryBuffer::getMemBufferCopy(Text));
  for (const EmbeddedHeader &Header : Headers)
    Files.addFile(EmbeddedRoot + "/" + Header.Name, /*ModificationTime=*/0,
                  llvm::MemoryBuffer::getMemBuffer(Header.Text));
  for (const StandIn &Header : PyTorchHeaders) {
    std::string Text;
    for (llvm::StringRef Part : llvm::split(Header.Parts, ' '))
      Text +=
          ("#include <" + EmbeddedRoot + "/pytorch/" + Part + ".h>\n").str();
    Files.addFile(PyTorchStandIns + "/" + Header.Name, /*ModificationTime=*/0,
                  llvm::MemoryBuffer::getMemBufferCopy(Text));
  }
}

} // namespace floatclean
