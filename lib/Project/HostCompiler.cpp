#include "floatclean/Project/HostCompiler.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/Process.h"
#include "llvm/Support/FileSystem.h"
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

static HostCompiler findHostCompiler() {
  for (const std::string &Compiler :
       {sys::Process::GetEnv("CXX").value_or(""), std::string("g++")}) {
    std::string Start =
        Compiler.empty() ? ""
                         : askForPath(Compiler, "-print-file-name=crtbegin.o");
    if (Start.empty())
      continue;
    HostCompiler Found{
        {("--gcc-install-dir=" + sys::path::parent_path(Start)).str()}};
    if (std::string Root = askForPath(Compiler, "-print-sysroot");
        !Root.empty()) {
      Found.ClangFlags.push_back("--sysroot=" + Root);
      Found.CIncludeDir = joinPath(Root, "usr/include");
    }
    return Found;
  }
  return {};
}

const HostCompiler &hostCompiler() {
  static const HostCompiler Found = findHostCompiler();
  return Found;
}

bool hasSystemCxxHeaders() {
  static const bool Exists = sys::fs::exists("/usr/include/c++");
  return Exists;
}

bool selectsLibrary(StringRef HostFlag) {
  return is_contained({"--sysroot", "--target", "-stdlib", "-m32"},
                      HostFlag.split('=').first);
}

} // namespace floatclean
