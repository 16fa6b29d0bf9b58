// The input's first line is a command, and the rest is the response file `r`.

#include "Fuzzer.h"
#include "floatclean/Project/FlagReader.h"

using namespace llvm;

void floatclean::fuzz(StringRef Input) {
  auto [Line, ResponseFile] = Input.split('\n');
  vfs::InMemoryFileSystem Files;
  Files.addFile("/project/r", 0, MemoryBuffer::getMemBufferCopy(ResponseFile));
  FlagReader Reader("k.cu", Files);
  Reader.readCommand(splitWords(Line), "/project");
  Job Work;
  Work.Source.Flags = Reader.finish().Flags;
  stockClangFlags(Work);

  FlagReader Again("k.cu", Files);
  Again.readFlags(nvccFlags(Work), "/project");
  CompileFlags Reread = Again.finish().Flags;
  require(Reread.Codegen == Work.Source.Flags.Codegen,
          "code generation survives being written");
  require(Reread.Macros == Work.Source.Flags.Macros,
          "macros survive being written");
}
