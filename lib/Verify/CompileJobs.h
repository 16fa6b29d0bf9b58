// Runs nvcc on many jobs at once, through the cache, and reads the results.

#ifndef FLOATCLEAN_LIB_VERIFY_COMPILEJOBS_H
#define FLOATCLEAN_LIB_VERIFY_COMPILEJOBS_H

#include "floatclean/Support/RunOptions.h"
#include "floatclean/Verify/Compile.h"
#include "floatclean/Verify/Profile.h"
#include "floatclean/Verify/Verify.h"
#include <set>

namespace floatclean {

struct CompileJob {
  Job Work;
  sass::Tools Programs;
  /// The user's own files that the job reads, with their hashes.
  std::map<std::string, uint64_t> UserFiles;
  /// Set if the parse that listed them failed.
  bool MayHaveMoreUserFiles = false;
  sass::Overlay Texts;
  /// Whether memory accesses matter. If not, code without FP64 goes unread.
  bool WantsAccesses = false;
  /// If set, the kernels are profiled under this assumption.
  std::optional<unsigned> TripCount;

  bool isUserFile(const std::string &File) const;
};

struct CompiledKernel {
  /// Demangled.
  std::string Name;
  sass::SourceLine Where;
  sass::Resources Uses;
  sass::Profile Code;
};

/// All paths in it are real ones.
struct CompiledJob {
  /// If this is not empty, the rest is.
  std::string Failure;
  std::vector<CompiledKernel> Kernels;
  std::vector<sass::Site> Sites;
  std::set<sass::SourceLine> LinesWithCode;
  /// ptxas's warnings of double precision.
  std::map<sass::InlineChain, unsigned> Warnings;
  unsigned InternalWarnings = 0;
};

/// Returns one result for each job, in the same order.
std::vector<CompiledJob> compileJobs(llvm::ArrayRef<CompileJob> Jobs,
                                     const RunOptions &Run);

} // namespace floatclean

#endif
