// How a check describes itself to `explain`, the docs and SARIF.

#ifndef FLOATCLEAN_CORE_CHECKINFO_H
#define FLOATCLEAN_CORE_CHECKINFO_H

#include "floatclean/Core/Finding.h"
#include "llvm/ADT/StringRef.h"

namespace floatclean {

struct CheckInfo {
  llvm::StringRef Name;
  CheckFamily Family;
  /// The highest level at which it reports.
  Severity Level;
  /// One line.
  llvm::StringRef Summary;
  /// Markdown without headings: the fault, its cost, and what the fix does.
  llvm::StringRef Explanation;
};

} // namespace floatclean

#endif
