// .floatclean.yaml, with the .gitignore patterns that it holds.

#include "Fuzzer.h"
#include "Project/Settings.h"

using namespace llvm;

void floatclean::fuzz(StringRef Input) {
  // As a file is, the text is followed by a null character.
  std::string Text = Input.str();
  Expected<Settings> Parsed = parseSettings(Text, "/project/.floatclean.yaml",
                                            {"fp64-promotion", "memory-width"});
  if (!Parsed)
    return require(
        StringRef(toString(Parsed.takeError())).contains(".floatclean.yaml:"),
        "an error names its place");
  require(!Parsed->Excluded.covers("/elsewhere/k.cu"),
          "patterns stay within their folder");
  Parsed->Excluded.covers("/project/a/b/c/k.cu");
  require(!Parsed->sectionsFor("/project/a/b/k.cu").empty(),
          "the top of the file always holds");
}
