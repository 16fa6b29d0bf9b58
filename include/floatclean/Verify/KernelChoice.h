// Which kernels a report shows, and in which order.

#ifndef FLOATCLEAN_VERIFY_KERNELCHOICE_H
#define FLOATCLEAN_VERIFY_KERNELCHOICE_H

#include "floatclean/Verify/Results.h"
#include "llvm/Support/GlobPattern.h"

namespace floatclean::verify {

struct KernelChoice {
  KernelOrder Order = KernelOrder::Gain;
  /// For a kernel's name, with or without its parameters, template arguments
  /// and namespaces. If there is none, all kernels are kept.
  std::vector<llvm::GlobPattern> Names;
  /// How many of each architecture's kernels are kept; 0 keeps all.
  unsigned Top = 0;
};

/// `All` has the hottest kernels first. By gain, every card gets the same
/// order, in which the instantiations of a template stand together.
Report chooseKernels(Report All, const KernelChoice &Choice);

/// `geo::relax<float>` for `geo::relax<float>(float*, int)`.
llvm::StringRef withoutParameters(llvm::StringRef Kernel);

/// `geo::relax` for the same.
llvm::StringRef withoutTemplateArguments(llvm::StringRef Kernel);

/// What the instantiations of a kernel template have in common, on every card.
using TemplateKey = std::pair<std::string, llvm::StringRef>;

inline TemplateKey templateOf(const KernelEstimate &Kernel) {
  return {Kernel.Where.File, withoutTemplateArguments(Kernel.Key.Name)};
}

} // namespace floatclean::verify

#endif
