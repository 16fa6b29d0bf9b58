// Compiles a job to machine code with nvcc, and disassembles it.

#ifndef FLOATCLEAN_VERIFY_COMPILE_H
#define FLOATCLEAN_VERIFY_COMPILE_H

#include "floatclean/Core/Job.h"
#include "llvm/Support/Error.h"
#include <map>

namespace floatclean::sass {

/// What the user said about the programs; all may be empty.
struct ToolOptions {
  std::string Nvcc;
  std::string Nvdisasm;
  /// Whether `--cuda-path` chose the toolkit, so that it beats `PATH`.
  bool ToolkitIsChosen = false;
  unsigned TimeoutSeconds = 0;
};

struct Tools {
  std::string Nvcc;
  std::string Nvdisasm;
  /// What both print for `--version`.
  std::string Versions;
  /// What nvcc can compile for, as 86 for sm_86, ascending.
  std::vector<unsigned> Capabilities;
  unsigned TimeoutSeconds = 0;

  /// `Wanted`, or the oldest that nvcc knows if `Wanted` is older still.
  llvm::Expected<GpuArch> architectureFor(const GpuArch &Wanted) const;
};

/// The error names the missing program and says how to install it.
llvm::Expected<Tools> findTools(const std::optional<Toolkit> &Cuda,
                                const ToolOptions &Options);

/// The texts of files by absolute path, to be compiled in place of those.
using Overlay = std::map<std::string, std::string>;

/// What the programs wrote, as they wrote it.
struct Compilation {
  std::string Log;
  std::string Ptx;
  std::string Cubin;
  /// Empty until the cubin is disassembled.
  std::string Sass;
  /// The temporary folder, which the paths in the texts above may name.
  std::string ScratchDir;
  /// The real files that the preprocessor read, sorted.
  std::vector<std::string> FilesRead;

  /// The real file behind a path in `Ptx`.
  std::string originalPath(llvm::StringRef Path) const;
};

/// Writes only into a temporary folder. A header in `Texts` takes effect only
/// if the files that include it by a relative path are there too. The error
/// holds nvcc's messages.
llvm::Expected<Compilation> compile(const Job &Work, const Tools &Programs,
                                    const Overlay &Texts = {});

/// Fills in `Sass`.
llvm::Error disassemble(Compilation &Result, const Tools &Programs);

} // namespace floatclean::sass

#endif
