// Words an analysis in the protocol's terms. LLVM's own types for these convert
// no columns, and have no place for the name of a check.

#ifndef FLOATCLEAN_LIB_SERVER_DIAGNOSTICS_H
#define FLOATCLEAN_LIB_SERVER_DIAGNOSTICS_H

#include "Documents.h"
#include "llvm/Support/LSP/Protocol.h"

namespace floatclean::server {

/// A snapshot as one client sees it.
struct View {
  const Snapshot &State;
  ColumnUnit Unit;

  const Analysis &analysis() const { return *State.Found; }
  const SourceFile &text() const {
    return analysis().Sources.get(analysis().File);
  }
  llvm::lsp::Range rangeOf(const Place &Where) const;
};

llvm::json::Object diagnosticOf(const Finding &Found, const View &Seen);

/// The findings, and a notice of all that was not analysed.
llvm::json::Array diagnosticsOf(const View &Seen);

/// Explains the narrowest finding at `Cursor`; null if there is none.
llvm::json::Value hoverAt(llvm::lsp::Position Cursor, const View &Seen);

} // namespace floatclean::server

#endif
