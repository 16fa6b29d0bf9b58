// A back end whose machine code each test writes itself.

#ifndef FLOATCLEAN_UNITTESTS_VERIFY_FAKEBACKEND_H
#define FLOATCLEAN_UNITTESTS_VERIFY_FAKEBACKEND_H

#include "TestProject.h"
#include "floatclean/Verify/RunVerify.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace floatclean::verify {

/// Its oldest architecture is sm_75. Its `sinf` has FP64 on a slow path, and
/// its other library functions have it on every path.
class FakeBackend : public Backend {
public:
  using Script = std::function<llvm::Expected<CompiledJob>(
      const CompileRequest &, const Workspace &)>;

  explicit FakeBackend(Script Compile = nullptr)
      : Compile(std::move(Compile)) {}

  ToolNames names() const override { return {"fakecc", "FAKE", "fakeas"}; }
  llvm::Expected<GpuArch>
  architectureFor(const GpuArch &Wanted) const override {
    return std::max(Wanted, GpuArch{.Number = 75});
  }
  llvm::Expected<CompiledJob> compile(const CompileRequest &Request,
                                      const Workspace &Files,
                                      const RunOptions &) const override {
    return Compile(Request, Files);
  }
  LibraryFunction describeFunction(llvm::StringRef Name) const override {
    return Name == "sinf" ? LibraryFunction{.OnlyOnSlowPath = true,
                                            .Advice = "use small angles"}
                          : LibraryFunction();
  }

private:
  Script Compile;
};

inline VerifyOptions compilingWith(const FakeBackend::Script &Compile) {
  return {.CreateBackend = [Compile](const auto &...) {
    return std::make_unique<FakeBackend>(Compile);
  }};
}

inline SourceLine at(unsigned Line, llvm::StringRef File = "main.cu") {
  return {TestProject::path(File), Line};
}

/// FP64 arithmetic in the kernel `k`.
inline InstructionGroup fp64(unsigned Count, InlineChain Where) {
  return {.Kernel = "k",
          .Opcode = "mul",
          .Count = Count,
          .Where = std::move(Where)};
}

/// Each as in "main.cu:3 confirmed 2 (detail)".
inline std::vector<std::string> describe(llvm::ArrayRef<Row> Rows) {
  std::vector<std::string> Texts;
  for (const Row &R : Rows)
    Texts.push_back(llvm::formatv(
        "{0}:{1} {2} {3}{4}", llvm::sys::path::filename(R.Where.File),
        R.Where.Line, nameOf(R.Outcome), R.Instructions,
        R.Detail.empty() ? "" : " (" + R.Detail + ")"));
  return Texts;
}

} // namespace floatclean::verify

#endif
