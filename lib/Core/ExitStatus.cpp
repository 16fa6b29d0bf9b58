#include "floatclean/Core/ExitStatus.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace floatclean {

ExitStatus exitStatusFor(ArrayRef<FileReport> Files, ArrayRef<Finding> Findings,
                         bool Strict) {
  ParseStatus Tolerated = Strict ? ParseStatus::Complete : ParseStatus::Partial;
  if (any_of(Files, [&](const FileReport &F) { return F.Status > Tolerated; }))
    return ExitStatus::Failure;
  if (any_of(Findings,
             [](const Finding &F) { return F.Level == Severity::Warning; }))
    return ExitStatus::Warnings;
  return ExitStatus::Clean;
}

} // namespace floatclean
