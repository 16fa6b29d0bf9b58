#include "floatclean/Output/Messages.h"
#include "floatclean/Output/Verify.h"

namespace floatclean {

void printFixOutcome(const verify::FixOutcome &Outcome) {
  for (const std::string &Remark : Outcome.Remarks)
    printRemark(Remark);
  if (Outcome.Written)
    printFixCount(Outcome.FindingCount, Outcome.FileCount, /*Written=*/true);
}

void printVerifyProblems(const verify::Verification &Result) {
  for (const std::string &Remark : Result.Remarks)
    printRemark(Remark);
  printFileProblems(Result.Files);
}

} // namespace floatclean
