// NOLINT comments.

#include "Fuzzer.h"
#include "floatclean/Lint/Suppressions.h"

using namespace llvm;

void floatclean::fuzz(StringRef Input) {
  SourceFile Source(Input.str());
  bool Silenced = Suppressions(Source).silences("fp64-promotion", 1, 9);
  require(!Silenced || Input.contains("NOLINT"),
          "only a comment silences a finding");
}
