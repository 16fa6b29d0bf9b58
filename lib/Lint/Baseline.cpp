#include "floatclean/Lint/Baseline.h"
#include "floatclean/Support/Cache.h"
#include "floatclean/Support/FileChange.h"
#include "floatclean/Support/ParseJson.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace floatclean {

constexpr int64_t FormatVersion = 1;
constexpr size_t MaxCodeBytes = 120;

/// `Code` without comments, white space and backslashes. This is a part of
/// format 1, and so cannot use the lexer: stored keys take a `//` inside a
/// string for a comment, which only makes them a little looser.
static std::string withoutLayout(StringRef Code) {
  std::string Result;
  Code = withoutByteOrderMark(Code);
  while (!Code.empty()) {
    if (Code.consume_front("//")) {
      Code = Code.split('\n').second;
    } else if (Code.consume_front("/*")) {
      Code = Code.split("*/").second;
    } else {
      if (!isSpace(Code.front()) && Code.front() != '\\')
        Result += Code.front();
      Code = Code.drop_front();
    }
  }
  return Result;
}

Baseline::Baseline(StringRef Given)
    : Path(realPath(Given)), Folder(sys::path::parent_path(Path)) {}

Expected<Baseline> Baseline::read(StringRef Path) {
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createStringError("cannot read the baseline " + Path + ": " +
                             Buffer.getError().message());
  return parse(Path, (*Buffer)->getBuffer());
}

Expected<Baseline> Baseline::parse(StringRef Path, StringRef Text) {
  auto Broken = [&](const Twine &Reason) {
    return createStringError(Path + " is not a baseline: " + Reason +
                             "; make it anew with --write-baseline");
  };
  Expected<json::Value> Document = parseJson(Text);
  if (!Document)
    return Broken(toString(Document.takeError()));
  const json::Object *Top = Document->getAsObject();
  std::optional<int64_t> Version =
      Top ? Top->getInteger("version") : std::nullopt;
  if (Version && Version != FormatVersion)
    return createStringError(
        formatv("{0} is a baseline of version {1}, but this floatclean reads "
                "version {2}",
                Path, *Version, FormatVersion));
  const json::Array *Entries = Version ? Top->getArray("baseline") : nullptr;
  if (!Entries)
    return Broken(R"(it lacks "version" or "baseline")");

  Baseline Result(Path);
  for (auto [Index, Entry] : enumerate(*Entries)) {
    json::Path::Root Root;
    json::ObjectMapper Fields(Entry, Root);
    Key Known;
    uint64_t Count = 0;
    if (!Fields || !Fields.map("file", Known.File) ||
        !Fields.map("function", Known.Function) ||
        !Fields.map("check", Known.Check) || !Fields.map("code", Known.Code) ||
        !Fields.map("count", Count))
      return Broken("entry " + Twine(Index + 1) + ": " +
                    toString(Root.getError()));
    Result.Counts[Known] += Count;
  }
  return Result;
}

std::string Baseline::nameOf(StringRef File) const {
  return validUtf8(relativePath(File, Folder));
}

Baseline::Key Baseline::keyOf(const Finding &Found,
                              const Workspace &Sources) const {
  std::string Code =
      withoutLayout(Sources.get(Found.Where.File).text(Found.Where));
  if (Code.size() > MaxCodeBytes)
    Code = Code.substr(0, MaxCodeBytes / 2) + "..." + digestOf(Code);
  return {nameOf(Found.Where.File), validUtf8(Found.Function), Found.Check,
          validUtf8(Code)};
}

bool Baseline::claim(const Finding &Found, const Workspace &Sources) {
  auto Entry = Counts.find(keyOf(Found, Sources));
  if (Entry == Counts.end() || Entry->second == 0)
    return false;
  --Entry->second;
  return true;
}

void Baseline::update(ArrayRef<FileReport> Files, ArrayRef<Finding> Findings,
                      const Workspace &Sources) {
  StringSet<> Analysed;
  for (const FileReport &Report : Files)
    if (Report.Status != ParseStatus::Failed)
      Analysed.insert(nameOf(Report.File));
  for (const Finding &Found : Findings)
    Analysed.insert(nameOf(Found.Where.File));
  std::erase_if(Counts, [&](const auto &Entry) {
    const std::string &File = Entry.first.File;
    return Analysed.contains(File) || !sys::fs::exists(joinPath(Folder, File));
  });
  for (const Finding &Found : Findings)
    ++Counts[keyOf(Found, Sources)];
}

std::string Baseline::text() const {
  std::string Text;
  raw_string_ostream OS(Text);
  OS << R"({"version": )" << FormatVersion << R"(, "baseline": [)";
  ListSeparator Comma(",");
  for (const auto &[Known, Count] : Counts)
    OS << Comma << "\n  {"
       << formatv(R"("file": {0}, "function": {1}, "check": {2}, )"
                  R"("code": {3}, "count": {4})",
                  json::Value(Known.File), json::Value(Known.Function),
                  json::Value(Known.Check), json::Value(Known.Code), Count)
       << '}';
  OS << "\n]}\n";
  return Text;
}

Error Baseline::write() const {
  FileChange Change{Path, std::nullopt, text()};
  if (std::unique_ptr<MemoryBuffer> Old = readRegularFile(Path))
    Change.Before = Old->getBuffer();
  return writeChanges(Change);
}

} // namespace floatclean
