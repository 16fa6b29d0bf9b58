#include "floatclean/Output/Messages.h"
#include "floatclean/Output/FileNotices.h"
#include "floatclean/Output/Text.h"
#include "floatclean/Support/Diff.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/Wording.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace floatclean {

static void printMessage(StringRef Kind, raw_ostream::Colors Colour,
                         const Twine &Message) {
  // Results that were printed earlier stay above the message in a shared log.
  outs().flush();
  errs() << "floatclean: ";
  errs().changeColor(Colour, /*Bold=*/true) << Kind << ": ";
  errs().resetColor();
  std::string Text = Message.str();
  ListSeparator Indent("  ");
  for (StringRef Line : split(StringRef(Text).rtrim(), '\n'))
    errs() << Indent << printable(Line) << '\n';
}

void printError(const Twine &Message) {
  printMessage("error", raw_ostream::RED, Message);
}

void printWarning(const Twine &Message) {
  printMessage("warning", raw_ostream::MAGENTA, Message);
}

void printRemark(const Twine &Message) {
  printMessage("note", raw_ostream::CYAN, Message);
}

void printFileProblems(ArrayRef<FileReport> Files) {
  for (const FileNotice &Notice : describeIncompleteFiles(Files))
    if (Notice.HasFailed)
      printError(Notice.Text);
    else
      printWarning(Notice.Text);
  for (const FileNotice &Notice : describeSkippedKernels(Files))
    printRemark(Notice.Text);
}

void remarkOnPatchFolder(ArrayRef<FileChange> Changes) {
  if (std::string Folder = patchFolder(Changes); Folder != realPath("."))
    printRemark("the patch reaches outside the current folder; apply it in '" +
                Folder + "'");
}

void printFixCount(size_t Findings, size_t Files, bool Written) {
  errs() << (Written ? "Fixed " : "Would fix ") << counted(Findings, "finding")
         << " in " << counted(Files, "file") << ".\n";
}

void printTotals(ArrayRef<FileReport> Files, ArrayRef<Finding> Findings,
                 size_t Suppressed, size_t InBaseline) {
  outs().flush();
  if (Files.empty()) {
    errs() << "No GPU code to check.\n";
    return;
  }
  auto With = [&](ParseStatus Status) -> size_t {
    return count_if(Files,
                    [&](const FileReport &F) { return F.Status == Status; });
  };
  size_t Notes = count_if(Findings, [](const Finding &Found) {
    return Found.Level == Severity::Note;
  });
  size_t Warnings = Findings.size() - Notes;
  size_t Partial = With(ParseStatus::Partial);
  size_t Failed = With(ParseStatus::Failed);
  if (Failed == Files.size()) {
    errs() << "No file could be analysed.\n";
    return;
  }
  errs() << (Warnings ? counted(Warnings, "warning") : "No warnings");
  if (Notes)
    errs() << " and " << counted(Notes, "note");
  errs() << " in " << (Partial ? "what could be read of " : "")
         << counted(Files.size() - Failed, "file");
  const std::pair<size_t, StringRef> Asides[] = {
      {Partial, "analysed only in part"},
      {Failed, "more not analysed"},
      {Suppressed, "suppressed"},
      {InBaseline, "in the baseline"}};
  for (auto [Count, What] : Asides)
    if (Count)
      errs() << "; " << Count << ' ' << What;
  if (size_t Skipped = countSkippedKernels(Files))
    errs() << "; device code skipped in " << counted(Skipped, "place");
  errs() << ".\n";
}

} // namespace floatclean
