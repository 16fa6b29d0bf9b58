// A quick look at a source's text, with no preprocessing: every `#if` branch
// counts.

#ifndef FLOATCLEAN_LIB_PROJECT_SOURCESCAN_H
#define FLOATCLEAN_LIB_PROJECT_SOURCESCAN_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include <string>
#include <vector>

namespace floatclean {

struct IncludeLine {
  std::string Name;
  bool Angled = false;
};

struct SourceScan {
  std::vector<IncludeLine> Includes;
  /// The macros whose bodies say `__device__` or `__global__`.
  std::vector<std::string> DeviceMacros;
  /// Outside macros, comments and strings.
  bool SaysDevice = false;
  bool SaysGlobal = false;
  bool HasMain = false;
};

/// The identifiers in `MoreDeviceWords` count as `__device__`.
SourceScan scanSource(llvm::StringRef Text,
                      llvm::ArrayRef<std::string> MoreDeviceWords = {});

/// A file that cannot be read scans as empty; parsing it will say why.
SourceScan scanFile(llvm::StringRef Path,
                    llvm::ArrayRef<std::string> MoreDeviceWords = {});

/// Reads each file once.
class SourceScans {
public:
  const SourceScan &of(llvm::StringRef Path);

private:
  llvm::StringMap<SourceScan> Scans;
};

} // namespace floatclean

#endif
