// The scan of a host file for the options of its OpenCL programs.

#include "Fuzzer.h"
#include "Project/HostScan.h"

using namespace llvm;

void floatclean::fuzz(StringRef Input) {
  for (const HostOptions &Each : scanHost(Input).Options)
    for (StringRef Word : Each.Words)
      require((Word.starts_with("-D") && Word != "-D") ||
                  Word.starts_with("-cl-"),
              "a host gives only macros and OpenCL's own options");
}
