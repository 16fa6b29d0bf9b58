// The YAML tree is walked by hand: YAML I/O forgets the order of a mapping's
// keys, and cannot suggest the nearest key.

#include "Settings.h"
#include "Architectures.h"
#include "floatclean/Project/FlagReader.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace floatclean {
namespace {

/// The first that exists is read.
constexpr StringRef SettingsNames[] = {".floatclean.yaml", ".floatclean.yml"};
constexpr StringRef WrongNames[] = {"floatclean.yaml", "floatclean.yml",
                                    ".floatclean"};
constexpr StringRef FormatVersion = "1";

constexpr StringRef TopKeys[] = {
    "version",   "checks",    "exclude",   "flags",     "architectures",
    "build-dir", "cuda-path", "rocm-path", "overrides", "ignore-folded"};
constexpr StringRef OverrideKeys[] = {"paths", "checks", "flags",
                                      "architectures", "ignore-folded"};
/// In the order of `CheckLevel`.
constexpr StringRef LevelNames[] = {"on", "off", "note", "warning"};

/// Each function returns false once there is an error.
class SettingsParser {
public:
  SettingsParser(StringRef Text, StringRef Path,
                 ArrayRef<std::string> CheckNames)
      : CheckNames(CheckNames.begin(), CheckNames.end()), Result(Path),
        Stream(MemoryBufferRef(Text, Path), Sources, /*ShowColors=*/false) {
    Sources.setDiagHandler(keepFirstError, &Failure);
  }

  Expected<Settings> run() {
    yaml::document_iterator Document = Stream.begin();
    if (readTop(Document->getRoot())) {
      ++Document;
      if (Document != Stream.end())
        fail(Document->getRoot(), "expected only one YAML document");
    }
    if (!Failure.empty())
      return createStringError(Failure);
    return std::move(Result);
  }

private:
  using KeyReader =
      function_ref<bool(yaml::Node *Key, StringRef Name, yaml::Node *Value)>;
  using TextReader = function_ref<bool(yaml::Node *Item, StringRef Text)>;

  static void keepFirstError(const SMDiagnostic &Error, void *Kept) {
    if (auto &Failure = *static_cast<std::string *>(Kept); Failure.empty())
      Failure = formatv("{0}:{1}:{2}: {3}", displayPath(Error.getFilename()),
                        Error.getLineNo(), Error.getColumnNo() + 1,
                        Error.getMessage());
  }

  /// Some nodes do not know where they stand.
  bool failAt(const char *Where, const Twine &Message) {
    const char *Start =
        Sources.getMemoryBuffer(Sources.getMainFileID())->getBufferStart();
    Sources.PrintMessage(SMLoc::getFromPointer(Where ? Where : Start),
                         SourceMgr::DK_Error, Message);
    return false;
  }

  bool fail(yaml::Node *Where, const Twine &Message) {
    return failAt(Where ? Where->getSourceRange().Start.getPointer() : nullptr,
                  Message);
  }

  bool failUnknown(yaml::Node *Where, StringRef What, StringRef Name,
                   ArrayRef<StringRef> Known) {
    return fail(Where, "unknown " + What + " '" + Name + "'; did you mean '" +
                           nearestName(Name, Known) + "'?");
  }

  bool readText(yaml::Node *Node, TextReader Read) {
    if (auto *Alias = dyn_cast_if_present<yaml::AliasNode>(Node))
      return failAt(Alias->getName().begin(),
                    "put a pattern that begins with '*' in quotes");
    if (auto *Block = dyn_cast_if_present<yaml::BlockScalarNode>(Node))
      return Read(Node, Block->getValue().trim());
    auto *Scalar = dyn_cast_if_present<yaml::ScalarNode>(Node);
    if (!Scalar)
      return fail(Node, "expected a single value");
    SmallString<64> Storage;
    return Read(Node, Scalar->getValue(Storage));
  }

  /// A single item need not be written as a list.
  bool readEach(yaml::Node *Node, function_ref<bool(yaml::Node *)> Read) {
    if (auto *List = dyn_cast_if_present<yaml::SequenceNode>(Node)) {
      for (yaml::Node &Item : *List)
        if (!Read(&Item))
          return false;
      return Failure.empty();
    }
    return isa_and_present<yaml::NullNode>(Node) || Read(Node);
  }

