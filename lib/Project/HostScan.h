// What the text of one host file says about OpenCL programs.

#ifndef FLOATCLEAN_LIB_PROJECT_HOSTSCAN_H
#define FLOATCLEAN_LIB_PROJECT_HOSTSCAN_H

#include "llvm/ADT/StringRef.h"
#include <set>
#include <string>
#include <vector>

namespace floatclean {

/// One string of build options.
struct HostOptions {
  /// A macro whose value is filled in at run time has `RunTimeNumber` in it.
  std::vector<std::string> Words;
  /// Whether it stands in a branch, so that some runs may go without it.
  bool IsConditional = false;
};

inline constexpr llvm::StringLiteral RunTimeNumber = "%";

struct HostScan {
  std::vector<HostOptions> Options;
  /// The names, without folders, of the OpenCL files in its strings.
  std::set<std::string> Named;
  /// Each run of `#include`s of OpenCL files, which C++ joins into one string.
  std::vector<std::vector<std::string>> Joined;

  /// Whether a file of this name is joined with others.
  bool joins(llvm::StringRef Name) const;
};

HostScan scanHost(llvm::StringRef Text);

} // namespace floatclean

#endif
