#ifndef FLOATCLEAN_SUPPORT_PARSEJSON_H
#define FLOATCLEAN_SUPPORT_PARSEJSON_H

#include "llvm/Support/JSON.h"

namespace floatclean {

/// For JSON that comes from the user: it may begin with a byte order mark, and
/// cannot overflow the stack.
llvm::Expected<llvm::json::Value> parseJson(llvm::StringRef Text);

} // namespace floatclean

#endif
