#include "floatclean/Support/Scratch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace floatclean {

Expected<Scratch> Scratch::create() {
  SmallString<128> Dir, Real;
  std::error_code Failure = sys::fs::createUniqueDirectory("floatclean", Dir);
  if (!Failure)
    Failure = sys::fs::real_path(Dir, Real);
  if (Failure)
    return createStringError("cannot create a temporary folder: " +
                             Failure.message());
  return Scratch(Real.str().str());
}

Scratch::~Scratch() {
  if (!Dir.empty())
    std::ignore = sys::fs::remove_directories(Dir);
}

std::string Scratch::path(const Twine &Name) const {
  return (Dir + "/" + Name).str();
}

Error Scratch::write(const Twine &Name, StringRef Bytes) const {
  std::string Path = path(Name);
  if (std::error_code Failure =
          sys::fs::create_directories(sys::path::parent_path(Path)))
    return createFileError(Path, Failure);
  return writeToOutput(Path, [&](raw_ostream &OS) {
    OS << Bytes;
    return Error::success();
  });
}

std::string Scratch::read(const Twine &Name) const {
  auto Buffer = MemoryBuffer::getFile(path(Name));
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

} // namespace floatclean
