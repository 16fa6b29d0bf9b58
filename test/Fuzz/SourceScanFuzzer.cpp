// The scan of sources for includes and device code.

#include "Fuzzer.h"
#include "Project/SourceScan.h"

using namespace llvm;

void floatclean::fuzz(StringRef Input) {
  for (const IncludeLine &Line : scanSource(Input).Includes)
    require(!Line.Name.empty() && Input.contains(Line.Name),
            "an included name stands in the text");
}
