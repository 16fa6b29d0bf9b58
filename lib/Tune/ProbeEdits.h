// What the probes share: finding calls in the text, and adding a probe's
// header.

#ifndef FLOATCLEAN_LIB_TUNE_PROBEEDITS_H
#define FLOATCLEAN_LIB_TUNE_PROBEEDITS_H

#include "Brackets.h"
#include "floatclean/Migrate/LinkedProgram.h"

namespace floatclean::tune {

/// Whether a header can be included into the file.
bool mayProbe(const typeflow::LinkedProgram &Program, unsigned File);

/// Calls `Visit` with the tokens of each call of `Name`, from the name on.
void forEachCall(TokenRange Tokens, llvm::StringRef Name,
                 llvm::function_ref<void(TokenRange)> Visit);

/// Applies the edits, and includes the header `Name` of probes/ into each
/// edited file. `Settings` come first in that header.
Workspace withProbe(Workspace Texts, const EditBuilder &Built,
                    llvm::StringRef Name, const llvm::Twine &Settings);

} // namespace floatclean::tune

#endif
