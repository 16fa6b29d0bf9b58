// compile_commands.json

#include "Fuzzer.h"
#include "Project/CompileDatabase.h"

using namespace llvm;

void floatclean::fuzz(StringRef Input) {
  if (auto Database = expectedToOptional(
          CompileDatabase::parse(Input, "/project/compile_commands.json")))
    if (const DatabaseEntry *Entry =
            Database->nearestEntry("/project/k.cu", Language::Cuda))
      require(is_contained(Database->entriesFor(Entry->File), Entry),
              "an entry is found under its file");
}
