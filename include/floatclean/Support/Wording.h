// Small operations on text: counts, misspelt words and encodings.

#ifndef FLOATCLEAN_SUPPORT_WORDING_H
#define FLOATCLEAN_SUPPORT_WORDING_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace floatclean {

/// "1 file" or "3 files". `Plural` defaults to `Singular` with an "s".
std::string counted(size_t Count, llvm::StringRef Singular,
                    llvm::StringRef Plural = "");

/// "a, b and c".
std::string listed(llvm::ArrayRef<std::string> Items);

/// The one of `Names` that is fewest keystrokes from `Misspelt`.
llvm::StringRef nearestName(llvm::StringRef Misspelt,
                            llvm::ArrayRef<llvm::StringRef> Names);

/// `Bytes` with U+FFFD for what is not UTF-8, as JSON demands of every string.
std::string validUtf8(llvm::StringRef Bytes);

llvm::StringRef withoutByteOrderMark(llvm::StringRef Text);

/// Judged by a byte order mark, or else by the high bytes of ASCII.
bool isUtf16(llvm::StringRef Bytes);

} // namespace floatclean

#endif
