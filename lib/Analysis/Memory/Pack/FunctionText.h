// Questions about a function's source text that its tree cannot answer. The
// text is read as tokens, so comments and strings do not count.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_PACK_FUNCTIONTEXT_H
#define FLOATCLEAN_ANALYSIS_MEMORY_PACK_FUNCTIONTEXT_H

#include "floatclean/Syntax/SourceText.h"
#include "llvm/ADT/StringSet.h"

namespace floatclean::pack {

/// The file that holds `Function`'s body.
clang::FileID fileOf(const clang::FunctionDecl &Function);

/// The part of that file from `Function`'s name to its closing brace.
llvm::StringRef functionText(const clang::FunctionDecl &Function);

/// Whether `Text` has an `#if` or an `if constexpr`, so that another build or
/// instantiation may have statements that this one lacks. Type flow reads the
/// preprocessing record instead, since it must know which branches one job
/// skipped; `check` keeps no such record.
bool mayHaveInactiveCode(llvm::StringRef Text);

/// Whether `Text` has a preprocessor directive other than `#pragma`.
bool hasDirective(llvm::StringRef Text);

/// Adds the identifiers and keywords of `Text`.
void addWords(llvm::StringRef Text, llvm::StringSet<> &Words);

/// The text of a statement with its semicolon, from the `#` of its pragma.
/// Unset if a macro hides either end.
std::optional<TextSpan> statementSpan(const clang::Stmt &Statement,
                                      const clang::ASTContext &AST);

/// The parts of a line that are before and after `Offset`, without line breaks.
llvm::StringRef lineBefore(llvm::StringRef Source, unsigned Offset);
llvm::StringRef lineAfter(llvm::StringRef Source, unsigned Offset);

} // namespace floatclean::pack

#endif
