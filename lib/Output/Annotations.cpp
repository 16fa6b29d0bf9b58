// GitHub's workflow commands and GitLab's Code Quality report.

#include "floatclean/Core/Fingerprint.h"
#include "floatclean/Output/CodeHosts.h"
#include "floatclean/Output/FileNotices.h"
#include "floatclean/Output/Json.h"
#include "floatclean/Support/Cache.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace floatclean {
namespace {

constexpr StringLiteral IncompleteFile = "floatclean-incomplete";

std::string percentEscaped(StringRef Text, StringRef Special) {
  std::string Escaped;
  for (char C : validUtf8(Text))
    if (Special.contains(C))
      Escaped += '%' + toHex(StringRef(&C, 1));
    else
      Escaped += C;
  return Escaped;
}

void printCommand(raw_ostream &OS, StringRef Kind, const Place &Where,
                  StringRef Title, StringRef Message) {
  OS << "::" << Kind
     << " file=" << percentEscaped(displayPath(Where.File), "%\r\n:,");
  if (Where.Line)
    OS << ",line=" << Where.Line << ",endLine=" << Where.EndLine;
  if (Where.Line && Where.Line == Where.EndLine)
    OS << ",col=" << Where.Column << ",endColumn=" << Where.EndColumn;
  OS << ",title=" << Title << "::" << percentEscaped(Message, "%\r\n") << '\n';
}

json::Object qualityIssue(StringRef Check, StringRef Severity,
                          const Place &Where, StringRef Message,
                          std::string Fingerprint) {
  return json::Object{
      {"check_name", Check},
      {"description", validUtf8(Message)},
      {"fingerprint", std::move(Fingerprint)},
      {"severity", Severity},
      {"location",
       json::Object{{"path", jsonPath(Where.File)},
                    {"lines", json::Object{{"begin", Where.Line},
                                           {"end", Where.EndLine}}}}}};
}

StringRef qualitySeverity(const Finding &Found) {
  if (Found.Level == Severity::Note)
    return "info";
  return Found.Fp64 == Fp64Cost::Emitted ? "major" : "minor";
}

} // namespace

void printGitHubAnnotations(raw_ostream &OS, ArrayRef<FileReport> Files,
                            ArrayRef<Finding> Findings,
                            const Workspace &Sources) {
  // GitHub shows only the first few of each kind.
  for (const FileReport &Report : Files)
    if (Report.Status != ParseStatus::Complete)
      printCommand(OS,
                   Report.Status == ParseStatus::Failed ? "error" : "warning",
                   {Report.File}, IncompleteFile, describeProblems(Report));
  for (const FileNotice &Notice : describeSkippedKernels(Files))
    printCommand(OS, "notice", {Notice.Where.File}, IncompleteFile,
                 Notice.Text);
  for (const Finding &Found : Findings) {
    Place Where = Sources.get(Found.Where.File)
                      .inColumns(Found.Where, ColumnUnit::CodePoints);
    printCommand(OS, Found.Level == Severity::Warning ? "warning" : "notice",
                 Where, Found.Check, Found.Message);
  }
}

void printGitLabReport(raw_ostream &OS, ArrayRef<FileReport> Files,
                       ArrayRef<Finding> Findings, const Workspace &Sources) {
  json::Array Issues;
  for (const FileReport &Report : Files)
    if (Report.Status != ParseStatus::Complete)
      Issues.push_back(
          qualityIssue(IncompleteFile,
                       Report.Status == ParseStatus::Failed ? "major" : "info",
                       {Report.File, 1, 1, 1, 1}, describeProblems(Report),
                       digestOf(displayPath(Report.File))));
  for (const FileNotice &Notice : describeSkippedKernels(Files))
    Issues.push_back(qualityIssue(IncompleteFile, "info", Notice.Where,
                                  Notice.Text, digestOf(Notice.Text)));
  for (auto [Found, Print] : zip(Findings, fingerprintsOf(Findings, Sources)))
    Issues.push_back(qualityIssue(Found.Check, qualitySeverity(Found),
                                  Found.Where, Found.Message, Print));
  OS << formatv("{0:2}\n", json::Value(std::move(Issues)));
}

} // namespace floatclean
