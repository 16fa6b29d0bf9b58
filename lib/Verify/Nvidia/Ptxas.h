// Reads ptxas's log and the PTX file. Warnings and instructions both name lines
// of PTX, and the PTX's directives lead from there to the user's source:
//
//   .loc 2 5 3, function_name f, inlined_at 1 9 7
//   mul.f64 %fd2, %fd1, %fd3;        line 5 of file 2, inlined at line 9 of 1

#ifndef FLOATCLEAN_LIB_VERIFY_NVIDIA_PTXAS_H
#define FLOATCLEAN_LIB_VERIFY_NVIDIA_PTXAS_H

#include "Listing.h"
#include <map>

namespace floatclean::verify::nvidia {

struct PtxasLog {
  /// By mangled name.
  std::map<std::string, RegisterUse> Kernels;
  /// How often each line of the PTX file was warned of for using double.
  std::map<unsigned, unsigned> WarningsByPtxLine;
  /// Warnings about ptxas's own expansions, as of a division. They name no
  /// line of the PTX file, and only repeat a warning that does.
  unsigned InternalWarnings = 0;
  /// All else that nvcc printed.
  std::string OtherMessages;
};

/// Reads the output of nvcc under `-Xptxas -v,--warn-on-double-precision-use`.
PtxasLog parsePtxasLog(llvm::StringRef Text);

struct PtxLines {
  /// The first is empty.
  std::vector<InlineChain> Chains{1};
  /// For each line of the PTX file, from 1, an index into `Chains`.
  std::vector<unsigned> ChainOfLine{0};
  /// As in `Listing`.
  llvm::DenseMap<unsigned, std::vector<unsigned>> UsesOfLine;
  /// The warnings of the log by index into `Chains`. Those in a function
  /// without line information, as the one behind `pow`, go to its first call.
  std::map<unsigned, unsigned> WarningsByChain;
};

/// Follows the `.loc` directives of `Ptx`.
PtxLines mapPtxLines(llvm::StringRef Ptx, const PtxasLog &Log);

/// Gives each instruction the source lines of its PTX line. ptxas's own table
/// of source lines is no substitute: it misses a step to the same line number
/// in another file, and garbles names outside ASCII.
void attachLines(Listing &Code, const PtxLines &Lines);

/// Undoes the C escapes with which the toolchain writes a file's name.
std::string unescapePath(llvm::StringRef Text);

} // namespace floatclean::verify::nvidia

#endif
