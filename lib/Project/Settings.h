// Reads .floatclean.yaml.

#ifndef FLOATCLEAN_LIB_PROJECT_SETTINGS_H
#define FLOATCLEAN_LIB_PROJECT_SETTINGS_H

#include "PathPatterns.h"
#include "floatclean/Project/CheckLevel.h"
#include "llvm/ADT/StringMap.h"
#include <set>

namespace floatclean {

/// The settings that can differ from folder to folder.
struct SettingsSection {
  /// Unset for the top of the file, which holds for all.
  std::optional<PathPatterns> Paths;
  CheckLevels Levels;
  std::optional<bool> IgnoreFolded;
  /// With the architectures, as flags. Paths are relative to `Settings::Dir`.
  std::vector<std::string> Flags;
};

struct Settings {
  explicit Settings(llvm::StringRef Path);

  std::string Path;
  std::string Dir;
  PathPatterns Excluded;
  /// As for `-p` and `--cuda-path`.
  std::string BuildDir;
  std::string CudaPath, RocmPath;
  /// The top of the file, then each override.
  std::vector<SettingsSection> Sections;

  /// Those that hold for the file; a later one overrides an earlier one.
  std::vector<const SettingsSection *> sectionsFor(llvm::StringRef File) const;
};

/// An error names the line.
llvm::Expected<Settings> parseSettings(llvm::StringRef Text,
                                       llvm::StringRef Path,
                                       llvm::ArrayRef<std::string> CheckNames);

/// Reads each settings file once.
class SettingsFiles {
public:
  explicit SettingsFiles(llvm::ArrayRef<std::string> CheckNames)
      : CheckNames(CheckNames) {}

  /// From `Dir` or the nearest folder above it; the defaults if there are none.
  llvm::Expected<const Settings &> nearest(llvm::StringRef Dir);

  /// The path of the settings in `Dir`; empty if there are none.
  std::string findIn(llvm::StringRef Dir);

  /// About files that hold settings, but under a name that is not read.
  std::set<std::string> Remarks;

private:
  llvm::ArrayRef<std::string> CheckNames;
  llvm::StringMap<std::shared_ptr<const Settings>> ByFolder;
};

} // namespace floatclean

#endif
