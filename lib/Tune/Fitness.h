// Whether the user's test is fit to tell right from wrong at the tolerance.

#ifndef FLOATCLEAN_LIB_TUNE_FITNESS_H
#define FLOATCLEAN_LIB_TUNE_FITNESS_H

#include "Judge.h"

namespace floatclean::tune {

/// Fails if runs of the original differ by about the tolerance.
llvm::Error refuseNoise(const Subject &Code, const Judge &Tester);

/// Fails if none of `Damaged` fails on `Input`, or if its results have too few
/// digits. They are runs of the wrecked program, and of that in float.
llvm::Error refuseBlindTest(const Subject &Code, const Judge &Tester,
                            size_t Input,
                            llvm::ArrayRef<const Observation *> Damaged,
                            std::vector<std::string> &Warnings);

/// The rewritten source in double computes what the original does. If its
/// results differ, so would those of every candidate, whatever its precision.
/// This fails then, or without a tolerance warns.
llvm::Error refuseWrongDouble(const Subject &Code, const Rung &InDouble,
                              std::vector<std::string> &Warnings);

/// Tells the user which results are not compared, or in another way.
void describeMasks(const Subject &Code, const Judge &Tester,
                   std::vector<std::string> &Warnings);

} // namespace floatclean::tune

#endif
