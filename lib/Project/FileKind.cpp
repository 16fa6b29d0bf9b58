#include "floatclean/Project/FileKind.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace floatclean {

FileKind fileKind(StringRef Path) {
  return StringSwitch<FileKind>(sys::path::extension(Path))
      .Case(".cu", FileKind::CudaSource)
      .Cases({".cpp", ".cc", ".cxx", ".c++", ".C"}, FileKind::CxxSource)
      .Case(".c", FileKind::CSource)
      .Case(".cuh", FileKind::CudaHeader)
      .Cases({".h", ".hpp", ".hh", ".hxx", ".h++", ".H"}, FileKind::Header)
      .Cases({".inl", ".inc", ".ipp", ".tpp", ".tcc"}, FileKind::Header)
      .Default(FileKind::Other);
}

} // namespace floatclean
