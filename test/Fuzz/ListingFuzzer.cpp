// nvdisasm's output, and the reading of loops and costs from it.

#include "Fuzzer.h"
#include "floatclean/Verify/Profile.h"

using namespace llvm;

void floatclean::fuzz(StringRef Input) {
  sass::Listing Code = sass::parseListing(Input);
  for (const sass::Function &Each : Code.Functions)
    for (const auto &[Label, Index] : Each.Labels)
      require(Index <= Each.Code.size(), "a label stands within its function");
  for (const auto &[Kernel, Profile] : sass::profileKernels(Code, 100))
    require(Profile.total().instructions() >= 0, "a count is a number");
}
