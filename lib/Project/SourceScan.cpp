#include "SourceScan.h"
#include "floatclean/Project/FileKind.h"
#include "floatclean/Project/Frameworks.h"
#include "floatclean/Support/RawTokens.h"
#include "floatclean/Support/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace floatclean {
namespace {

/// Larger files are data; the front end refuses them with a message.
constexpr uint64_t MaxScannedBytes = 64 << 20;

/// The first test spares most words the table.
bool marksForFramework(StringRef Word) {
  return isUpper(Word.front()) && frameworkOfDeviceMacro(Word);
}

/// What the names that came with OpenCL C 2.0 start with.
constexpr StringRef OpenCl2Prefixes[] = {"memory_order_",
                                         "memory_scope_",
                                         "work_group_barrier",
                                         "work_group_reduce_",
                                         "work_group_scan_",
                                         "work_group_broadcast",
                                         "sub_group_reduce_",
                                         "sub_group_scan_",
                                         "atomic_fetch_",
                                         "get_enqueued_",
                                         "get_global_linear_id",
                                         "get_local_linear_id",
                                         "enqueue_kernel",
                                         "read_pipe",
                                         "write_pipe"};

class Scanner {
public:
  Scanner(StringRef Text, ArrayRef<std::string> MoreDeviceWords,
          bool IsOpenCl = false)
      : Lexer(Text), MoreDeviceWords(MoreDeviceWords), IsOpenCl(IsOpenCl) {}

  SourceScan run() {
    StringRef Previous;
    while (std::optional<RawToken> Token = Lexer.next()) {
      if (Token->StartsLine) {
        MacroName = {};
        InDirective = Token->Text == "#";
      }
      if (Previous == "#" && MacroName.empty())
        readDirective(Token->Text);
      else if (Token->isWord())
        noteWord(Token->Text);
      else if (Previous == "main" && Token->Text == "(")
        Result.HasMain = true;
      else if (clang::tok::isStringLiteral(Token->Kind))
        Result.QuotesKernel |= Token->Text.contains("kernel void");
      if (!InDirective)
        noteCode(Token->Text, Previous);
      else if (Token->isWord() && MacroName.empty())
        LastInDirective = Token->Text;
      Previous = Token->Text;
    }
    return std::move(Result);
  }

private:
  bool isConditional() const { return is_contained(IsGuard, false); }

  void readDirective(StringRef Directive) {
    bool FollowsIf = std::exchange(AfterIf, Directive.starts_with("if"));
    if (AfterIf) {
      IsGuard.push_back(false);
      IsDefault.push_back(Directive == "ifndef");
    } else if (Directive == "endif" && !IsGuard.empty()) {
      IsGuard.pop_back();
      IsDefault.pop_back();
    } else if (Directive.starts_with("el") && !IsGuard.empty()) {
      IsGuard.back() = false;
      IsDefault.back() = Directive == "else" && !IsDefault.back();
    } else if (Directive == "define") {
      MacroName = Lexer.next().value_or(RawToken()).Text;
      if (FollowsIf && MacroName == LastInDirective)
        IsGuard.back() = true;
      Result.DefinesSpaces |=
          MacroName == "__global__" || MacroName == "__device__";
    } else if (Directive == "include") {
      StringRef Name = Lexer.nextHeaderName().value_or(RawToken()).Text;
      if (Name.size() > 2)
        Result.Includes.push_back({Name.drop_front().drop_back().str(),
                                   Name.starts_with("<"), isConditional(),
                                   !is_contained(IsDefault, false)});
    }
  }

  /// A host compiler takes `__host__ __device__` code and the declarations of
  /// kernels, given the toolkit's headers.
  void noteCode(StringRef Token, StringRef Previous) {
    AfterIf = false;
    bool SaysDevice = Token == "__global__" || Token == "__device__" ||
                      is_contained(MoreDeviceWords, Token);
    ForDevice |= SaysDevice;
    AlwaysForDevice |= SaysDevice && !isConditional();
    ForHost |= Token == "__host__";
    bool OpensBody = Token == "{" && Previous != "=";
    // `operator<<<T>` is no launch.
    bool Launches = Previous == "<<" && Token == "<" && !AfterOperator;
    AfterOperator = Previous == "operator";
    bool Defines = OpensBody && ForDevice && !ForHost;
    // A framework's configuration decides, whatever `#if` stands around it.
    bool IsMarked = marksForFramework(Token);
    Result.HasDeviceCode |= IsMarked || Launches || Defines;
    Result.NeedsCuda |=
        IsMarked ||
        (!isConditional() && (Launches || (Defines && AlwaysForDevice)));
    if (Token == "{" || Token == ";")
      ForDevice = AlwaysForDevice = ForHost = false;
  }

