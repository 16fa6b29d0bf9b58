// The input serves both as ptxas's messages and as the PTX file.

#include "Fuzzer.h"
#include "floatclean/Verify/Ptxas.h"

using namespace llvm;

void floatclean::fuzz(StringRef Input) {
  sass::PtxLines Lines = sass::mapPtxLines(Input, sass::parsePtxasLog(Input));
  for (unsigned Chain : Lines.ChainOfLine)
    require(Chain < Lines.Chains.size(), "a line names a chain that exists");
  for (const auto &[Chain, Count] : Lines.WarningsByChain)
    require(Chain < Lines.Chains.size(), "a warning names a chain that exists");
}
