#ifndef FLOATCLEAN_SUPPORT_SCRATCH_H
#define FLOATCLEAN_SUPPORT_SCRATCH_H

#include "llvm/Support/Error.h"
#include <utility>

namespace floatclean {

/// A temporary folder, which goes with all that is in it.
class Scratch {
public:
  static llvm::Expected<Scratch> create();
  Scratch(Scratch &&Other) noexcept : Dir(std::exchange(Other.Dir, "")) {}
  ~Scratch();

  const std::string &dir() const { return Dir; }
  std::string path(const llvm::Twine &Name) const;
  /// Creates the folders on the way.
  llvm::Error write(const llvm::Twine &Name, llvm::StringRef Bytes) const;
  /// Empty if there is no such file.
  std::string read(const llvm::Twine &Name) const;

private:
  explicit Scratch(std::string Dir) : Dir(std::move(Dir)) {}

  std::string Dir;
};

} // namespace floatclean

#endif