  bool readTexts(yaml::Node *Node, TextReader Read) {
    return readEach(Node,
                    [&](yaml::Node *Item) { return readText(Item, Read); });
  }

  bool readMapping(yaml::Node *Node, StringRef Example, KeyReader Read) {
    if (isa_and_present<yaml::NullNode>(Node))
      return Failure.empty();
    auto *Mapping = dyn_cast_if_present<yaml::MappingNode>(Node);
    if (!Mapping)
      return fail(Node, "expected keys with values, as in '" + Example + "'");
    StringSet<> Seen;
    for (yaml::KeyValueNode &Pair : *Mapping)
      if (!readText(Pair.getKey(), [&](yaml::Node *Key, StringRef Name) {
            return Seen.insert(Name).second
                       ? Read(Key, Name, Pair.getValue())
                       : fail(Key, "'" + Name + "' is given twice");
          }))
        return false;
    return Failure.empty();
  }

  bool readPatterns(yaml::Node *Node, PathPatterns &Patterns) {
    return readTexts(Node, [&](yaml::Node *Item, StringRef Text) {
      Error Invalid = Patterns.add(Text);
      return !Invalid || fail(Item, toString(std::move(Invalid)));
    });
  }

  bool readLevel(yaml::Node *Key, StringRef Pattern, yaml::Node *Value,
                 CheckLevels &Levels) {
    Expected<GlobPattern> Glob = GlobPattern::create(Pattern);
    if (!Glob)
      return fail(Key, toString(Glob.takeError()));
    auto Matches = make_filter_range(
        CheckNames, [&](StringRef Name) { return Glob->match(Name); });
    if (Matches.empty() && !CheckNames.empty())
      return failUnknown(Key, "check", Pattern, CheckNames);
    return readText(Value, [&](yaml::Node *Item, StringRef Text) {
      const StringRef *Level = find(LevelNames, Text);
      if (Level == std::end(LevelNames))
        return fail(Item, "unknown level '" + Text + "'; the levels are " +
                              join(ArrayRef(LevelNames), ", "));
      for (StringRef Name : Matches)
        Levels[Name.str()] = static_cast<CheckLevel>(Level - LevelNames);
      return true;
    });
  }

  bool readSectionKey(StringRef Name, yaml::Node *Value,
                      SettingsSection &Section) {
    if (Name == "paths")
      return readPatterns(Value, Section.Paths.emplace(Result.Dir));
    if (Name == "checks")
      return readMapping(
          Value, "memory-*: off",
          [&](yaml::Node *Key, StringRef Pattern, yaml::Node *Level) {
            return readLevel(Key, Pattern, Level, Section.Levels);
          });
    if (Name == "ignore-folded")
      return readText(Value, [&](yaml::Node *Item, StringRef Text) {
        Section.IgnoreFolded = yaml::parseBool(Text);
        return Section.IgnoreFolded.has_value() ||
               fail(Item, "expected true or false, not '" + Text + "'");
      });
    if (Name == "flags")
      return readTexts(Value, [&](yaml::Node *, StringRef Text) {
        append_range(Section.Flags, splitWords(Text));
        return true;
      });
    return readTexts(Value, [&](yaml::Node *Item, StringRef Text) {
      Section.Flags.push_back(("-arch=" + Text).str());
      return GpuArch::parse(Text) || isArchitectureSet(Text) ||
             fail(Item, "'" + Text +
                            "' is not an architecture such as sm_86 or gfx90a");
    });
  }

  bool readOverride(yaml::Node *Node) {
    SettingsSection &Section = Result.Sections.emplace_back();
    return readMapping(Node, "paths: [tests/]",
                       [&](yaml::Node *Key, StringRef Name, yaml::Node *Value) {
                         return is_contained(OverrideKeys, Name)
                                    ? readSectionKey(Name, Value, Section)
                                    : failUnknown(Key, "key", Name,
                                                  OverrideKeys);
                       }) &&
           (Section.Paths || fail(Node, "an override needs 'paths'"));
  }

