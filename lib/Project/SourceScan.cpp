#include "SourceScan.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace floatclean {
namespace {

/// Larger files are data; the front end refuses them with a message.
constexpr uint64_t MaxScannedBytes = 64 << 20;

class Scanner {
public:
  Scanner(StringRef Text, ArrayRef<std::string> MoreDeviceWords)
      : Next(Text.begin()), End(Text.end()), MoreDeviceWords(MoreDeviceWords) {}

  SourceScan run() {
    while (Next != End) {
      if (isWordCharacter(*Next)) {
        noteWord(takeWord());
        continue;
      }
      switch (char C = *Next++) {
      case '\n':
        MacroName = {};
        break;
      case '\\':
        skipEscaped();
        break;
      case '/':
        skipComment();
        break;
      case '"':
      case '\'':
        skipLiteral(C);
        break;
      case '#':
        readDirective();
        break;
      default:
        break;
      }
    }
    return std::move(Result);
  }

private:
  static bool isWordCharacter(char C) { return isAlnum(C) || C == '_'; }

  StringRef rest() const { return {Next, size_t(End - Next)}; }

  void skipPast(StringRef Text) {
    Next = End - rest().split(Text).second.size();
  }

  void skipBlanks() { Next = rest().ltrim(" \t").begin(); }

  void skipEscaped() {
    if (Next != End)
      Next += rest().starts_with("\r\n") ? 2 : 1;
  }

  /// A number takes its digit separators with it.
  StringRef takeWord() {
    const char *Start = Next;
    while (Next != End &&
           (isWordCharacter(*Next) || (*Next == '\'' && isDigit(*Start))))
      ++Next;
    return {Start, size_t(Next - Start)};
  }

  void skipComment() {
    if (rest().starts_with("/")) {
      Next += rest().split('\n').first.size();
    } else if (rest().starts_with("*")) {
      ++Next;
      skipPast("*/");
    }
  }

  void skipLiteral(char Quote) {
    while (Next != End && *Next != '\n') {
      char C = *Next++;
      if (C == Quote)
        return;
      if (C == '\\')
        skipEscaped();
    }
  }

  void readDirective() {
    if (!MacroName.empty())
      return;
    skipBlanks();
    StringRef Directive = takeWord();
    skipBlanks();
    if (Directive == "define")
      MacroName = takeWord();
    if (Directive != "include" || Next == End || (*Next != '<' && *Next != '"'))
      return;
    bool Angled = *Next++ == '<';
    StringRef Name = rest().substr(0, rest().find_first_of(">\"\n"));
    Next += std::min(Name.size() + 1, rest().size());
    if (!Name.empty())
      Result.Includes.push_back({Name.str(), Angled});
  }

  void noteWord(StringRef Word) {
    if (Next != End && *Next == '"' && Word.ends_with("R") &&
        Word.size() <= 3) {
      StringRef Delimiter = rest().substr(1, 16).split('(').first;
      return skipPast((")" + Delimiter + "\"").str());
    }
    if (Word == "main" && rest().ltrim().starts_with("("))
      Result.HasMain = true;
    bool Global = Word == "__global__";
    if (!Global && Word != "__device__" && !is_contained(MoreDeviceWords, Word))
      return;
    if (MacroName.empty())
      (Global ? Result.SaysGlobal : Result.SaysDevice) = true;
    else
      Result.DeviceMacros.push_back(MacroName.str());
  }

  const char *Next, *End;
  ArrayRef<std::string> MoreDeviceWords;
  /// Of the `#define` that is being read.
  StringRef MacroName;
  SourceScan Result;
};

} // namespace

SourceScan scanSource(StringRef Text, ArrayRef<std::string> MoreDeviceWords) {
  return Scanner(Text, MoreDeviceWords).run();
}

SourceScan scanFile(StringRef Path, ArrayRef<std::string> MoreDeviceWords) {
  sys::fs::file_status Status;
  if (!sys::fs::status(Path, Status) && sys::fs::is_regular_file(Status) &&
      Status.getSize() <= MaxScannedBytes)
    if (auto File = MemoryBuffer::getFile(Path))
      return scanSource((*File)->getBuffer(), MoreDeviceWords);
  return {};
}

const SourceScan &SourceScans::of(StringRef Path) {
  auto [Entry, IsNew] = Scans.try_emplace(Path);
  if (IsNew)
    Entry->second = scanFile(Path);
  return Entry->second;
}

} // namespace floatclean
