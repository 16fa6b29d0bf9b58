// The input serves as a program's output, as a file and as recorded buffers.

#include "Fuzzer.h"
#include "Tune/Reference.h"

using namespace llvm;
using namespace floatclean::tune;

void floatclean::fuzz(StringRef Input) {
  Tables Text, File, Buffers;
  readText("stdout", Input, {}, Text);
  readFile("file", "", Input, {}, File);
  readBuffers(Input, {}, Buffers);
  for (const Tables &Read : {Text, File, Buffers}) {
    for (const Table &Each : Read)
      require(Each.Values.size() == Each.Rows * Each.width(),
              "a table is full");
    require(Reference({Read, Read}).compare(Read).passes(0),
            "a run equals itself");
  }
}
