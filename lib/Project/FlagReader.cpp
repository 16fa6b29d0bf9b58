#include "floatclean/Project/FlagReader.h"
#include "FlagTable.h"
#include "floatclean/Project/FileKind.h"
#include "floatclean/Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace floatclean {
namespace {

/// Programs that stand in front of the compiler.
constexpr StringRef Launchers[] = {"ccache", "sccache", "distcc",
                                   "icecc",  "env",     "buildcache"};

/// Response files can name each other, and so themselves.
constexpr unsigned MaxResponseFiles = 64;

enum class Dialect { Nvcc, Host, Either };

/// Splits an nvcc value at the commas that no backslash or quote protects.
std::vector<std::string> splitList(StringRef List) {
  std::vector<std::string> Items(1);
  bool Quoted = false;
  for (size_t I = 0; I < List.size(); ++I) {
    if (List[I] == '\\' && I + 1 < List.size()) {
      Items.back() += List[++I];
    } else if (List[I] == ',' && !Quoted) {
      Items.emplace_back();
    } else {
      Quoted ^= List[I] == '"';
      Items.back() += List[I];
    }
  }
  erase(Items, "");
  return Items;
}

/// In nvcc's options files an apostrophe is plain text, and a quote survives
/// only if it is escaped twice.
std::vector<std::string> splitOptionsFile(StringRef Text) {
  std::vector<std::string> Words(1);
  bool Quoted = false;
  for (size_t I = 0; I < Text.size(); ++I) {
    bool Escaped = Text[I] == '\\' && I + 1 < Text.size();
    I += Escaped;
    if (Text[I] == '"' && !Words.back().ends_with('\\'))
      Quoted ^= !Escaped;
    else if (isSpace(Text[I]) && !Quoted && !Escaped)
      Words.emplace_back();
    else
      Words.back() += Text[I];
  }
  erase(Words, "");
  return Words;
}

StringRef unquote(StringRef Text) { return Text.trim('"'); }

template <class T> void addOnce(std::vector<T> &List, T Item) {
  if (!is_contained(List, Item))
    List.push_back(std::move(Item));
}

std::vector<std::string> environmentFlags(StringRef Variable) {
  return splitWords(sys::Process::GetEnv(Variable).value_or(""));
}

} // namespace

/// Applies the flags of one source, such as a database entry, to a reader.
class FlagInterpreter {
public:
  FlagInterpreter(FlagReader &Reader, StringRef Dir)
      : Reader(Reader), Flags(Reader.Result.Flags), Dir(Dir) {}

  void read(ArrayRef<std::string> Words, Dialect Style) {
    while (!Words.empty()) {
      StringRef Word = Words.consume_front();
      if (Word.consume_front("@")) {
        readResponseFile(Word, Style);
        continue;
      }
      std::optional<FlagMatch> Match;
      if (Style != Dialect::Host)
        Match = matchNvccFlag(Word);
      // nvcc can forward what it does not know to the host compiler.
      bool ForNvcc = Match.has_value();
      if (!Match)
        Match = matchHostFlag(Word);
      if (!Match || (!ForNvcc && isHostOnly(*Match, Style)))
        continue;
      if (!Match->Value) {
        // As in `-Xclang -include -Xclang file`.
        if (!ForNvcc && !Words.empty() && Words.front() == "-Xclang")
          Words.consume_front();
        if (Words.empty() || isOrphaned(*Match, Words.front()))
          continue;
        Match->Value = Words.consume_front();
      }
      if (Match->Shape != FlagShape::List)
        apply(*Match, *Match->Value);
      else
        for (const std::string &Item : splitList(*Match->Value))
          apply(*Match, Item);
    }
  }

  /// Reads what `-Xcompiler` has gathered.
  void readHostOptions() {
    InHostOptions = true;
    read(std::exchange(HostWords, {}), Dialect::Host);
  }

private:
  /// What nvcc hands to the host compiler does not change device code.
  bool isHostOnly(const FlagMatch &Match, Dialect Style) const {
    using enum FlagMeaning;
    return (Style == Dialect::Nvcc || InHostOptions) &&
           is_contained({FastMath, FusedMultiplyAdd, Language}, Match.Meaning);
  }

  /// bear drops some values of `-Xcompiler` and its kin, which would then
  /// swallow the next flag of nvcc's own.
  static bool isOrphaned(const FlagMatch &Match, StringRef Next) {
    return Match.Name.starts_with("-X") && matchNvccFlag(Next) &&
           (Match.Meaning != FlagMeaning::HostOptions || !matchHostFlag(Next));
  }

