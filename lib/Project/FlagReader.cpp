#include "floatclean/Project/FlagReader.h"
#include "Architectures.h"
#include "FlagTable.h"
#include "Quoting.h"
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

StringRef unquote(StringRef Text) { return Text.trim('"'); }

template <class T> void addOnce(std::vector<T> &List, T Item) {
  if (!is_contained(List, Item))
    List.push_back(std::move(Item));
}

std::vector<std::string> environmentFlags(StringRef Variable) {
  return splitWords(sys::Process::GetEnv(Variable).value_or(""));
}

/// The items of `arch=compute_80,code=[sm_80,sm_86]`, in any quoting.
std::vector<std::string> codeItems(StringRef Value) {
  SmallVector<StringRef> Items;
  SplitString(Value, Items, ",[]\"'\\= ");
  return {Items.begin(), Items.end()};
}

/// Any other name is nvcc or a script around it. MPI's scripts can stand for
/// either, so there the flags decide.
bool isHostCompiler(StringRef Name, ArrayRef<std::string> Words) {
  if (Name.starts_with("mpic++") || Name.starts_with("mpicxx") ||
      Name.starts_with("mpiCC"))
    return any_of(Words, [](StringRef Word) {
      return is_contained({"cuda", "-xcuda", "hip", "-xhip"}, Word) ||
             Word.starts_with("--cuda-gpu-arch=") ||
             Word.starts_with("--offload-arch=");
    });
  return Name.contains("clang") || Name.contains("++") ||
         Name.contains("gcc") || Name.contains("hipcc") || Name == "cc";
}

/// A host compiler would refuse these, so a launcher that the database does not
/// show has put nvcc_wrapper in its place.
bool hasNvccFlags(ArrayRef<std::string> Words) {
  return any_of(Words, [](StringRef Word) {
    std::optional<FlagMatch> Match = matchNvccFlag(Word);
    using enum FlagMeaning;
    return Match &&
           (is_contained({ExtendedLambda, RelaxedConstexpr, GenerateCode},
                         Match->Meaning) ||
            (Match->Meaning == Architecture && Match->Value));
  });
}

/// Whether the command goes through Kokkos's nvcc_wrapper, which has nvcc
/// compile C++ sources as CUDA.
bool isWrappedNvcc(StringRef Name, ArrayRef<std::string> Words) {
  return Name.contains("nvcc_wrapper") ||
         ((Name.starts_with("mpi") || isHostCompiler(Name, Words)) &&
          hasNvccFlags(Words));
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
      if (!Match)
        continue;
      ForHostCompiler = !ForNvcc && (Style == Dialect::Nvcc || InHostOptions);
      InNvcc |= ForHostCompiler;
      if (!Match->Value) {
        // As in `-Xclang -include -Xclang file`.
        if (!ForNvcc && !Words.empty() &&
            is_contained({"-Xclang", "-Xpreprocessor"}, Words.front()))
          Words.consume_front();
        if (Words.empty() || isOrphaned(*Match, Words.front()))
          continue;
        Match->Value = Words.consume_front();
      }
      if (Match->Meaning == FlagMeaning::OneSide)
        readForOneSide(*Match->Value, Words);
      else if (Match->Shape != FlagShape::List)
        apply(*Match, *Match->Value);
      else
        for (const std::string &Item : splitList(*Match->Value))
          apply(*Match, Item);
    }
  }

  /// Applies the flags that depend on others, wherever those stood.
  void finish() {
    InHostOptions = true;
    read(std::exchange(HostWords, {}), Dialect::Host);
    if (LastArchitecture)
      Reader.Result.Architectures[*LastArchitecture].Codes = std::move(Codes);
    if (Ofast)
      setFastMath(true, /*OnlyOnHost=*/*Ofast == Side::Host);
  }

