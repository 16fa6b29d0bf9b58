// The JSON that every command prints.

#ifndef FLOATCLEAN_OUTPUT_JSON_H
#define FLOATCLEAN_OUTPUT_JSON_H

#include "floatclean/Core/FileReport.h"
#include "floatclean/Core/Finding.h"
#include "floatclean/Core/Workspace.h"
#include "llvm/Support/JSON.h"

namespace floatclean {

/// `File` relative to the current folder, as valid UTF-8.
std::string jsonPath(llvm::StringRef File);

/// Writes an array with one object for each of `Items`.
template <class Range, class Writer>
void writeObjects(llvm::json::OStream &Out, llvm::StringRef Key,
                  const Range &Items, Writer WriteFields) {
  Out.attributeArray(Key, [&] {
    for (const auto &Item : Items)
      Out.object([&] { WriteFields(Item); });
  });
}

/// Writes the attribute "changed".
void writeChangedFiles(llvm::json::OStream &Out,
                       llvm::ArrayRef<FileChange> Changes);

/// Prints one object: "version", "files", "findings", then whatever attributes
/// `AddFields` writes.
void printJsonReport(
    llvm::raw_ostream &OS, llvm::ArrayRef<FileReport> Files,
    llvm::ArrayRef<Finding> Findings, const Workspace &Sources,
    llvm::function_ref<void(llvm::json::OStream &)> AddFields = nullptr);

} // namespace floatclean

#endif
