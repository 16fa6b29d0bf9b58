// llvm-objdump's output, and the reading of loops and costs from it.

#include "Fuzzer.h"
#include "Verify/Amd/Profiler.h"

using namespace llvm;
using namespace floatclean::verify;

void floatclean::fuzz(StringRef Input) {
  amd::Listing Code = amd::parseListing(Input);
  amd::Kernels Entries;
  for (const amd::Function &Each : Code.Functions) {
    Entries.try_emplace(Each.Name.str());
    for (const amd::Instruction &Step : Each.Code)
      require(Step.Refers.value_or(0) < Code.Functions.size(),
              "an instruction refers to a function of the listing");
  }
  for (const auto &[Kernel, Profile] : amd::profileKernels(Code, Entries, 100))
    require(Profile.total().instructions() >= 0, "a count is a number");
}