private:
  /// Reads the flag after `-Xarch_host`, `-Xarch_device` or `-Xarch_sm_80`.
  void readForOneSide(StringRef Name, ArrayRef<std::string> &Words) {
    if (Words.empty())
      return;
    OnlyFor = Name == "host" ? Side::Host : Side::Device;
    read(Words.consume_front(), Dialect::Host);
    OnlyFor.reset();
  }

  bool isHostOnly() const { return ForHostCompiler || OnlyFor == Side::Host; }

  /// nvcc's host compiler preprocesses device code too, so its fast math
  /// defines a macro there, but changes no instruction.
  void setFastMath(bool On, bool OnlyOnHost) {
    if (!OnlyOnHost)
      Flags.Codegen.FastMath = On;
    else if (On && InNvcc)
      addOnce(Flags.HostFlags, std::string("-ffast-math"));
    else
      erase(Flags.HostFlags, "-ffast-math");
  }

  /// Replaces an earlier value of the flag.
  void setHostFlag(StringRef Name, StringRef Value) {
    erase_if(Flags.HostFlags,
             [&](StringRef Flag) { return Flag.split('=').first == Name; });
    Flags.HostFlags.push_back((Name + "=" + Value).str());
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
    addOnce(Flags.UnreadFiles, Path);
  }

  std::string path(StringRef Name) const {
    return joinPath(Dir, unquote(Name));
  }

  /// Returns whether `Request` names anything.
  bool addArchitecture(CodeRequest Request) {
    StringRef Name = Request.Architecture;
    if (!GpuArch::parse(Name) && !isArchitectureSet(Name) && Name != "native")
      return false;
    if (!std::exchange(NamedArchitecture, true))
      Reader.Result.Architectures.clear();
    Reader.Result.Architectures.push_back(std::move(Request));
    return true;
  }

  void readGenerateCode(StringRef Value) {
    CodeRequest Request;
    std::string Key;
    for (std::string &Item : codeItems(Value))
      if (Item == "arch" || Item == "code")
        Key = std::move(Item);
      else if (Key == "arch")
        Request.Architecture = std::move(Item);
      else
        Request.Codes.push_back(std::move(Item));
    addArchitecture(std::move(Request));
  }

  void setLanguage(StringRef Name) {
    if (Name == "cu" || Name == "cuda")
      Flags.Lang = Language::Cuda;
    else if (Name == "hip")
      Flags.Lang = Language::Hip;
    else if (Name == "cl")
      Flags.Lang = Language::OpenCl;
    else if (Name == "c++")
      Flags.Lang = Language::Cxx;
    else if (Name == "c")
      Flags.Lang = Language::C;
  }

  /// The compiler looks in the current folder, then along the include path.
  void addForcedInclude(StringRef Name) {
    // Clang's way into the toolkit's headers is not the front end's.
    if (Name == "__clang_cuda_runtime_wrapper.h" ||
        Name == "__clang_hip_runtime_wrapper.h")
      return;
    std::string Path = path(Name);
    addOnce(Flags.ForcedIncludes,
            Reader.Files.exists(Path) ? Path : unquote(Name).str());
  }

  void apply(const FlagMatch &Match, StringRef Value) {
    using enum FlagMeaning;
    bool On = Value == "true" || Value == "1";
    // What is passed on goes through nvcc's shell, so it must be a plain word.
    bool IsPlain = all_of(Value, [&](char C) {
      return isAlnum(C) || StringRef("-=+._").contains(C) ||
             (C == ',' && Match.Meaning == KeepForOpenCl);
    });
    auto Keep = [&](std::vector<std::string> &Kept) {
      if (IsPlain)
        addOnce(Kept, Match.Shape == FlagShape::Bare
                          ? Match.Name.str()
                          : (Match.Name + "=" + Value).str());
    };
    if (Value.empty())
      return;
    switch (Match.Meaning) {
    case Ignore:
    case OneSide:
      return;
    case Define:
    case Undefine:
      return Flags.Macros.push_back(
          {Value.str(), Match.Meaning == Undefine, OnlyFor});
    case Include:
      return addOnce(Flags.IncludeDirs, path(Value));
    case QuoteInclude:
      return addOnce(Flags.QuoteIncludeDirs, path(Value));
    case SystemInclude:
      return addOnce(Flags.SystemIncludeDirs, path(Value));
    case ForcedInclude:
      return addForcedInclude(Value);
    case Standard:
      (InHostOptions ? Reader.HostStandard : Flags.Standard) = Value;
      return;
    case Language:
      if (!isHostOnly())
        setLanguage(Value);
      return;
    case Architecture:
      if (addArchitecture({unquote(Value).str()}))
        LastArchitecture = Reader.Result.Architectures.size() - 1;
      return;
    case Code:
      return append_range(Codes, codeItems(Value));
    case GenerateCode:
      return readGenerateCode(Value);
    case FastMath:
      if (!On)
        Ofast.reset();
      return setFastMath(On, isHostOnly());
    case Optimisation:
      Ofast.reset();
      if (!isHostOnly())
        Reader.IsUnoptimised = Value == "0";
      if (Value == "fast")
        Ofast = isHostOnly() ? Side::Host : Side::Device;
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
      if (!isHostOnly())
        Flags.Codegen.FusedMultiplyAdd = On;
      return;
    case DeviceDebug:
      Flags.Codegen.DeviceDebug = On;
      return;
    case DeviceOptimisation:
      Reader.OptimisesDevice = Value == "on";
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
    case RocmPath:
      Reader.Result.RocmPath = path(Value);
      return;
    case DeviceLibraryPath:
      Reader.Result.DeviceLibraryPath = path(Value);
      return;
    case WideWaves:
      Flags.Codegen.WideWaves = On;
      return;
    case Sysroot:
      return setHostFlag("--sysroot", path(Value));
    case Triple:
      if (IsPlain)
        setHostFlag("--target", Value);
      return;
    case OpenMP:
      return addOnce(Flags.HostFlags, std::string("-fopenmp"));
    case PreprocessorOptions:
      return read(splitList(Value), Dialect::Host);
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
    case KeepForHip:
      return Keep(Flags.HipFlags);
    case KeepForOpenCl:
      // The last one counts.
      erase_if(Flags.OpenClFlags, [&](StringRef Flag) {
        return Flag.split('=').first == Match.Name;
      });
      return Keep(Flags.OpenClFlags);
    }
  }

  FlagReader &Reader;
  CompileFlags &Flags;
  StringRef Dir;
  std::vector<std::string> HostWords;
  unsigned ResponseFiles = 0;
  bool NamedArchitecture = false;
  bool InHostOptions = false;
  /// Whether nvcc hands the current flag, or has handed any, to the host
  /// compiler.
  bool ForHostCompiler = false, InNvcc = false;
  std::optional<Side> OnlyFor;
  /// Whom the last `-O` is for, if it is `-Ofast`.
  std::optional<Side> Ofast;
  /// `-code`, and the index of the `-arch` that it belongs to.
  std::vector<std::string> Codes;
  std::optional<size_t> LastArchitecture;
};

