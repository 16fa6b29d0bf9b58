#include "PtxUses.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace floatclean::verify::nvidia {

void PtxUses::add(StringRef Instruction, unsigned PtxLine) {
  // A store has an address for its first operand, and a guard is only read.
  StringRef Head = Instruction.split('%').first;
  bool WritesFirst = !Head.contains('[') && !Head.starts_with("@");
  StringRef Written;
  for (StringRef Rest : drop_begin(split(Instruction, '%'))) {
    StringRef Register = Rest.take_while(isAlnum);
    if (std::exchange(WritesFirst, false)) {
      Written = Register;
    } else if (auto Writer = Unused.find(Register); Writer != Unused.end()) {
      FirstUse[Writer->second] = PtxLine;
      Unused.erase(Writer);
    }
  }
  if (!Written.empty())
    Unused[Written] = PtxLine;
}

SmallVector<unsigned> PtxUses::usesOf(unsigned PtxLine) const {
  constexpr size_t MostSteps = 32;
  SmallVector<unsigned> Uses;
  while (Uses.size() < MostSteps && (PtxLine = FirstUse.lookup(PtxLine)))
    Uses.push_back(PtxLine);
  return Uses;
}

} // namespace floatclean::verify::nvidia
