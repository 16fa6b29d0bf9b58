// The input serves both as ptxas's messages and as the PTX file.

#include "Fuzzer.h"
#include "Verify/Nvidia/Ptxas.h"

using namespace llvm;
using namespace floatclean::verify;

void floatclean::fuzz(StringRef Input) {
  nvidia::PtxLines Lines =
      nvidia::mapPtxLines(Input, nvidia::parsePtxasLog(Input));
  for (unsigned Chain : Lines.ChainOfLine)
    require(Chain < Lines.Chains.size(), "a line names a chain that exists");
  for (const auto &[Chain, Count] : Lines.WarningsByChain)
    require(Chain < Lines.Chains.size(), "a warning names a chain that exists");
}