FlagReader::FlagReader(StringRef Source, vfs::FileSystem &Files)
    : Files(Files) {
  Result.Flags.Lang = languageOf(fileKind(Source));
}

void FlagReader::readCommand(ArrayRef<std::string> Words, StringRef Dir) {
  Words = Words.drop_while([](StringRef Word) {
    return is_contained(Launchers, sys::path::stem(Word)) ||
           (Word.contains('=') && !Word.split('=').first.contains('/'));
  });
  // The compiler for Kokkos and the one that it replaces come first.
  if (!Words.empty() &&
      sys::path::filename(Words.front()) == "kokkos_launch_compiler")
    Words = Words.drop_front(std::min<size_t>(Words.size(), 3));
  if (Words.empty())
    return;
  StringRef Compiler = Words.consume_front();
  StringRef Name = sys::path::filename(Compiler);
  std::string Program =
      Compiler.contains('/') ? joinPath(Dir, Compiler) : Compiler.str();
  FlagInterpreter Interpreter(*this, Dir);
  bool IsWrapped = isWrappedNvcc(Name, Words);
  if (!IsWrapped && isHostCompiler(Name, Words)) {
    if (Name.contains("++") && Result.Flags.Lang == Language::C)
      Result.Flags.Lang = Language::Cxx;
    if (Name.contains("hipcc")) {
      if (Result.Flags.Lang != Language::C)
        Result.Flags.Lang = Language::Hip;
      Interpreter.read(environmentFlags("HIPCC_COMPILE_FLAGS_APPEND"),
                       Dialect::Host);
    }
    Interpreter.read(Words, Dialect::Host);
    Interpreter.finish();
    if (Result.Flags.Lang == Language::Hip && !Name.starts_with("mpi"))
      Result.HipCompiler = Program;
    Result.Flags.ClangCuda = Result.Flags.Lang == Language::Cuda;
    return;
  }
  if (!IsWrapped)
    Result.Nvcc = Program;
  else if (Result.Flags.Lang == Language::Cxx &&
           !is_contained(Words, "--host-only"))
    Result.Flags.Lang = Language::Cuda;
  Interpreter.read(environmentFlags("NVCC_PREPEND_FLAGS"), Dialect::Nvcc);
  Interpreter.read(Words, Dialect::Nvcc);
  Interpreter.read(environmentFlags("NVCC_APPEND_FLAGS"), Dialect::Nvcc);
  Interpreter.finish();
  // The wrapper hides its nvcc, but CMake may name the toolkit's headers.
  for (const std::string &Folder : Result.Flags.SystemIncludeDirs)
    if (IsWrapped && Files.exists(Folder + "/crt/host_config.h"))
      Result.CudaPath = sys::path::parent_path(Folder);
}

void FlagReader::readFlags(ArrayRef<std::string> Words, StringRef Dir) {
  FlagInterpreter Interpreter(*this, Dir);
  Interpreter.read(Words, Dialect::Either);
  Interpreter.finish();
}

Command FlagReader::finish() const {
  Command Finished = Result;
  std::string &Standard = Finished.Flags.Standard;
  // nvcc compiles CUDA by its own `-std`, whatever the host compiler is told.
  if (!HostStandard.empty() &&
      (Standard.empty() || Result.Flags.Lang != Language::Cuda))
    Standard = HostStandard;
  // Flags meant for a whole project can name the other language's standard.
  if (StringRef(Standard).contains("++") == (Result.Flags.Lang == Language::C))
    Standard.clear();
  CodegenMode &Codegen = Finished.Flags.Codegen;
  Codegen.FlushToZero = FlushToZero.value_or(Codegen.FastMath);
  Codegen.PreciseDivision = PreciseDivision.value_or(!Codegen.FastMath);
  Codegen.PreciseSqrt = PreciseSqrt.value_or(!Codegen.FastMath);
  Codegen.DeviceDebug &= !OptimisesDevice;
  Codegen.DeviceDebug |= IsUnoptimised && Result.Flags.Lang == Language::Hip;
  Finished.Flags.ClangCuda &= Result.Flags.Lang == Language::Cuda;
  return Finished;
}

} // namespace floatclean
