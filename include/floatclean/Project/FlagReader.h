// Reads the command lines of nvcc, hipcc, Clang and GCC for what they mean.

#ifndef FLOATCLEAN_PROJECT_FLAGREADER_H
#define FLOATCLEAN_PROJECT_FLAGREADER_H

#include "floatclean/Core/Job.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace floatclean {

/// Splits a command line or a response file into words, as a shell would.
std::vector<std::string> splitWords(llvm::StringRef Text);

/// One `-gencode`, or an `-arch` with its `-code`, as it was spelt.
struct CodeRequest {
  std::string Architecture;
  std::vector<std::string> Codes;
};

/// What the flags read so far amount to.
struct Command {
  /// Without the architectures, which can depend on the toolkit.
  CompileFlags Flags;
  std::vector<CodeRequest> Architectures;
  /// The program that was run, if it is nvcc; a path or a bare name.
  std::string Nvcc;
  /// Clang's `--cuda-path`, or the toolkit whose headers nvcc_wrapper gets.
  std::string CudaPath;
  /// The program that was run, if it compiles HIP; a path or a bare name.
  std::string HipCompiler;
  /// Clang's `--rocm-path` and `--rocm-device-lib-path`.
  std::string RocmPath, DeviceLibraryPath;
};

/// Gathers one file's flags from several sources, the later overriding the
/// earlier. Unknown flags, inputs and outputs are passed over.
class FlagReader {
public:
  /// `Files` holds the response files.
  FlagReader(llvm::StringRef Source, llvm::vfs::FileSystem &Files);

  /// A whole command, with the compiler and any launcher in front.
  void readCommand(llvm::ArrayRef<std::string> Words, llvm::StringRef Dir);

  /// Flags for nvcc or Clang, whose paths are relative to `Dir`. If they name
  /// architectures, these replace the earlier ones.
  void readFlags(llvm::ArrayRef<std::string> Words, llvm::StringRef Dir);

  Command finish() const;

private:
  friend class FlagInterpreter;

  llvm::vfs::FileSystem &Files;
  Command Result;
  /// These beat `--use_fast_math` wherever they stand.
  std::optional<bool> FlushToZero, PreciseDivision, PreciseSqrt;
  /// `-dopt=on`, which beats `-G`.
  bool OptimisesDevice = false;
  /// Whether the last `-O` is `-O0`, which under HIP is for device code too.
  bool IsUnoptimised = false;
  /// The standard that nvcc only hands on to the host compiler.
  std::string HostStandard;
};

} // namespace floatclean

#endif
