// Reads the ELF file for what the listing lacks: the source lines with their
// inlining, which functions are kernels, and their registers.

#ifndef FLOATCLEAN_LIB_VERIFY_AMD_CODEOBJECT_H
#define FLOATCLEAN_LIB_VERIFY_AMD_CODEOBJECT_H

#include "Compile.h"
#include "Listing.h"

namespace floatclean::verify::amd {

struct KernelFacts {
  SourceLine Where;
  RegisterUse Registers;
  /// The scalar registers from this one on start with the block's index.
  unsigned FirstBlockRegister = 0;
};

/// By mangled name.
using Kernels = std::map<std::string, KernelFacts, std::less<>>;

/// Gives each instruction of `Code` its site, and returns the kernels.
llvm::Expected<Kernels> attachSites(const CompilerOutput &Output,
                                    IsUserFile IsUser, Listing &Code);

} // namespace floatclean::verify::amd

#endif