  void readResponseFile(StringRef Name, Dialect Style) {
    std::string Path = path(Name);
    ErrorOr<vfs::Status> Status = Reader.Files.status(Path);
    if (++ResponseFiles <= MaxResponseFiles && Status &&
        Status->isRegularFile())
      if (auto Buffer = Reader.Files.getBufferForFile(Path)) {
        auto *Split = Style == Dialect::Nvcc ? splitOptionsFile : splitWords;
        return read(Split((*Buffer)->getBuffer()), Style);
      }
    addOnce(Reader.Result.UnreadFiles, Path);
  }

  std::string path(StringRef Name) const {
    return joinPath(Dir, unquote(Name));
  }

  void addArchitecture(StringRef Name) {
    std::optional<GpuArch> Architecture = GpuArch::parse(unquote(Name));
    if (!Architecture)
      return;
    if (!std::exchange(NamedArchitecture, true))
      Flags.Architectures.clear();
    addOnce(Flags.Architectures, *Architecture);
  }

  void setLanguage(StringRef Name) {
    if (Name == "cu" || Name == "cuda")
      Flags.Lang = Language::Cuda;
    else if (Name == "c++")
      Flags.Lang = Language::Cxx;
    else if (Name == "c")
      Flags.Lang = Language::C;
  }

  /// The compiler looks in the current folder, then along the include path.
  void addForcedInclude(StringRef Name) {
    // Clang's way into the toolkit's headers is not the front end's.
    if (Name == "__clang_cuda_runtime_wrapper.h")
      return;
    std::string Path = path(Name);
    addOnce(Flags.ForcedIncludes,
            Reader.Files.exists(Path) ? Path : unquote(Name).str());
  }

  void apply(const FlagMatch &Match, StringRef Value) {
    using enum FlagMeaning;
    bool On = Value == "true" || Value == "1";
    // What is passed on goes through nvcc's shell, so it must be a plain word.
    auto Keep = [&](std::vector<std::string> &Kept) {
      if (all_of(Value,
                 [](char C) { return isAlnum(C) || C == '-' || C == '='; }))
        addOnce(Kept, Match.Shape == FlagShape::Bare
                          ? Match.Name.str()
                          : (Match.Name + "=" + Value).str());
    };
    if (Value.empty())
      return;
    switch (Match.Meaning) {
    case Ignore:
      return;
    case Define:
    case Undefine:
      return Flags.Macros.push_back({Value.str(), Match.Meaning == Undefine});
    case Include:
      return addOnce(Flags.IncludeDirs, path(Value));
    case QuoteInclude:
      return addOnce(Flags.QuoteIncludeDirs, path(Value));
    case SystemInclude:
      return addOnce(Flags.SystemIncludeDirs, path(Value));
    case ForcedInclude:
      return addForcedInclude(Value);
    case Standard:
      Flags.Standard = Value;
      return;
    case Language:
      return setLanguage(Value);
    case Architecture:
      return addArchitecture(Value);
    case GenerateCode:
      // The virtual architecture is the one that the source sees.
      return addArchitecture(Value.split("arch=").second.split(',').first);
    case FastMath:
      Flags.Codegen.FastMath = On;
      return;
    case FlushToZero:
      Reader.FlushToZero = On;
      return;
    case PreciseDivision:
      Reader.PreciseDivision = On;
      return;
    case PreciseSqrt:
      Reader.PreciseSqrt = On;
      return;
    case FusedMultiplyAdd:
      Flags.Codegen.FusedMultiplyAdd = On;
      return;
    case DeviceDebug:
      Flags.Codegen.DeviceDebug = On;
      return;
    case RelaxedConstexpr:
      Flags.RelaxedConstexpr = On;
      return;
    case ExtendedLambda:
      Flags.ExtendedLambda = On;
      return;
    case Relocatable:
      Flags.RelocatableDeviceCode = On;
      return;
    case DefaultStream:
      if (Value == "per-thread")
        Flags.Macros.push_back({"CUDA_API_PER_THREAD_DEFAULT_STREAM=1"});
      return;
    case HostCompiler:
      Flags.HostCompiler = Value.contains('/') ? path(Value) : Value.str();
      return;
    case CudaPath:
      Reader.Result.CudaPath = path(Value);
      return;
    case HostOptions:
      // A flag and its value can arrive apart, so they are read at the end.
      return append_range(HostWords, splitWords(Value));
    case PtxasOptions:
      if (Value.starts_with("-O") || Value.starts_with("-dlcm="))
        Keep(Flags.DeviceCodeFlags);
      return;
    case OptionsFile:
      return readResponseFile(Value, Dialect::Nvcc);
    case KeepForHost:
      return Keep(Flags.HostFlags);
    case KeepForDevice:
      return Keep(Flags.DeviceCodeFlags);
    }
  }

