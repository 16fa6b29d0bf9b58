// Sources in memory, for the unit tests:
//
//   TestProject Code("__global__ void k(float *p) { *p *= 0.1; }");
//   Code.parse([](ParsedUnit &Unit) { EXPECT_...; });

#ifndef FLOATCLEAN_UNITTESTS_TESTPROJECT_H
#define FLOATCLEAN_UNITTESTS_TESTPROJECT_H

#include "floatclean/Frontend/Parse.h"
#include "floatclean/Project/Project.h"

namespace floatclean {

struct TestProject {
  /// With `MainText` as `main.cu`.
  explicit TestProject(llvm::StringRef MainText);

  /// The absolute path of a file here. It is on no disk.
  static std::string path(llvm::StringRef Name);
  /// Adds a file to `Files` and selects it. A source also becomes a unit.
  void add(llvm::StringRef Name, llvm::StringRef Text);

  /// The device side of `main.cu`, with the built-in CUDA declarations.
  Job mainJob() const;
  /// Parses that in this process, and fails the test unless it is complete.
  void parse(llvm::function_ref<void(ParsedUnit &)> Analyse,
             const ParseOptions &Options = {}) const;

  Workspace Files;
  Project Input;
};

} // namespace floatclean

#endif
