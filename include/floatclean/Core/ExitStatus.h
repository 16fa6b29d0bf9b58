#ifndef FLOATCLEAN_CORE_EXITSTATUS_H
#define FLOATCLEAN_CORE_EXITSTATUS_H

#include "floatclean/Core/FileReport.h"
#include "floatclean/Core/Finding.h"

namespace floatclean {

/// Ordered from best to worst.
enum class ExitStatus { Clean = 0, Warnings = 1, Failure = 2 };

/// Failure if a file failed, or parsed in part and `Strict` is set; else
/// Warnings if one of `Findings` is a warning.
ExitStatus exitStatusFor(llvm::ArrayRef<FileReport> Files,
                         llvm::ArrayRef<Finding> Findings, bool Strict);

} // namespace floatclean

#endif
