// The one way from `verify` and `report` to a vendor's compiler. All that knows
// its programs or its machine code is in the vendor's folder of lib/Verify.
//
//   auto Compiler = createBackend(Vendor::Nvidia, Source, Options, Stop);
//   Expected<CompiledJob> Code = (*Compiler)->compile(Request, Files, Run);

#ifndef FLOATCLEAN_VERIFY_BACKEND_H
#define FLOATCLEAN_VERIFY_BACKEND_H

#include "floatclean/Core/Job.h"
#include "floatclean/Core/Workspace.h"
#include "floatclean/Support/RunOptions.h"
#include "floatclean/Verify/CompiledJob.h"
#include <functional>

namespace floatclean::verify {

/// A job, and what is wanted of its machine code.
struct CompileRequest {
  Job Input;
  /// The job's source and the user's own headers that its parse read.
  std::set<std::string> UserFiles;
  /// Set if that parse failed, and so may have missed some.
  bool MayHaveMoreUserFiles = false;
  /// If this is not set, the result may lack the memory accesses.
  bool WantsAccesses = false;
  /// If set, the kernels are profiled, with this many source iterations for
  /// each loop whose length is not in the code.
  std::optional<unsigned> AssumedTrips;

  bool isUserFile(const std::string &File) const;
  /// Whether one of `UserFiles` is in the overlay of `Files`.
  bool readsOverlay(const Workspace &Files) const;
};

/// What messages call the parts of a toolchain.
struct ToolNames {
  std::string Compiler;
  std::string MachineCode;
  /// The program that warns of double precision.
  std::string Assembler;
  /// The library behind `printf` and `malloc` in device code.
  std::string Runtime;
};

/// A function of the vendor's library that uses FP64 on float arguments.
struct LibraryFunction {
  /// Whether all of its FP64 is on a path that only unusual arguments take.
  bool OnlyOnSlowPath = false;
  /// Whether this vendor's version has no FP64 at all.
  bool IsAllFloat = false;
  /// How to do without that FP64; empty if there is no way.
  std::string Advice;
};

/// One installed toolchain. Several threads may use it at once.
class Backend {
public:
  virtual ~Backend() = default;

  virtual ToolNames names() const = 0;

  /// `Wanted`; or, if it is too old for this compiler, the oldest architecture
  /// that can stand in. Fails if there is none.
  virtual llvm::Expected<GpuArch>
  architectureFor(const GpuArch &Wanted) const = 0;

  /// Compiles the user's files as `Files` has them, and writes only temporary
  /// files and the cache. `Run.Stop` ends the compiler. The error holds the
  /// compiler's messages.
  virtual llvm::Expected<CompiledJob> compile(const CompileRequest &Request,
                                              const Workspace &Files,
                                              const RunOptions &Run) const = 0;

  virtual LibraryFunction describeFunction(llvm::StringRef Name) const = 0;
};

/// What the user said about the programs. Each back end reads its own fields.
struct ToolOptions {
  /// Empty means that the program is looked for.
  std::string Nvcc;
  std::string Nvdisasm;
  /// hipcc or Clang.
  std::string AmdCompiler;
  /// Whether `--cuda-path` chose the toolkit, so that it beats `PATH`.
  bool ToolkitIsChosen = false;
  /// For each run of a program; 0 means no limit. A compiler takes minutes over
  /// units that the checks read in seconds.
  unsigned TimeoutSeconds = 900;
};

/// Finds the programs that go with a unit's toolkit. The error names a missing
/// one and says how to install it.
llvm::Expected<std::unique_ptr<Backend>>
createBackend(Vendor Maker, const Unit &Source, const ToolOptions &Options,
              const std::stop_token &Stop);

using BackendFactory = std::function<decltype(createBackend)>;

/// The only function of each vendor's folder that is known outside it. It is
/// for `createBackend` to call.
namespace nvidia {
llvm::Expected<std::unique_ptr<Backend>>
createBackend(const std::optional<Toolkit> &Cuda, const ToolOptions &Options,
              const std::stop_token &Stop);
} // namespace nvidia

namespace amd {
llvm::Expected<std::unique_ptr<Backend>>
createBackend(const Unit &Source, const ToolOptions &Options,
              const std::stop_token &Stop);
} // namespace amd

} // namespace floatclean::verify

#endif
