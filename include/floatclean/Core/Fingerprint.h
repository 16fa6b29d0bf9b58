// Knows a finding again after its file was edited or reformatted. A baseline
// has a looser key of its own, which ignores line breaks and counts repeats;
// code hosts need a different value for each finding. They also know a file
// only by the path that the report gives, so that is what counts here.

#ifndef FLOATCLEAN_CORE_FINGERPRINT_H
#define FLOATCLEAN_CORE_FINGERPRINT_H

#include "floatclean/Core/Finding.h"
#include "floatclean/Core/Workspace.h"

namespace floatclean {

/// 32 hexadecimal digits for each finding, from its check, its path as the
/// report prints it and the text of its line. They do not depend on line
/// numbers, nor on which other findings there are, and findings at different
/// places differ.
std::vector<std::string> fingerprintsOf(llvm::ArrayRef<Finding> Findings,
                                        const Workspace &Sources);

} // namespace floatclean

#endif
