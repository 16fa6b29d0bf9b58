// The `#include` lines at the top of a file, with only comments between them.

#ifndef FLOATCLEAN_FRONTEND_LEADINGINCLUDES_H
#define FLOATCLEAN_FRONTEND_LEADINGINCLUDES_H

#include "llvm/ADT/StringRef.h"
#include <vector>

namespace floatclean {

struct LeadingInclude {
  /// With its quotes or angle brackets.
  llvm::StringRef Spelling;
  /// The offset of the first token after the directive.
  unsigned End = 0;

  bool isAngled() const { return Spelling.starts_with('<'); }
  llvm::StringRef name() const { return Spelling.drop_front().drop_back(); }
};

std::vector<LeadingInclude> findLeadingIncludes(llvm::StringRef Source);

} // namespace floatclean

#endif
