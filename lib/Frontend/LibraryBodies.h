// Most of a parse goes into library functions that no check looks at. A body
// matters only if it can instantiate one of the user's templates.

#ifndef FLOATCLEAN_FRONTEND_LIBRARYBODIES_H
#define FLOATCLEAN_FRONTEND_LIBRARYBODIES_H

#include "llvm/ADT/ArrayRef.h"

namespace clang {
class Decl;
class FunctionDecl;
} // namespace clang

namespace floatclean {

/// Whether the text of the body need not be parsed.
bool isPlainLibraryFunction(const clang::Decl &Function);

/// Whether a specialisation is the user's, or has template arguments through
/// which it can name the user's code.
bool canReachUserCode(const clang::FunctionDecl &Instance);

/// Whether `Scope` defines a template that a library could instantiate.
bool offersTemplates(llvm::ArrayRef<clang::Decl *> Scope);

} // namespace floatclean

#endif