  FlagReader &Reader;
  CompileFlags &Flags;
  StringRef Dir;
  std::vector<std::string> HostWords;
  unsigned ResponseFiles = 0;
  bool NamedArchitecture = false;
  bool InHostOptions = false;
};

// LLVM's tokenizer drops every backslash, even those that a shell leaves for
// nvcc to read.
std::vector<std::string> splitWords(StringRef Text) {
  std::vector<std::string> Words;
  bool InWord = false;
  char Quote = 0;
  for (size_t I = 0; I < Text.size(); ++I) {
    char C = Text[I];
    if (Quote != '\'' && Text.substr(I).starts_with("\\\n")) {
      ++I;
      continue;
    }
    if (!Quote && isSpace(C)) {
      InWord = false;
      continue;
    }
    if (!std::exchange(InWord, true))
      Words.emplace_back();
    if (C == '\\' && I + 1 < Text.size() &&
        (!Quote || (Quote == '"' && StringRef("\"\\$`").contains(Text[I + 1]))))
      Words.back() += Text[++I];
    else if (Quote ? C == Quote : C == '"' || C == '\'')
      Quote = Quote ? '\0' : C;
    else
      Words.back() += C;
  }
  return Words;
}

FlagReader::FlagReader(StringRef Source, vfs::FileSystem &Files)
    : Files(Files) {
  if (fileKind(Source) == FileKind::CxxSource)
    Result.Flags.Lang = Language::Cxx;
  else if (fileKind(Source) == FileKind::CSource)
    Result.Flags.Lang = Language::C;
}

void FlagReader::readCommand(ArrayRef<std::string> Words, StringRef Dir) {
  Words = Words.drop_while([](StringRef Word) {
    return is_contained(Launchers, sys::path::stem(Word)) ||
           (Word.contains('=') && !Word.split('=').first.contains('/'));
  });
  if (Words.empty())
    return;
  StringRef Compiler = Words.consume_front();
  StringRef Name = sys::path::filename(Compiler);
  FlagInterpreter Interpreter(*this, Dir);
  if (Name.contains("clang") || Name.contains("++") || Name.contains("gcc") ||
      Name == "cc") {
    if (Name.contains("++") && Result.Flags.Lang == Language::C)
      Result.Flags.Lang = Language::Cxx;
    Interpreter.read(Words, Dialect::Host);
    Result.Flags.ClangCuda = Result.Flags.Lang == Language::Cuda;
    return;
  }
  // Any other name is nvcc or a script around it.
  Result.Nvcc =
      Compiler.contains('/') ? joinPath(Dir, Compiler) : Compiler.str();
  Interpreter.read(environmentFlags("NVCC_PREPEND_FLAGS"), Dialect::Nvcc);
  Interpreter.read(Words, Dialect::Nvcc);
  Interpreter.read(environmentFlags("NVCC_APPEND_FLAGS"), Dialect::Nvcc);
  Interpreter.readHostOptions();
}

void FlagReader::readFlags(ArrayRef<std::string> Words, StringRef Dir) {
  FlagInterpreter Interpreter(*this, Dir);
  Interpreter.read(Words, Dialect::Either);
  Interpreter.readHostOptions();
}

Command FlagReader::finish() const {
  Command Finished = Result;
  // Flags meant for a whole project can name the other language's standard.
  if (StringRef(Result.Flags.Standard).contains("++") ==
      (Result.Flags.Lang == Language::C))
    Finished.Flags.Standard.clear();
  CodegenMode &Codegen = Finished.Flags.Codegen;
  Codegen.FlushToZero = FlushToZero.value_or(Codegen.FastMath);
  Codegen.PreciseDivision = PreciseDivision.value_or(!Codegen.FastMath);
  Codegen.PreciseSqrt = PreciseSqrt.value_or(!Codegen.FastMath);
  sort(Finished.Flags.Architectures);
  return Finished;
}

} // namespace floatclean
