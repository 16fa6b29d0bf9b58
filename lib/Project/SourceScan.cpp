#include "SourceScan.h"
#include "floatclean/Support/RawTokens.h"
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
      : Lexer(Text), MoreDeviceWords(MoreDeviceWords) {}

  SourceScan run() {
    StringRef Previous;
    while (std::optional<RawToken> Token = Lexer.next()) {
      if (Token->StartsLine)
        MacroName = {};
      if (Previous == "#" && MacroName.empty())
        readDirective(Token->Text);
      else if (Token->isWord())
        noteWord(Token->Text);
      else if (Previous == "main" && Token->Text == "(")
        Result.HasMain = true;
      Previous = Token->Text;
    }
    return std::move(Result);
  }

private:
  void readDirective(StringRef Directive) {
    if (Directive == "define") {
      MacroName = Lexer.next().value_or(RawToken()).Text;
    } else if (Directive == "include") {
      StringRef Name = Lexer.nextHeaderName().value_or(RawToken()).Text;
      if (Name.size() > 2)
        Result.Includes.push_back(
            {Name.drop_front().drop_back().str(), Name.starts_with("<")});
    }
  }

  void noteWord(StringRef Word) {
    bool Global = Word == "__global__";
    if (!Global && Word != "__device__" && !is_contained(MoreDeviceWords, Word))
      return;
    if (MacroName.empty())
      (Global ? Result.SaysGlobal : Result.SaysDevice) = true;
    else
      Result.DeviceMacros.push_back(MacroName.str());
  }

  RawLexer Lexer;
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
