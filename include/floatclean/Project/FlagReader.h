// Reads the command lines of nvcc, Clang and GCC for what they mean, and
// writes that back as flags.

#ifndef FLOATCLEAN_PROJECT_FLAGREADER_H
#define FLOATCLEAN_PROJECT_FLAGREADER_H

#include "floatclean/Project/Job.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace floatclean {

/// Splits a command line or a response file into words, as a shell would.
std::vector<std::string> splitWords(llvm::StringRef Text);

/// `compute_90a` gives `sm_90a`; `native` and `all` give nothing.
std::optional<std::string> architectureName(llvm::StringRef Name);

/// What the flags read so far amount to.
struct Command {
  CompileFlags Flags;
  /// The program that was run, if it is nvcc; a path or a bare name.
  std::string Nvcc;
  /// Clang's `--cuda-path`.
  std::string CudaPath;
  /// Response files that could not be read, so that flags are missing.
  std::vector<std::string> UnreadFiles;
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
};

/// The `output` of each entry that `compile-commands` writes. A database of
/// such entries is read only if it is named.
inline constexpr llvm::StringLiteral TranslatedOutput =
    "translated-by-floatclean";

/// The nvcc flags that compile the job's device code for its one architecture,
/// ready for `execv`. They name no input, no output and no phase.
std::vector<std::string> nvccFlags(const Job &Work);

/// The same for an unmodified Clang, as clang-tidy and clangd run it.
std::vector<std::string> stockClangFlags(const Job &Work);

} // namespace floatclean

#endif
