#include "EmbeddedHeaders.h"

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

void addEmbeddedHeaders(llvm::vfs::InMemoryFileSystem &Files) {
  for (const EmbeddedHeader &Header : Headers)
    Files.addFile(EmbeddedRoot + "/" + Header.Name, /*ModificationTime=*/0,
                  llvm::MemoryBuffer::getMemBuffer(Header.Text));
}

} // namespace floatclean
