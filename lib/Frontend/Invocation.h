// From a job to Clang's options.

#ifndef FLOATCLEAN_FRONTEND_INVOCATION_H
#define FLOATCLEAN_FRONTEND_INVOCATION_H

#include "floatclean/Core/Job.h"
#include "llvm/Support/Error.h"
#include <memory>

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace floatclean {

/// How deep brackets of one kind may nest.
inline constexpr unsigned MaxBracketDepth = 2048;

/// How many tokens may pass without a comma, a semicolon or a brace. A tree is
/// about as deep as its longest such run, and Clang walks it by recursion.
inline constexpr unsigned MaxExpressionTokens = 100000;

/// Both sides of a CUDA unit are parsed for the host's target and differ only
/// in their macros, as they do in nvcc. HIP and OpenCL are parsed as Clang
/// compiles them.
llvm::Expected<std::shared_ptr<clang::CompilerInvocation>>
makeInvocation(const Job &TheJob);

} // namespace floatclean

#endif
