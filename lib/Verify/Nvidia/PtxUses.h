// Follows the result of a PTX instruction to the instructions that use it. nvcc
// drops the line of code that it hoists out of a loop; the uses keep theirs.
//
//   7: cvt.rn.f32.f64 %f1, %fd4;
//   9: st.global.f32 [%rd7], %f1;        the first use of line 7 is line 9

#ifndef FLOATCLEAN_LIB_VERIFY_NVIDIA_PTXUSES_H
#define FLOATCLEAN_LIB_VERIFY_NVIDIA_PTXUSES_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace floatclean::verify::nvidia {

class PtxUses {
public:
  /// Takes the instructions in order. Their text must outlive this.
  void add(llvm::StringRef Instruction, unsigned PtxLine);
  /// Each function has registers of its own.
  void startFunction() { Unused.clear(); }

  /// The first use of the line's result, the first use of that one's, and so on
  /// for a limited number of steps.
  llvm::SmallVector<unsigned> usesOf(unsigned PtxLine) const;

private:
  /// By register, the line that wrote it, until it is read.
  llvm::DenseMap<llvm::StringRef, unsigned> Unused;
  llvm::DenseMap<unsigned, unsigned> FirstUse;
};

} // namespace floatclean::verify::nvidia

#endif
