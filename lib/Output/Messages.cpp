#include "floatclean/Output/Messages.h"
#include "floatclean/Core/Wording.h"
#include "floatclean/Output/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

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

/// Leaves out the cures in `CuresGiven`, and adds the others to it.
static std::string describe(const FileReport &Report, StringSet<> &CuresGiven) {
  constexpr size_t MaxProblems = 3;
  std::string Message = printable(displayPath(Report.File));
  Message += Report.Status == ParseStatus::Failed
                 ? " could not be analysed"
                 : " was analysed only in part";
  for (const ParseProblem &Problem :
       ArrayRef(Report.Problems).take_front(MaxProblems)) {
    Message += '\n';
    if (Problem.Where.Line)
      Message += locationOf(Problem.Where) + ": ";
    Message += printable(Problem.Cause);
    if (!Problem.Cure.empty() && CuresGiven.insert(Problem.Cure).second)
      Message += "\n  help: " + Problem.Cure;
  }
  if (Report.Problems.size() > MaxProblems)
    Message += "\nand " +
               counted(Report.Problems.size() - MaxProblems, "more problem");
  return Message;
}

std::string describeProblems(const FileReport &Report) {
  StringSet<> CuresGiven;
  return describe(Report, CuresGiven);
}

void printFileProblems(ArrayRef<FileReport> Files) {
  StringSet<> CuresGiven;
  for (const FileReport &Report : Files)
    if (Report.Status == ParseStatus::Failed)
      printError(describe(Report, CuresGiven));
    else if (Report.Status == ParseStatus::Partial)
      printMessage("warning", raw_ostream::MAGENTA,
                   describe(Report, CuresGiven));
}

void printTotals(ArrayRef<FileReport> Files, ArrayRef<Finding> Findings,
                 size_t Suppressed, size_t InBaseline) {
  outs().flush();
  if (Files.empty()) {
    errs() << "No CUDA code to check.\n";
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
  errs() << ".\n";
}

} // namespace floatclean
