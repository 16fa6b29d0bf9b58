#include "floatclean/Project/FileKind.h"
#include "floatclean/Core/SourceFile.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace floatclean {

FileKind fileKind(StringRef Path) {
  if (isOpenClFile(Path))
    return FileKind::OpenClSource;
  return StringSwitch<FileKind>(sys::path::extension(Path))
      .Case(".cu", FileKind::CudaSource)
      .Case(".hip", FileKind::HipSource)
      .Cases({".cpp", ".cc", ".cxx", ".c++", ".C"}, FileKind::CxxSource)
      .Case(".c", FileKind::CSource)
      .Case(".cuh", FileKind::CudaHeader)
      .Cases({".h", ".hpp", ".hh", ".hxx", ".h++", ".H"}, FileKind::Header)
      .Cases({".inl", ".inc", ".ipp", ".tpp", ".tcc"}, FileKind::Header)
      .Default(FileKind::Other);
}

Language languageOf(FileKind Kind) {
  switch (Kind) {
  case FileKind::HipSource:
    return Language::Hip;
  case FileKind::OpenClSource:
    return Language::OpenCl;
  case FileKind::CxxSource:
    return Language::Cxx;
  case FileKind::CSource:
    return Language::C;
  default:
    return Language::Cuda;
  }
}

} // namespace floatclean
