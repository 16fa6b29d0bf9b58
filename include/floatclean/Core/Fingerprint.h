// Ways to know a finding again after its file was edited or reformatted.

#ifndef FLOATCLEAN_CORE_FINGERPRINT_H
#define FLOATCLEAN_CORE_FINGERPRINT_H

#include "floatclean/Core/SourceFiles.h"
#include "llvm/ADT/ArrayRef.h"

namespace floatclean {

/// `Code` without comments, white space and line continuations.
std::string withoutLayout(llvm::StringRef Code);

/// 32 hexadecimal digits for each finding, from its check, its relative path
/// and the text of its line. They do not depend on line numbers, nor on which
/// other findings there are, and findings at different places differ.
std::vector<std::string> fingerprintsOf(llvm::ArrayRef<Finding> Findings,
                                        SourceFiles &Sources);

/// 32 hexadecimal digits that stand for `Bytes` in every version.
std::string digestOf(llvm::StringRef Bytes);

} // namespace floatclean

#endif
