// Runs the toolkit's programs: without a shell, under a time limit, and leaving
// neither files nor processes behind.

#ifndef FLOATCLEAN_SASS_PROGRAM_H
#define FLOATCLEAN_SASS_PROGRAM_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <array>
#include <csignal>

namespace floatclean::sass {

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

struct ProgramOutput {
  bool Succeeded = false;
  std::string Out;
  std::string Err;
};

/// Runs `Words`, whose first is the program's path, with `Temporary` for its
/// temporary files. Fails if it cannot start or does not end by itself. 0 means
/// no time limit. May be called from several threads.
llvm::Expected<ProgramOutput> runProgram(llvm::ArrayRef<std::string> Words,
                                         const Scratch &Temporary,
                                         unsigned TimeoutSeconds);

/// While one exists, a signal that would end the process makes `runProgram`
/// fail instead. The destructor then delivers it, after the clean-up.
class DeferredInterrupt {
public:
  DeferredInterrupt();
  DeferredInterrupt(const DeferredInterrupt &) = delete;
  ~DeferredInterrupt();

  static bool isPending();

private:
  static constexpr std::array<int, 3> Signals{SIGINT, SIGTERM, SIGHUP};
  std::array<void (*)(int), Signals.size()> Handlers{};
};

} // namespace floatclean::sass

#endif
