#include "floatclean/Checks/Checks.h"
#include "llvm/Support/raw_ostream.h"

int main() {
  for (const floatclean::CheckInfo *Check : floatclean::allChecks())
    llvm::outs() << Check->Name << '\n';
}
