// nvdisasm's output, and the reading of loops and costs from it.

#include "Fuzzer.h"
#include "Verify/Nvidia/Profiler.h"

using namespace llvm;
using namespace floatclean::verify;

void floatclean::fuzz(StringRef Input) {
  nvidia::Listing Code = nvidia::parseListing(Input);
  for (const nvidia::Function &Each : Code.Functions)
    for (const auto &[Label, Index] : Each.Labels)
      require(Index <= Each.Code.size(), "a label stands within its function");
  for (const auto &[Kernel, Profile] : nvidia::profileKernels(Code, 100))
    require(Profile.total().instructions() >= 0, "a count is a number");
}
