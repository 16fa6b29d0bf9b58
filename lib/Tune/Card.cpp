#include "Card.h"
#include "floatclean/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace floatclean::tune {

std::optional<GpuArch> findInstalledCard() {
  ErrorOr<std::string> Program = sys::findProgramByName("nvidia-smi");
  if (!Program)
    return std::nullopt;
  std::optional<ProcessResult> Answer = expectedToOptional(runProcess(
      {.Words = {*Program, "--query-gpu=compute_cap", "--format=csv,noheader"},
       .TimeoutSeconds = 30}));
  if (!Answer || !Answer->succeeded())
    return std::nullopt;
  // As in "8.6".
  auto [Major, Minor] =
      StringRef(Answer->Out).split('\n').first.trim().split('.');
  return GpuArch::parse(("sm_" + Major + Minor).str());
}

} // namespace floatclean::tune
