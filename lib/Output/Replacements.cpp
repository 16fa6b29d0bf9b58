#include "floatclean/Output/CodeHosts.h"
#include "floatclean/Support/FileChange.h"
#include "floatclean/Support/Wording.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/YAMLParser.h"
#include <set>

using namespace llvm;

namespace floatclean {

/// Double quotes are the one form of YAML string that keeps every line end.
static std::string quoteForYaml(StringRef Text) {
  return '"' + yaml::escape(validUtf8(Text), /*EscapePrintable=*/false) + '"';
}

/// YAML is Unicode, so it cannot carry a Latin-1 comment that a fix moves.
static bool fitsYaml(const Fix &TheFix) {
  return all_of(TheFix.Edits, [](const Edit &Change) {
    return json::isUTF8(Change.Text) && json::isUTF8(Change.File);
  });
}

void printReplacements(raw_ostream &OS, ArrayRef<Finding> Findings,
                       const Workspace &Sources) {
  OS << "---\nMainSourceFile: \"\"\nDiagnostics:"
     << (Findings.empty() ? " []\n" : "\n");
  // Within one file, clang-apply-replacements would apply a shared edit twice.
  std::set<Edit> Written;
  for (const Finding &Found : Findings) {
    const Place &Where = Found.Where;
    OS << "  - DiagnosticName: " << Found.Check << "\n    Level: "
       << (Found.Level == Severity::Warning ? "Warning" : "Remark")
       << "\n    DiagnosticMessage:\n      Message: "
       << quoteForYaml(Found.Message)
       << "\n      FilePath: " << quoteForYaml(Where.File)
       << "\n      FileOffset: "
       << Sources.get(Where.File).offsetOf(Where.Line, Where.Column)
       << "\n      Replacements:";
    size_t Before = Written.size();
    if (Found.SuggestedFix && fitsYaml(*Found.SuggestedFix))
      for (const Edit &Change : Found.SuggestedFix->Edits)
        if (Written.insert(Change).second)
          OS << "\n        - FilePath: " << quoteForYaml(Change.File)
             << "\n          Offset: " << Change.Offset
             << "\n          Length: " << Change.Length
             << "\n          ReplacementText: "
             << quoteForYaml(
                    textToInsert(Change, Sources.get(Change.File).text()));
    OS << (Written.size() == Before ? " []\n" : "\n");
  }
  OS << "...\n";
}

} // namespace floatclean
