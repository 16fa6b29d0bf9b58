// Finds an installed CUDA toolkit.

#ifndef FLOATCLEAN_PROJECT_TOOLKIT_H
#define FLOATCLEAN_PROJECT_TOOLKIT_H

#include "floatclean/Core/Job.h"
#include "llvm/Support/Error.h"

namespace floatclean {

/// The toolkit whose root or target folder is `Dir`.
std::optional<Toolkit> toolkitAt(llvm::StringRef Dir);

/// The toolkit of this nvcc, which is a path or a name on `PATH`.
std::optional<Toolkit> toolkitOf(llvm::StringRef Nvcc);

/// What `--cuda-path` selects: a folder, which must hold a toolkit; `none`; or,
/// if it is empty, the first toolkit in the usual places.
llvm::Expected<std::optional<Toolkit>> findToolkit(llvm::StringRef CudaPath);

/// The path of a program such as `nvdisasm`: beside the toolkit's nvcc, else in
/// the places where toolkits are looked for. Empty if there is none.
std::string findToolkitProgram(const Toolkit &Cuda, llvm::StringRef Name);

} // namespace floatclean

#endif
