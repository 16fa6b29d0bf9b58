#include "EmbeddedHeaders.h"
#include "floatclean/Frontend/Parse.h"

namespace floatclean {
namespace {

struct EmbeddedHeader {
  llvm::StringLiteral Name;
  llvm::StringLiteral Text;
};

constexpr EmbeddedHeader Headers[] = {
#include "EmbeddedHeaders.inc"
};

} // namespace

std::vector<std::string> builtinHeaderNames() {
  std::vector<std::string> Names;
  // Those in a subfolder are on the include path.
  for (const EmbeddedHeader &Header : Headers)
    if (llvm::StringRef Name = Header.Name.split('/').second; !Name.empty())
      Names.push_back(Name.str());
  return Names;
}

void addEmbeddedHeaders(llvm::vfs::InMemoryFileSystem &Files) {
  for (const EmbeddedHeader &Header : Headers)
    Files.addFile(EmbeddedRoot + "/" + Header.Name, /*ModificationTime=*/0,
                  llvm::MemoryBuffer::getMemBuffer(Header.Text));
}

} // namespace floatclean
