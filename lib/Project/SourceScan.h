// A quick look at a source's text, with no preprocessing: every `#if` branch
// counts.

#ifndef FLOATCLEAN_LIB_PROJECT_SOURCESCAN_H
#define FLOATCLEAN_LIB_PROJECT_SOURCESCAN_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include <map>
#include <string>
#include <vector>

namespace floatclean {

struct IncludeLine {
  std::string Name;
  bool Angled = false;
  /// Inside an `#if` other than an include guard.
  bool Conditional = false;
  /// Whether those `#if`s let it pass when no macro is defined.
  bool ByDefault = true;
};

struct SourceScan {
  std::vector<IncludeLine> Includes;
  /// The macros whose bodies say `__device__` or `__global__`.
  std::vector<std::string> DeviceMacros;
  /// Those that say `__global__`, and are defined outside any `#if`.
  std::vector<std::string> KernelMacros;
  /// Outside macros, comments and strings.
  bool SaysDevice = false;
  bool SaysGlobal = false;
  bool HasMain = false;
  /// Whether it has, outside any `#if`, what only a CUDA compiler can mean: a
  /// launch, or the body of a kernel or of a function for the device alone.
  /// A framework's mark for device code, such as `KOKKOS_LAMBDA`, counts too.
  bool NeedsCuda = false;
  /// The same, but under any `#if`.
  bool HasDeviceCode = false;
  /// Whether it defines `__global__` or `__device__`, as a port to the CPU
  /// does.
  bool DefinesSpaces = false;
  /// Whether it names a part of CUDA's API, such as `cudaMalloc`, outside any
  /// `#if`.
  bool CallsCuda = false;
  /// Whether it tests for each one's compiler.
  bool TestsForCuda = false, TestsForHip = false;
  /// Whether it has an OpenCL kernel, and what only OpenCL C 2.0 has.
  bool SaysKernel = false;
  bool NeedsOpenCl2 = false;
  /// Whether a string holds an OpenCL kernel.
  bool QuotesKernel = false;
  /// Why it is no text that a compiler reads, as in "is encoded in UTF-16".
  std::string Defect;
};

/// The identifiers in `MoreDeviceWords` count as `__device__`.
SourceScan scanSource(llvm::StringRef Text,
                      llvm::ArrayRef<std::string> MoreDeviceWords = {});

class SourceScans {
public:
  /// `Unsaved` is as in `ProjectOptions`, and must outlive this.
  explicit SourceScans(const std::map<std::string, std::string> &Unsaved)
      : Unsaved(Unsaved) {}

  /// Reads each file once. One that cannot be read is taken to hold kernels, so
  /// that it gets parsed, which fails and says why.
  const SourceScan &of(llvm::StringRef Path);
  SourceScan scanAgain(llvm::StringRef Path,
                       llvm::ArrayRef<std::string> MoreDeviceWords) const;
  bool isUnsaved(llvm::StringRef Path) const {
    return Unsaved.contains(Path.str());
  }

private:
  const std::map<std::string, std::string> &Unsaved;
  llvm::StringMap<SourceScan> Scans;
};

} // namespace floatclean

#endif
