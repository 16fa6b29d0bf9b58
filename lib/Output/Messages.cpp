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

void printRemark(const Twine &Message) {
  printMessage("note", raw_ostream::CYAN, Message);
}

void printFileProblems(ArrayRef<FileReport> Files) {
  constexpr size_t MaxProblems = 3;
  StringSet<> CuresGiven;
  for (const FileReport &Report : Files) {
    if (Report.Status == ParseStatus::Complete)
      continue;
    bool Failed = Report.Status == ParseStatus::Failed;
    std::string Message = printable(displayPath(Report.File));
    Message += Failed ? " could not be analysed" : " was analysed only in part";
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
    if (Failed)
      printError(Message);
    else
      printMessage("warning", raw_ostream::MAGENTA, Message);
  }
}

} // namespace floatclean
