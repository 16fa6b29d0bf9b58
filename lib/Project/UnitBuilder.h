// Gives each file of one source tree its flags and its toolkit.

#ifndef FLOATCLEAN_LIB_PROJECT_UNITBUILDER_H
#define FLOATCLEAN_LIB_PROJECT_UNITBUILDER_H

#include "CompileDatabase.h"
#include "HeaderSearch.h"
#include "OpenClHosts.h"
#include "PyTorch.h"
#include "Settings.h"
#include "floatclean/Project/Project.h"
#include <set>

namespace floatclean {

/// What all the trees of a run share, so that nothing is read twice.
struct LoadContext {
  explicit LoadContext(const ProjectOptions &Options);

  const ProjectOptions &Options;
  const std::string CurrentDir;
  SettingsFiles AllSettings;
  CompileDatabases Databases;
  SourceScans Scans;
  SetupScripts Scripts;
  /// By `--cuda-path` and nvcc.
  std::map<std::pair<std::string, std::string>, std::optional<Toolkit>>
      Toolkits;
  /// By `--rocm-path`, and by what a command says of its ROCm.
  std::map<std::pair<std::string, std::string>, Rocm> Rocms;
  std::set<std::string> Remarks;

  /// It is looked for only once a unit needs it.
  const PyTorch &pyTorch() { return Torch ? *Torch : Torch.emplace(); }

private:
  std::optional<PyTorch> Torch;
};

/// The ways in which a file is built.
struct FileBuilds {
  std::vector<Unit> Units;
  /// Whether a compile database has the file. If not, its flags are a guess.
  bool Listed = false;
  /// Set if it is not listed and takes the flags of the nearest file that this
  /// database does list.
  llvm::StringRef FallbackDatabase;
};

class UnitBuilder {
public:
  UnitBuilder(LoadContext &Context, FileTree &Tree, HeaderSearch &Headers)
      : Context(Context), Tree(Tree), Headers(Headers),
        OpenCl(Tree, Context.Scans) {}

  /// Leaves out C and C++ units unless the options ask for them.
  llvm::Expected<FileBuilds> buildsOf(llvm::StringRef File);

private:
  struct Origin {
    /// One null entry if no database helps.
    std::vector<const DatabaseEntry *> Entries = {nullptr};
    bool Listed = false;
    llvm::StringRef FallbackDatabase;
  };

  /// What stands in for a database's entry.
  struct BuilderFlags {
    std::vector<std::string> Words;
    std::string Dir;
  };

  Language presumedLanguage(llvm::StringRef File);
  /// What a file that no database lists turns out to be, by what it includes.
  llvm::Expected<Language> languageByIncludes(llvm::StringRef File,
                                              Language Presumed,
                                              const DatabaseEntry *Entry,
                                              const Settings &Config);
  llvm::Expected<Origin> findCommands(llvm::StringRef File, Language Presumed,
                                      const Settings &Config);
  /// `Assumed` is set for a file with device code that no database lists.
  Command readFlags(llvm::StringRef File, const DatabaseEntry *Entry,
                    std::optional<Language> Assumed, const Settings &Config,
                    const BuilderFlags &Builder = {});
  llvm::Expected<Unit> makeUnit(llvm::StringRef File, const Command &Read,
                                Vendor Maker, bool Listed,
                                const Settings &Config);
  /// Adds the command's own unit, one for the other vendor, or both. `Built`
  /// has the vendors that the file has commands for.
  llvm::Error addForEachVendor(Unit Own, Command Read,
                               const std::set<Vendor> &Built,
                               const Settings &Config, FileBuilds &Builds);
  llvm::Error addOpenClUnits(llvm::StringRef File, const Settings &Config,
                             FileBuilds &Builds);
  /// With the flags of a PyTorch extension, if it is part of one.
  llvm::Expected<Unit> makeOwnUnit(llvm::StringRef File,
                                   const DatabaseEntry *Entry,
                                   std::optional<Language> Assumed, bool Listed,
                                   const Settings &Config, Command &Read);
  /// No words if the unit is no part of a PyTorch extension.
  BuilderFlags extensionFlags(const Unit &Source, const PyTorchUse &Use);
  void addPyTorchHeaders(Unit &Source, const PyTorchUse &Use);
  llvm::Expected<std::optional<Toolkit>> toolkitFor(const Command &Read,
                                                    const Settings &Config);
  llvm::Expected<Rocm> rocmFor(const Command &Read, const Settings &Config);

  LoadContext &Context;
  FileTree &Tree;
  HeaderSearch &Headers;
  OpenClHosts OpenCl;
};

} // namespace floatclean

#endif
