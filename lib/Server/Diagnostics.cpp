#include "Diagnostics.h"
#include "floatclean/Checks/Checks.h"
#include "floatclean/Output/FileNotices.h"
#include "floatclean/Support/Wording.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using json::Array;
using json::Object;
using Level = lsp::DiagnosticSeverity;

namespace floatclean::server {
namespace {

Object diagnostic(lsp::Range Where, Level Severity, StringRef Code,
                  StringRef Message) {
  return Object{{"range", Where},
                {"severity", to_underlying(Severity)},
                {"code", Code.str()},
                {"source", "floatclean"},
                {"message", validUtf8(Message)}};
}

/// A notice whose place is in another file stands at the top of this one.
Object notice(const Place &Where, Level Severity, StringRef Code,
              StringRef Message, const View &Seen) {
  bool IsHere = Where.File == Seen.analysis().File && Where.Line;
  return diagnostic(IsHere ? Seen.rangeOf(Where) : lsp::Range(), Severity, Code,
                    Message);
}

std::string escapeMarkdown(StringRef Text) {
  std::string Escaped;
  for (char C : validUtf8(Text)) {
    if (isPunct(C))
      Escaped += '\\';
    Escaped += C;
  }
  return Escaped;
}

} // namespace

lsp::Range View::rangeOf(const Place &InBytes) const {
  Place Where = analysis().Sources.get(InBytes.File).inColumns(InBytes, Unit);
  auto At = [](int Line, int Column) {
    return lsp::Position(std::max(Line - 1, 0), Column - 1);
  };
  return {At(Where.Line, Where.Column), At(Where.EndLine, Where.EndColumn)};
}

Object diagnosticOf(const Finding &Found, const View &Seen) {
  Object Result = diagnostic(
      Seen.rangeOf(Found.Where),
      Found.Level == Severity::Warning ? Level::Warning : Level::Information,
      Found.Check, Found.Message);
  Array Related;
  for (const RelatedPlace &Other : Found.Related)
    if (auto Uri =
            expectedToOptional(lsp::URIForFile::fromFile(Other.Where.File)))
      Related.push_back(Object{
          {"location", Object{{"uri", Other.Where.File == Found.Where.File
                                          ? Seen.State.Uri
                                          : Uri->uri().str()},
                              {"range", Seen.rangeOf(Other.Where)}}},
          {"message", validUtf8(Other.Message)}});
  if (!Related.empty())
    Result["relatedInformation"] = std::move(Related);
  return Result;
}

Array diagnosticsOf(const View &Seen) {
  const Analysis &Done = Seen.analysis();
  Array All;
  if (!Done.Failure.empty())
    All.push_back(notice({}, Level::Error, "not-analysed", Done.Failure, Seen));
  for (const Finding &Found : Done.Result.Findings)
    All.push_back(diagnosticOf(Found, Seen));
  for (const FileReport &Report : Done.Result.Files) {
    if (Report.File != Done.File)
      continue;
    auto InFile = find_if(Report.Problems, [&](const ParseProblem &Each) {
      return Each.Where.File == Done.File;
    });
    Place Where = InFile == Report.Problems.end() ? Place() : InFile->Where;
    // Half-typed code is partial all the time, and the compiler has the error.
    for (const FileNotice &Each : describeIncompleteFiles(Report))
      All.push_back(
          notice(Where, Each.HasFailed ? Level::Error : Level::Information,
                 Each.HasFailed ? "not-analysed" : "partial", Each.Text, Seen));
    for (const FileNotice &Each : describeSkippedKernels(Report))
      All.push_back(
          notice(Each.Where, Level::Information, "skipped", Each.Text, Seen));
  }
  for (const std::string &Remark : Done.Input.SkippedCode)
    All.push_back(notice({}, Level::Information, "skipped", Remark, Seen));
  return All;
}

json::Value hoverAt(lsp::Position Cursor, const View &Seen) {
  const Finding *Inner = nullptr;
  for (const Finding &Found : Seen.analysis().Result.Findings)
    if (lsp::Range Own = Seen.rangeOf(Found.Where);
        Own.contains(Cursor) &&
        (!Inner || Seen.rangeOf(Inner->Where).contains(Own)))
      Inner = &Found;
  if (!Inner)
    return nullptr;
  const CheckInfo &Check = **find_if(allChecks(), [&](const CheckInfo *Each) {
    return Each->Name == Inner->Check;
  });
  std::string Text = formatv("**{0}**: {1}\n\n", Check.Name, Check.Summary);
  if (const std::optional<Fix> &TheFix = Inner->SuggestedFix;
      TheFix && TheFix->Unsafe)
    Text += "The fix is unsafe: " + escapeMarkdown(TheFix->Unsafe->Message) +
            "\n\n";
  else if (!Inner->NoFix.empty())
    Text += "No fix: " + escapeMarkdown(Inner->NoFix) + "\n\n";
  Text += Check.Explanation;
  return Object{{"range", Seen.rangeOf(Inner->Where)},
                {"contents", Object{{"kind", "markdown"}, {"value", Text}}}};
}

} // namespace floatclean::server
