// Decides through which units the selected files of one source tree are read.
//
// A header is best parsed through the sources that include it, with their flags
// and instantiations. So `check a.cuh` also loads each unit that seems to
// include a.cuh, judged by a scan of the text, and keeps the header as a unit
// of its own in case no parse turns out to read it.

#ifndef FLOATCLEAN_LIB_PROJECT_TREELOADER_H
#define FLOATCLEAN_LIB_PROJECT_TREELOADER_H

#include "UnitBuilder.h"
#include "floatclean/Project/Frameworks.h"
#include "llvm/ADT/StringSet.h"

namespace floatclean {

class TreeLoader {
public:
  TreeLoader(LoadContext &Context, llvm::StringRef Root)
      : Context(Context), Tree(Root),
        Headers(Tree, Context.Scans, Context.Options.BuiltinHeaders),
        Builder(Context, Tree, Headers) {}

  /// Makes the copies of frameworks around `Dir` count as the user's code. Call
  /// it for every given path before any is selected.
  void enterFrameworks(llvm::StringRef Dir);
  /// Both take real paths.
  llvm::Error selectFolder(llvm::StringRef Dir);
  llvm::Error selectFile(llvm::StringRef File);

  llvm::Error addTo(Project &Result);

private:
  /// The settings file that excludes this file, or null.
  llvm::Expected<const Settings *> findExcludingSettings(llvm::StringRef File);
  /// Whether it lies in a copy of a framework that no given path leads into.
  bool isInFramework(llvm::StringRef File);
  /// Whether a file of no known kind has a name that the tree's code includes.
  bool isIncludedByName(llvm::StringRef File);
  /// By its extension, or because something includes it.
  bool isHeaderFile(llvm::StringRef File) const;
  llvm::Error addLevels(const std::string &File, Project &Result);
  llvm::Expected<FileBuilds &> buildsOf(const std::string &File);
  /// Whether a source may exist only to be included by another.
  bool mayBeFragment(llvm::StringRef File, const FileBuilds &Found);
  llvm::Error findIncludable();
  std::vector<std::string> possibleIncluders();
  llvm::Error findIncluders();
  bool mayHoldDeviceCode(const Unit &Header);
  llvm::Error addSelected(const std::string &File, Project &Result);
  llvm::Error addIncludedFiles(Project &Result);
  void remarkOnBorrowedFlags(const Project &Result);
  void remarkOnUncheckedFiles(Project &Result);

  LoadContext &Context;
  FileTree Tree;
  HeaderSearch Headers;
  UnitBuilder Builder;
  /// A remark on each given file that the settings exclude.
  std::vector<std::string> Exclusions;
  /// For each folder seen, the framework that it is the top of, if that is left
  /// out.
  llvm::StringMap<const Framework *> FrameworkAt;
  std::set<std::string> Selected;
  /// Those that are sources and were given by name.
  std::set<std::string> Named;
  /// Those with device code that are built as C or C++.
  std::vector<llvm::StringRef> BuiltForHost;
  std::vector<llvm::StringRef> WithQuotedKernels;
  /// Those that were given by name, and have no device code.
  std::vector<llvm::StringRef> NamedForHost;
  /// Those that are headers only because something includes them.
  llvm::StringSet<> OtherHeaders;
  std::optional<llvm::StringSet<>> IncludedNames;
  std::map<std::string, FileBuilds> Builds;
  /// The selected headers, and the selected sources that may be fragments.
  llvm::StringSet<> Includable;
  /// All that the possible includers include.
  llvm::StringSet<> Included;
  /// For each source, those of `Includable` that it includes.
  std::map<std::string, std::set<llvm::StringRef>> Includers;
};

} // namespace floatclean

#endif
