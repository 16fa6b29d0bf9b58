#include "floatclean/Engine/Task.h"
#include "floatclean/Support/Shell.h"
#include <gmock/gmock.h>

int main(int Count, char **Words) {
  floatclean::superviseIfAsked(llvm::ArrayRef<const char *>(Words, Count));
  floatclean::serveJobIfWorker(llvm::ArrayRef<const char *>(Words, Count));
  testing::InitGoogleMock(&Count, Words);
  return RUN_ALL_TESTS();
}
