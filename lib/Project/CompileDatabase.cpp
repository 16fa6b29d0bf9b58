// Clang's JSONCompilationDatabase is not used: it goes through the YAML parser,
// which is too slow for a hook, and does not say which entry is at fault.

#include "CompileDatabase.h"
#include "FileTree.h"
#include "floatclean/Project/FileKind.h"
#include "floatclean/Project/FlagWriter.h"
#include "floatclean/Support/ParseJson.h"
#include "floatclean/Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using sys::path::filename;
using sys::path::parent_path;

namespace floatclean {

constexpr StringRef DatabaseName = "compile_commands.json";

/// `-x cu`, and what shows hipcc or nvcc_wrapper, or stands for the latter.
constexpr StringRef LanguageHints[] = {
    "-x", "nvcc_wrapper", "-arch", "-gencode", "-lambda", "-expt-", "hipcc"};

void DatabaseEntry::readInto(FlagReader &Reader) const {
  Reader.readCommand(Arguments.empty() ? splitWords(CommandText) : Arguments,
                     Dir);
}

Language DatabaseEntry::language() const {
  FlagReader Reader(File, *vfs::getRealFileSystem());
  // Most commands cannot change the language, and need not be read.
  auto MayChangeIt = [](StringRef Text) {
    return any_of(LanguageHints,
                  [&](StringRef Hint) { return Text.contains(Hint); });
  };
  if (MayChangeIt(CommandText) || any_of(Arguments, MayChangeIt))
    readInto(Reader);
  return Reader.finish().Flags.Lang;
}

static bool fromJSON(const json::Value &Value, DatabaseEntry &Entry,
                     json::Path Where) {
  json::ObjectMapper Fields(Value, Where);
  if (!Fields || !Fields.map("directory", Entry.Dir) ||
      !Fields.map("file", Entry.File))
    return false;
  return Value.getAsObject()->get("arguments")
             ? Fields.map("arguments", Entry.Arguments)
             : Fields.map("command", Entry.CommandText);
}

Expected<CompileDatabase> CompileDatabase::parse(StringRef Text,
                                                 StringRef Path) {
  CompileDatabase Database;
  Database.Path = Path;
  Expected<json::Value> Document = parseJson(Text);
  json::Path::Root Root("entries");
  if (!Document || !fromJSON(*Document, Database.Entries, Root))
    return createStringError(
        "'" + displayPath(Path) + "' is not a valid compile database: " +
        toString(Document ? Root.getError() : Document.takeError()));
  // bear also records the front ends that Clang's driver starts.
  erase_if(Database.Entries, [](const DatabaseEntry &Entry) {
    return Entry.Arguments.size() > 1 && Entry.Arguments[1] == "-cc1";
  });
  StringMap<std::string> RealDirs;
  for (auto [Index, Entry] : enumerate(Database.Entries)) {
    Entry.Dir = joinPath(parent_path(Path), Entry.Dir);
    std::string File = joinPath(Entry.Dir, Entry.File);
    auto [Dir, IsNew] = RealDirs.try_emplace(parent_path(File));
    if (IsNew)
      Dir->second = realPath(Dir->first());
    Entry.File = sys::fs::is_symlink_file(File)
                     ? realPath(File)
                     : joinPath(Dir->second, filename(File));
    Database.ByFile[Entry.File].push_back(Index);
  }
  return Database;
}

std::vector<const DatabaseEntry *>
CompileDatabase::entriesFor(StringRef File) const {
  std::vector<const DatabaseEntry *> Found;
  for (size_t Index : ByFile.lookup(File))
    Found.push_back(&Entries[Index]);
  return Found;
}

const DatabaseEntry *CompileDatabase::nearestEntry(StringRef File,
                                                   Language Lang) {
  std::optional<StringMap<size_t>> &Folders =
      ByFolder[static_cast<size_t>(Lang)];
  auto Depth = [&](size_t Index) {
    return StringRef(Entries[Index].File).count('/');
  };
  if (!Folders) {
    Folders.emplace();
    for (auto [Index, Entry] : enumerate(Entries)) {
      // bear also records files that are no sources.
      if (fileKind(Entry.File) == FileKind::Other || Entry.language() != Lang)
        continue;
      // The name without its extension comes first, so that k.cu serves k.cuh.
      Folders->try_emplace(StringRef(Entry.File).rsplit('.').first, Index);
      for (StringRef Folder : pathAndParents(parent_path(Entry.File)))
        if (size_t &Best = Folders->try_emplace(Folder, Index).first->second;
            Depth(Index) < Depth(Best))
          Best = Index;
    }
  }
  for (StringRef Folder : pathAndParents(File.rsplit('.').first))
    if (auto Found = Folders->find(Folder); Found != Folders->end())
      return &Entries[Found->second];
  return nullptr;
}

std::string CompileDatabases::pathOf(StringRef Name) {
  std::string Path = joinPath(realPath("."), Name);
  return sys::fs::is_directory(Path) ? joinPath(Path, DatabaseName) : Path;
}

Expected<CompileDatabase &> CompileDatabases::named(StringRef Name) {
  if (auto Found = Loaded.find(Name); Found != Loaded.end())
    return Found->second;
  std::string Path = pathOf(Name);
  if (!sys::fs::is_regular_file(Path))
    return createStringError(
        "there is no compile database at '" + displayPath(Path) +
        "'; CMake writes one with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON, and "
        "'bear -- make' records one");
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  Expected<CompileDatabase> Database =
      CompileDatabase::parse((*File)->getBuffer(), Path);
  if (!Database)
    return Database.takeError();
  return Loaded[Name] = std::move(*Database);
}

/// Whether `compile-commands` wrote this database, or is writing it now.
static bool isTranslation(StringRef Path) {
  constexpr uint64_t TailBytes = 8192;
  uint64_t Size = 0;
  if (sys::fs::file_size(Path, Size) || Size == 0)
    return sys::fs::equivalent(Path, "/dev/stdout");
  uint64_t Start = Size - std::min(Size, TailBytes);
  auto Tail = MemoryBuffer::getFileSlice(Path, Size - Start, Start);
  return Tail && (*Tail)->getBuffer().contains(TranslatedOutput);
}

ArrayRef<std::string> CompileDatabases::candidatesIn(StringRef Dir) {
  auto [Entry, IsNew] = Candidates.try_emplace(Dir);
  std::vector<std::string> &Paths = Entry->second;
  if (!IsNew)
    return Paths;
  auto Add = [&](StringRef Folder) {
    std::string Path = joinPath(Folder, DatabaseName);
    bool Exists = sys::fs::is_regular_file(Path) && !isTranslation(Path);
    if (Exists)
      Paths.push_back(std::move(Path));
    return Exists;
  };
  // CMake's presets and setuptools build as deep as out/build/release.
  auto Search = [&](auto &Self, StringRef Folder, unsigned Depth) -> void {
    if (Add(Folder) || !Depth)
      return;
    for (const std::string &Child : listFolder(Folder))
      Self(Self, Child, hasBuildFolderName(filename(Child)) ? Depth - 1 : 0);
  };
  Add(Dir);
  for (const std::string &Child : listFolder(Dir))
    if (hasBuildFolderName(filename(Child)))
      Search(Search, Child, 2);
  return Paths;
}

} // namespace floatclean
