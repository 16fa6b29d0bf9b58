// What a file's name says about it.

#ifndef FLOATCLEAN_PROJECT_FILEKIND_H
#define FLOATCLEAN_PROJECT_FILEKIND_H

#include "floatclean/Core/Target.h"
#include "llvm/ADT/StringRef.h"

namespace floatclean {

enum class FileKind {
  Other,
  CudaSource,
  HipSource,
  OpenClSource,
  CxxSource,
  CSource,
  CudaHeader,
  Header
};

FileKind fileKind(llvm::StringRef Path);

/// What a compiler takes such a file for; CUDA if the name does not tell.
Language languageOf(FileKind Kind);

inline bool isHeader(FileKind Kind) {
  return Kind == FileKind::CudaHeader || Kind == FileKind::Header;
}

inline bool isSource(FileKind Kind) {
  return Kind != FileKind::Other && !isHeader(Kind);
}

} // namespace floatclean

#endif
