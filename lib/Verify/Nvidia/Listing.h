// The machine code of one cubin, as `nvdisasm -c -gp` prints it:
//
//         .type _Z1kPf,@function                 a Function
//   //## File ".nv_debug_ptx_txt", line 31       the PtxLine of what follows
//   /*0040*/ @!P0 F2F.F64.F32 R2, R0 ;           Guard, Opcode and Operands

#ifndef FLOATCLEAN_LIB_VERIFY_NVIDIA_LISTING_H
#define FLOATCLEAN_LIB_VERIFY_NVIDIA_LISTING_H

#include "floatclean/Verify/CompiledJob.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace floatclean::verify::nvidia {

struct Instruction {
  /// As in `!P0`; empty if the instruction always runs.
  llvm::StringRef Guard;
  /// With its modifiers, as in `F2F.F64.F32`.
  llvm::StringRef Opcode;
  llvm::StringRef Operands;
  /// The line of the PTX file that it came from; 0 if there is none.
  unsigned PtxLine = 0;
  /// An index into `Listing::Chains`, once `attachLines` has run.
  unsigned Chain = 0;

  llvm::StringRef mnemonic() const { return Opcode.split('.').first; }
  bool hasModifier(llvm::StringRef Modifier) const;
  llvm::SmallVector<llvm::StringRef, 6> operands() const;
  /// The labels or the function that a branch or a call names.
  llvm::SmallVector<llvm::StringRef, 1> targets() const;
};

/// A kernel, a device function or one of the compiler's subroutines.
struct Function {
  /// Mangled.
  llvm::StringRef Name;
  bool IsKernel = false;
  std::vector<Instruction> Code;
  /// For each label, an index into `Code`, or its size.
  llvm::DenseMap<llvm::StringRef, unsigned> Labels;
};

struct Listing {
  std::vector<Function> Functions;
  /// The first is empty, and serves the instructions that have no line.
  std::vector<InlineChain> Chains{1};
  /// For a line of PTX with FP64, the other chains that its result goes
  /// through.
  llvm::DenseMap<unsigned, std::vector<unsigned>> UsesOfLine;
  llvm::DenseMap<llvm::StringRef, unsigned> FunctionIndex;

  /// The function that `Call` runs, if it is a direct call into this cubin.
  std::optional<unsigned> callee(const Instruction &Call) const;
};

/// Skips whatever it does not understand. The result points into `Text`.
Listing parseListing(llvm::StringRef Text);

/// The name that a user knows the function by.
std::string demangledName(llvm::StringRef Symbol);

} // namespace floatclean::verify::nvidia

#endif