  bool readTopKey(StringRef Name, yaml::Node *Value) {
    if (Name == "version")
      return readText(Value, [&](yaml::Node *Item, StringRef Text) {
        return Text == FormatVersion ||
               fail(Item, "this floatclean reads settings of version " +
                              FormatVersion + ", not '" + Text + "'");
      });
    if (Name == "exclude")
      return readPatterns(Value, Result.Excluded);
    if (Name == "overrides")
      return readEach(Value,
                      [&](yaml::Node *Item) { return readOverride(Item); });
    if (is_contained({"build-dir", "cuda-path", "rocm-path"}, Name))
      return readText(Value, [&](yaml::Node *, StringRef Text) {
        if (Name == "build-dir")
          Result.BuildDir = joinPath(Result.Dir, Text);
        else
          (Name == "cuda-path" ? Result.CudaPath : Result.RocmPath) =
              Text == "none" ? Text.str() : joinPath(Result.Dir, Text);
        return true;
      });
    return readSectionKey(Name, Value, Result.Sections.front());
  }

  bool readTop(yaml::Node *Root) {
    return readMapping(Root, "version: 1",
                       [&](yaml::Node *Key, StringRef Name, yaml::Node *Value) {
                         return is_contained(TopKeys, Name)
                                    ? readTopKey(Name, Value)
                                    : failUnknown(Key, "key", Name, TopKeys);
                       });
  }

  std::vector<StringRef> CheckNames;
  Settings Result;
  std::string Failure;
  SourceMgr Sources;
  yaml::Stream Stream;
};

} // namespace

Settings::Settings(StringRef Path)
    : Path(Path), Dir(sys::path::parent_path(Path)), Excluded(Dir),
      Sections(1) {}

std::vector<const SettingsSection *>
Settings::sectionsFor(StringRef File) const {
  std::vector<const SettingsSection *> Found;
  for (const SettingsSection &Section : Sections)
    if (!Section.Paths || Section.Paths->covers(File))
      Found.push_back(&Section);
  return Found;
}

Expected<Settings> parseSettings(StringRef Text, StringRef Path,
                                 ArrayRef<std::string> CheckNames) {
  return SettingsParser(Text, Path, CheckNames).run();
}

std::string SettingsFiles::findIn(StringRef Dir) {
  std::string Found;
  for (StringRef Name : SettingsNames) {
    std::string Path = joinPath(Dir, Name);
    if (!sys::fs::exists(Path))
      continue;
    if (Found.empty())
      Found = Path;
    else
      Remarks.insert(formatv("'{0}' is not read, since there is also '{1}'",
                             displayPath(Path), displayPath(Found)));
  }
  // Such a file can as well be a workflow, or exported fixes.
  for (StringRef Name : WrongNames)
    if (std::string Path = joinPath(Dir, Name); sys::fs::is_regular_file(Path))
      if (auto File = MemoryBuffer::getFile(Path);
          File && (*File)->getBufferSize() &&
          expectedToOptional(parseSettings((*File)->getBuffer(), Path, {})))
        Remarks.insert(formatv("'{0}' is not read; settings belong in '{1}'",
                               displayPath(Path), SettingsNames[0]));
  return Found;
}

Expected<const Settings &> SettingsFiles::nearest(StringRef Dir) {
  if (std::shared_ptr<const Settings> Known = ByFolder.lookup(Dir))
    return *Known;
  std::string Path = findIn(Dir);
  StringRef Parent = sys::path::parent_path(Dir);
  std::shared_ptr<const Settings> Found;
  if (!Path.empty()) {
    auto File = MemoryBuffer::getFile(Path);
    if (!File)
      return createFileError(Path, File.getError());
    Expected<Settings> Parsed =
        parseSettings((*File)->getBuffer(), Path, CheckNames);
    if (!Parsed)
      return Parsed.takeError();
    Found = std::make_shared<Settings>(std::move(*Parsed));
  } else if (Parent.empty()) {
    Found = std::make_shared<Settings>(joinPath(Dir, SettingsNames[0]));
  } else if (Error Broken = nearest(Parent).takeError()) {
    return Broken;
  } else {
    Found = ByFolder[Parent];
  }
  return *(ByFolder[Dir] = Found);
}

} // namespace floatclean
