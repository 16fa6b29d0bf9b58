// A baseline that is accepted can be written and read again.

#include "Fuzzer.h"
#include "floatclean/Lint/Baseline.h"

using namespace llvm;

void floatclean::fuzz(StringRef Input) {
  std::optional<Baseline> First =
      expectedToOptional(Baseline::parse("/baseline.json", Input));
  if (!First)
    return;
  std::optional<Baseline> Second =
      expectedToOptional(Baseline::parse("/baseline.json", First->text()));
  require(Second && Second->text() == First->text(),
          "a baseline survives being written");
}
