// The ways to write a region's narrow type, from the one that a maintainer
// would choose first:
//
//   T(0.1)                 a name that the data goes by
//   0.1f
//   acc_t(0.1)             another name in scope that is float here
//   decltype(p.x)(0.1)     for a type with no name
//   compute_t(0.1)         a new alias: float for half and float, else double
//   (float)M_PI            for a header that C includes

#ifndef FLOATCLEAN_LIB_ANALYSIS_FP64_FIX_SPELLINGS_H
#define FLOATCLEAN_LIB_ANALYSIS_FP64_FIX_SPELLINGS_H

#include "TypeNames.h"
#include "floatclean/Core/Fix.h"
#include "floatclean/Syntax/TypeOrigins.h"

namespace floatclean::fp64 {

struct Spelling {
  /// What a cast names; empty for float, which literals get by a suffix.
  std::string Type;
  bool UsesCCasts = false;
  /// Has the declaration of a new alias, and all that does not depend on the
  /// other edits.
  Fix Start;
  /// Whether `rsqrt` becomes `rsqrtf` although nvcc has an overload.
  bool SuitsHip = false;
};

/// Never empty.
std::vector<Spelling> narrowSpellings(const Region &TheRegion,
                                      const FunctionScope &Scope,
                                      TypeOrigins &Origins);

/// See `Fixes::startWidening`.
Fix wideSpelling(const Region &TheRegion, const FunctionScope &Scope,
                 const DeviceCode &Code, TypeOrigins &Origins);

/// Each `Fix::TypeName` that has a wanted type where `TheRegion` stands.
std::vector<std::string> namesOfType(const Region &TheRegion,
                                     const FunctionScope &Scope,
                                     TypeFilter IsWanted);

} // namespace floatclean::fp64

#endif
