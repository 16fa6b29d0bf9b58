// Finds and reads compile_commands.json.

#ifndef FLOATCLEAN_LIB_PROJECT_COMPILEDATABASE_H
#define FLOATCLEAN_LIB_PROJECT_COMPILEDATABASE_H

#include "floatclean/Project/FlagReader.h"
#include "llvm/ADT/StringMap.h"
#include <array>

namespace floatclean {

struct DatabaseEntry {
  /// A real path.
  std::string File;
  std::string Dir;
  /// Only one of the two is set; most commands are never split.
  std::string CommandText;
  std::vector<std::string> Arguments;

  void readInto(FlagReader &Reader) const;
  Language language() const;
};

class CompileDatabase {
public:
  static llvm::Expected<CompileDatabase> parse(llvm::StringRef Text,
                                               llvm::StringRef Path);

  const std::string &path() const { return Path; }

  /// The commands that compile this file.
  std::vector<const DatabaseEntry *> entriesFor(llvm::StringRef File) const;

  /// The command of the closest file in this language, if there is any.
  const DatabaseEntry *nearestEntry(llvm::StringRef File, Language Lang);

private:
  std::string Path;
  std::vector<DatabaseEntry> Entries;
  llvm::StringMap<llvm::SmallVector<size_t, 1>> ByFile;
  /// For each language, the shallowest entry below each folder.
  std::array<std::optional<llvm::StringMap<size_t>>, 5> ByFolder;
};

/// Reads each database once.
class CompileDatabases {
public:
  /// `-p`: a database, or a folder that must hold one.
  llvm::Expected<CompileDatabase &> named(llvm::StringRef Path);
  /// The file that `named` reads.
  static std::string pathOf(llvm::StringRef Name);

  /// The paths of the databases in `Dir` and in its build folders.
  llvm::ArrayRef<std::string> candidatesIn(llvm::StringRef Dir);

private:
  llvm::StringMap<CompileDatabase> Loaded;
  llvm::StringMap<std::vector<std::string>> Candidates;
};

} // namespace floatclean

#endif