  void noteVendorWord(StringRef Word) {
    Result.CallsCuda |= Word.starts_with("cuda") && Word.size() > 4 &&
                        isUpper(Word[4]) && !isConditional() && !InDirective;
    Result.TestsForCuda |=
        InDirective && (Word.starts_with("__CUDA") || Word == "__NVCC__");
    Result.TestsForHip |= InDirective && Word.starts_with("__HIP");
    Result.SaysKernel |= Word == "kernel" || Word == "__kernel";
    if (IsOpenCl)
      Result.NeedsOpenCl2 |=
          !isConditional() && any_of(OpenCl2Prefixes, [&](StringRef Prefix) {
            return Word.starts_with(Prefix);
          });
  }

  void noteWord(StringRef Word) {
    noteVendorWord(Word);
    bool Global = Word == "__global__";
    if (!Global && Word != "__device__" &&
        !is_contained(MoreDeviceWords, Word) && !marksForFramework(Word))
      return;
    if (MacroName.empty())
      (Global ? Result.SaysGlobal : Result.SaysDevice) = true;
    else
      Result.DeviceMacros.push_back(MacroName.str());
    if (Global && !MacroName.empty() && !isConditional())
      Result.KernelMacros.push_back(MacroName.str());
  }

  RawLexer Lexer;
  ArrayRef<std::string> MoreDeviceWords;
  const bool IsOpenCl;
  /// Of the `#define` that is being read.
  StringRef MacroName;
  bool InDirective = false;
  /// For each open `#if`.
  SmallVector<bool> IsGuard, IsDefault;
  /// Whether the line before is an `#if`, and the last word of that line.
  bool AfterIf = false;
  StringRef LastInDirective;
  /// The execution spaces of the declaration that is being read.
  bool ForDevice = false, ForHost = false;
  /// Whether it says so outside any `#if`.
  bool AlwaysForDevice = false;
  bool AfterOperator = false;
  SourceScan Result;
};

} // namespace

SourceScan scanSource(StringRef Text, ArrayRef<std::string> MoreDeviceWords) {
  return Scanner(Text, MoreDeviceWords).run();
}

static SourceScan scanContent(StringRef Path, StringRef Text,
                              ArrayRef<std::string> MoreDeviceWords) {
  if (fileKind(Path) == FileKind::OpenClSource && !isUtf16(Text)) {
    // Common Lisp has the same extension.
    if (StringRef Start = Text.ltrim();
        Start.starts_with("(") || Start.starts_with(";"))
      return {.Defect = "is not OpenCL C"};
    std::optional<std::string> Inner = unwrapRawStrings(Text);
    return Scanner(Inner ? *Inner : Text, {}, /*IsOpenCl=*/true).run();
  }
  if (!isUtf16(Text))
    return scanSource(Text, MoreDeviceWords);
  // The words that matter are ASCII.
  std::string Ascii = Text.str();
  erase_if(Ascii, [](char C) { return C == 0 || !isASCII(C); });
  SourceScan Scan = scanSource(Ascii, MoreDeviceWords);
  Scan.Defect = "is encoded in UTF-16";
  return Scan;
}

SourceScan SourceScans::scanAgain(StringRef Path,
                                  ArrayRef<std::string> MoreDeviceWords) const {
  if (auto Buffer = Unsaved.find(Path.str()); Buffer != Unsaved.end())
    return scanContent(Path, Buffer->second, MoreDeviceWords);
  sys::fs::file_status Status;
  if (sys::fs::status(Path, Status) || !sys::fs::is_regular_file(Status))
    return {};
  if (Status.getSize() > MaxScannedBytes)
    return {.Defect = "is too large"};
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return {.SaysGlobal = true};
  return scanContent(Path, (*File)->getBuffer(), MoreDeviceWords);
}

const SourceScan &SourceScans::of(StringRef Path) {
  auto [Entry, IsNew] = Scans.try_emplace(Path);
  if (IsNew)
    Entry->second = scanAgain(Path, {});
  return Entry->second;
}

} // namespace floatclean
