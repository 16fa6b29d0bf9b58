#include "HostCompiler.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/Process.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace floatclean {

/// The path that `Compiler` prints for `Option`, or an empty string.
static std::string askForPath(StringRef Compiler, StringRef Option) {
  ErrorOr<std::string> Program = sys::findProgramByName(Compiler);
  if (!Program)
    return "";
  std::optional<ProcessResult> Answer = expectedToOptional(
      runProcess({.Words = {*Program, Option.str()}, .TimeoutSeconds = 30}));
  if (!Answer || !Answer->succeeded() || !sys::path::is_absolute(Answer->Out))
    return "";
  return realPath(StringRef(Answer->Out).rtrim());
}

static std::vector<std::string> findHostCompilerFlags() {
  for (const std::string &Compiler :
       {sys::Process::GetEnv("CXX").value_or(""), std::string("g++")}) {
    std::string Start =
        Compiler.empty() ? ""
                         : askForPath(Compiler, "-print-file-name=crtbegin.o");
    if (Start.empty())
      continue;
    std::vector<std::string> Flags = {
        ("--gcc-install-dir=" + sys::path::parent_path(Start)).str()};
    // conda's compilers bring their own C library too.
    if (std::string Root = askForPath(Compiler, "-print-sysroot");
        !Root.empty())
      Flags.push_back("--sysroot=" + Root);
    return Flags;
  }
  return {};
}

const std::vector<std::string> &hostCompilerFlags() {
  static const std::vector<std::string> Flags = findHostCompilerFlags();
  return Flags;
}

} // namespace floatclean
