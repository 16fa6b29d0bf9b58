// Decides what explains each instruction of one compiled job, by laying the
// instruction's lines beside the checks' claims on them:
//
//   instructions:  2 conversions and 1 multiplication in `k`, from line 3
//   claims:        line 3 has a finding that is expected to cost FP64
//   row:           line 3, `k`, confirmed, 3 instructions
//
// An FP64 instruction is explained by the innermost of its lines that has a
// claim; failing that, by its library header or by the lines next to it in the
// flow of data. A memory finding is confirmed if most accesses on its lines are
// narrower than they could be.

#ifndef FLOATCLEAN_LIB_VERIFY_RECONCILE_H
#define FLOATCLEAN_LIB_VERIFY_RECONCILE_H

#include "Claims.h"
#include "floatclean/Verify/Results.h"

namespace floatclean::verify {

/// `Code` is what `Compiler` made of `Input`. No row is folded yet, since
/// another unit may still confirm a finding.
std::vector<Row> reconcile(const Job &Input, const CompiledJob &Code,
                           const Backend &Compiler, ClaimIndex &Claimed);

} // namespace floatclean::verify

#endif
