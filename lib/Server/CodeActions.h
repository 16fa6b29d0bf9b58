// The fixes of a file, and the comments that silence its findings.
//
// A fix is tried as `check --fix` tries it, on every unit that reads the text.
// Where that could keep the user waiting for a menu, it is put off until the
// client resolves the action.

#ifndef FLOATCLEAN_LIB_SERVER_CODEACTIONS_H
#define FLOATCLEAN_LIB_SERVER_CODEACTIONS_H

#include "Diagnostics.h"

namespace floatclean::server {

inline constexpr llvm::StringLiteral QuickFixKind = "quickfix",
                                     FixAllKind = "source.fixAll.floatclean";

struct ActionRequest {
  llvm::lsp::TextDocumentIdentifier Document;
  llvm::lsp::Range Selection;
  /// The kinds that are wanted; empty for all.
  std::vector<std::string> Only;
  /// Whether the editor asks by itself, as on each move of the cursor.
  bool IsAutomatic = false;
};
bool fromJSON(const llvm::json::Value &Json, ActionRequest &Request,
              llvm::json::Path Where);

/// What an action that lacks its edit carries in its `data`.
struct FixHandle {
  std::string Uri;
  int64_t Version = 0;
  /// Empty for all the safe fixes of the file.
  std::string Check;
  llvm::lsp::Range Where;
};
bool fromJSON(const llvm::json::Value &Json, FixHandle &Handle,
              llvm::json::Path Where);

/// For the findings on the lines of the selection.
llvm::json::Array codeActions(const ActionRequest &Request, bool CanResolve,
                              const View &Seen, const RunOptions &Run);

/// A `WorkspaceEdit`, or the reason why the fix cannot be made.
llvm::Expected<llvm::json::Value> editOf(const FixHandle &Handle,
                                         const View &Seen, RunOptions Run);

} // namespace floatclean::server

#endif
