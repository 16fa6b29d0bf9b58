// The `#include` lines at the top of a file. Only comments, `using namespace
// a;` and `namespace a = b;` may stand between them.

#ifndef FLOATCLEAN_FRONTEND_LEADINGINCLUDES_H
#define FLOATCLEAN_FRONTEND_LEADINGINCLUDES_H

#include "llvm/ADT/StringRef.h"

namespace floatclean {

struct LeadingIncludes {
  /// Up to the last of them, without the comments.
  std::string Text;
  unsigned Count = 0;
  /// The offset of the first token after them.
  unsigned End = 0;
};

LeadingIncludes findLeadingIncludes(llvm::StringRef Source);

} // namespace floatclean

#endif
