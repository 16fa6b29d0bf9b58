// The reader of a migration's generated header, which users may have edited.

#include "Fuzzer.h"
#include "floatclean/Migrate/PrecisionHeader.h"

using namespace llvm;
using floatclean::typeflow::PrecisionHeader;

void floatclean::fuzz(StringRef Input) {
  std::optional<PrecisionHeader> Header =
      expectedToOptional(PrecisionHeader::read("FLOAT", "/h", Input));
  if (!Header)
    return;
  require(!Header->definedNames().empty(), "a header defines its type");
  std::optional<PrecisionHeader> Again =
      expectedToOptional(PrecisionHeader::read("FLOAT", "/h", Header->text()));
  require(Again && Again->Origin == Header->Origin &&
              Again->Default == Header->Default,
          "a header that is written again keeps its precisions");
}
