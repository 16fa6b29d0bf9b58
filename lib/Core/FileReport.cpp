#include "floatclean/Core/FileReport.h"
#include "llvm/ADT/STLExtras.h"

namespace floatclean {

void FileReport::add(const ParseReport &Parse) {
  Status = std::max(Status, Parse.Status);
  for (const ParseProblem &Problem : Parse.Problems)
    if (llvm::none_of(Problems, [&](const ParseProblem &Known) {
          return Known.Where == Problem.Where && Known.Cause == Problem.Cause;
        }))
      Problems.push_back(Problem);
}

} // namespace floatclean
