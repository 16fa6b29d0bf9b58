// What ptxas says about a unit, put in terms of the user's source.

#ifndef FLOATCLEAN_VERIFY_PTXAS_H
#define FLOATCLEAN_VERIFY_PTXAS_H

#include "floatclean/Verify/Listing.h"
#include <map>

namespace floatclean::sass {

struct Resources {
  unsigned Registers = 0;
  unsigned SpillStoreBytes = 0;
  unsigned SpillLoadBytes = 0;
};

struct PtxasLog {
  /// By mangled name.
  std::map<std::string, Resources> Kernels;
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

} // namespace floatclean::sass

#endif
