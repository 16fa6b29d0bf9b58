// The machine code of one object, as `llvm-objdump -d -r` prints it:
//
//   0000000000000100 <_Z1kPf>:                               a Function
//     v_cvt_f64_f32_e32 v[2:3], v0   // 000000000110: 7E04   an Instruction
//     s_cbranch_scc1 40              // 000000000114: BFA2 <_Z1kPf+0xdc>
//        0000000000000124:  R_AMDGPU_REL32_LO  _Z1ff+0x4     what it refers to

#ifndef FLOATCLEAN_LIB_VERIFY_AMD_LISTING_H
#define FLOATCLEAN_LIB_VERIFY_AMD_LISTING_H

#include "floatclean/Verify/CompiledJob.h"
#include "llvm/ADT/SmallVector.h"

namespace floatclean::verify::amd {

struct Instruction {
  /// Without the suffix for its encoding, such as `_e32`.
  llvm::StringRef Opcode;
  llvm::StringRef Operands;
  /// In its section.
  uint64_t Address = 0;
  /// Whether it is the second half of a dual-issued instruction.
  bool IsPaired = false;
  /// For a branch, an address in the same section.
  std::optional<uint64_t> Target;
  /// The function whose address it computes, as an index.
  std::optional<unsigned> Refers;
  /// An index into `Listing::Sites`, once `attachSites` has run.
  unsigned Site = 0;

  llvm::SmallVector<llvm::StringRef, 6> operands() const;
};

struct Function {
  /// Mangled.
  llvm::StringRef Name;
  llvm::StringRef Section;
  /// By address.
  std::vector<Instruction> Code;
};

/// Where instructions come from.
struct Site {
  InlineChain Chain;
  /// Of the first line of `Chain` that is the user's.
  unsigned Column = 0;
  /// The library function that the user's line calls, if the line table tells.
  std::string Callee;

  auto operator<=>(const Site &) const = default;
};

struct Listing {
  std::vector<Function> Functions;
  /// The first is empty, and serves the instructions that have no line.
  std::vector<Site> Sites{1};
};

/// Skips whatever it does not understand. The result points into `Text`.
Listing parseListing(llvm::StringRef Text);

} // namespace floatclean::verify::amd

#endif
