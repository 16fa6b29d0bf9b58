// The libraries that CUDA projects are built on, as far as their names tell.

#ifndef FLOATCLEAN_PROJECT_FRAMEWORKS_H
#define FLOATCLEAN_PROJECT_FRAMEWORKS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace floatclean {

struct Framework {
  llvm::StringRef Name;
  /// What the names of its headers start with.
  llvm::ArrayRef<llvm::StringRef> HeaderPrefixes;
  /// How to give floatclean its headers, if not by their folder.
  llvm::StringRef Cure;
  /// The same as `HeaderPrefixes`, for those that its build writes.
  llvm::ArrayRef<llvm::StringRef> GeneratedPrefixes;
  /// Its macros that mark device code, if it is configured for CUDA.
  llvm::ArrayRef<llvm::StringRef> DeviceMacros;
  /// The CMake option that so configures it.
  llvm::StringRef CudaOption;
  /// A file by which a copy of its whole source tree is known.
  llvm::StringRef TreeMark;

  bool generates(llvm::StringRef Header) const;
};

llvm::ArrayRef<Framework> allFrameworks();

/// `Header` is spelt as in an `#include`. Both return null if there is none.
const Framework *frameworkOfHeader(llvm::StringRef Header);

/// Whether an `#include` of this name needs the one vendor's toolkit.
bool isRocmHeader(llvm::StringRef Header);
bool isCudaHeader(llvm::StringRef Header);
const Framework *frameworkOfDeviceMacro(llvm::StringRef Word);

/// Null unless `Folder` is the top of a framework's source tree.
const Framework *frameworkAt(llvm::StringRef Folder);

/// Whether a path looks like that of a portability layer's own header.
bool isFrameworkFile(llvm::StringRef Path);

} // namespace floatclean

#endif
