// libFuzzer's entry point, or a `main` that replays the named files.

#include "Fuzzer.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

#ifdef FLOATCLEAN_FUZZ
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  floatclean::fuzz({Data, Size});
  return 0;
}
#else
int main(int Count, char **Paths) {
  ExitOnError Exit;
  floatclean::require(Count > 1, "there are files to replay");
  for (const char *Path : ArrayRef(Paths, Count).drop_front())
    floatclean::fuzz(
        Exit(errorOrToExpected(MemoryBuffer::getFile(Path)))->getBuffer());
}
#endif
