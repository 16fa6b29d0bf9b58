#include "floatclean/Core/RuntimeHeaders.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace floatclean {

static constexpr RuntimeHeader Headers[] = {
#include "RuntimeHeaders.inc"
};

ArrayRef<RuntimeHeader> runtimeHeaders() { return Headers; }

bool isRuntimeHeader(StringRef File) {
  StringRef Tail = File.rsplit("/floatclean/").second;
  Tail.consume_front("runtime/");
  return any_of(Headers, [&](const RuntimeHeader &Header) {
    return Tail == Header.Path || Tail.split('/').first == Header.stem();
  });
}

} // namespace floatclean
