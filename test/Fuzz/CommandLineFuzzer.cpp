// The input's first line is a command, and the rest is the response file `r`.

#include "Fuzzer.h"
#include "floatclean/Project/FlagReader.h"
#include "floatclean/Project/FlagWriter.h"

using namespace llvm;

void floatclean::fuzz(StringRef Input) {
  auto [Line, ResponseFile] = Input.split('\n');
  vfs::InMemoryFileSystem Files;
  Files.addFile("/project/r", 0, MemoryBuffer::getMemBufferCopy(ResponseFile));
  FlagReader Reader("k.cu", Files);
  Reader.readCommand(splitWords(Line), "/project");
  Job TheJob;
  TheJob.Source.Flags = Reader.finish().Flags;
  stockClangFlags(TheJob);

  FlagReader Again("k.cu", Files);
  Again.readFlags(nvccFlags(TheJob), "/project");
  CompileFlags Reread = Again.finish().Flags;
  require(Reread.Codegen == TheJob.Source.Flags.Codegen,
          "code generation survives being written");
  require(Reread.Macros == TheJob.Source.Flags.Macros,
          "macros survive being written");
}
