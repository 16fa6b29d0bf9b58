// Writes a job back as a compiler's flags.

#ifndef FLOATCLEAN_PROJECT_FLAGWRITER_H
#define FLOATCLEAN_PROJECT_FLAGWRITER_H

#include "floatclean/Core/Job.h"

namespace floatclean {

/// The `output` of each entry that `compile-commands` writes. A database of
/// such entries is read only if it is named.
inline constexpr llvm::StringLiteral TranslatedOutput =
    "translated-by-floatclean";

/// The nvcc flags that compile the job's device code for its one architecture,
/// ready for `execv`. They name no input, no output and no phase.
std::vector<std::string> nvccFlags(const Job &TheJob);

/// The same for an unmodified Clang, as clang-tidy and clangd run it.
std::vector<std::string> stockClangFlags(const Job &TheJob);

/// The part of those that selects the language, the GPU and the floating-point
/// mode of a HIP or OpenCL job.
std::vector<std::string> amdCodeFlags(const Job &TheJob);

/// The include folders and macros, which every Clang takes in the same form.
std::vector<std::string> clangPreprocessorFlags(const Job &TheJob);

} // namespace floatclean

#endif
