#include "floatclean/Engine/Task.h"
#include <gmock/gmock.h>

int main(int Count, char **Words) {
  floatclean::serveJobIfWorker(llvm::ArrayRef<const char *>(Words, Count));
  testing::InitGoogleMock(&Count, Words);
  return RUN_ALL_TESTS();
}
