#include "SkipLog.h"
#include "floatclean/Project/Frameworks.h"
#include "floatclean/Syntax/SourceText.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace clang;
using llvm::formatv;

namespace floatclean {
namespace {

constexpr StringRef NotForNvcc =
    "nvcc does not build it, so it cannot be checked";

/// The macros that no `-D` should set, by what their names start with.
constexpr std::pair<StringRef, StringRef> CompilerMacros[] = {
    {"__CUDA_ARCH", "name an architecture that builds it, with '-- -arch=' or "
                    "under 'architectures' in the settings"},
    {"__gfx", "name an architecture that builds it under 'architectures' in "
              "the settings"},
    {"__OPENCL_C_VERSION__",
     "give a version that builds it, as in '-- -cl-std=CL2.0'"},
    {"__CUDACC_VER", "give a toolkit that builds it with --cuda-path"},
    {"CUDART_VERSION", "give a toolkit that builds it with --cuda-path"},
    {"CUDA_VERSION", "give a toolkit that builds it with --cuda-path"},
    {"__CUDACC_RDC__", "add '-- -rdc=true'"},
    {"__CUDACC_EXTENDED_LAMBDA__", "add '-- --extended-lambda'"},
    {"__CUDACC__", NotForNvcc}};

/// A macro with one of these words in its name selects another vendor's code.
constexpr StringRef OtherVendors[] = {"SYCL", "MUSA"};
constexpr StringRef AmdWords[] = {"HIP", "HIPCC", "ROCM"};
constexpr StringRef NvidiaWords[] = {"CUDA", "CUDACC", "NVCC", "NVIDIA"};

/// Knows the macros as they are at the end of the parse.
class SkipExplainer {
public:
  explicit SkipExplainer(Preprocessor &PP)
      : PP(PP), Sources(PP.getSourceManager()) {
    for (const Framework &Each : allFrameworks())
      for (StringRef Macro : Each.DeviceMacros)
        if (PP.isMacroDefined(Macro) && meaningOf(Macro) == DeviceWord::None)
          HostOnlyMacros[Macro] = &Each;
  }

  std::vector<ParseProblem> explain(FileID File,
                                    ArrayRef<SkippedText> Skipped) {
    std::vector<ParseProblem> Found;
    if (Skipped.empty() && HostOnlyMacros.empty())
      return Found;
    std::vector<RawLine> Lines = lexLines(Sources.getBufferData(File));
    auto Add = [&](ParseProblem Problem, unsigned Offset) {
      unsigned Line = Sources.getLineNumber(File, Offset);
      unsigned Column = Sources.getColumnNumber(File, Offset);
      Problem.Where = {pathOf(File, Sources).str(), Line, Column, Line, Column};
      if (!Problem.Cause.empty())
        Found.push_back(std::move(Problem));
    };
    std::map<std::pair<size_t, bool>, ParseProblem> Guards;
    for (const GuardedKernel &Kernel : findGuardedKernels(
             Lines, Skipped, [&](StringRef Word) { return meaningOf(Word); })) {
      if (Kernel.IsBranch && !isWorthNaming(Lines[Kernel.Guard], Kernel.Wanted))
        continue;
      auto [Entry, IsNew] = Guards.try_emplace({Kernel.Guard, Kernel.Wanted});
      if (IsNew)
        Entry->second = explainGuard(Lines[Kernel.Guard], Kernel.Wanted);
      Add(Entry->second, Kernel.Offset);
    }
    if (HostOnlyMacros.empty())
      return Found;
    for (const RawLine &Line : Lines)
      for (const RawToken &Token : Line.Tokens)
        if (const Framework *Owner = HostOnlyMacros.lookup(Token.Text);
            Owner && Line.directive().empty())
          Add({.Cause = (Owner->Name + " is not configured for CUDA").str(),
               .Help = formatv("run CMake with {0}, and give that build folder "
                               "with -p",
                               Owner->CudaOption)},
              Token.Offset);
    return Found;
  }

private:
  const MacroInfo *macro(StringRef Name) const {
    return PP.getMacroInfo(PP.getIdentifierInfo(Name));
  }

  DeviceWord meaningOf(StringRef Word) {
    if (PP.getLangOpts().OpenCL ? Word == "__kernel" || Word == "kernel"
                                : Word == "__global__")
      return DeviceWord::Kernel;
    if (Word == "__device__")
      return DeviceWord::Function;
    if (auto [Known, IsNew] = Meanings.try_emplace(Word); !IsNew)
      return Known->second;
    const MacroInfo *Macro = macro(Word);
    if (!Macro)
      return Meanings[Word] = frameworkOfDeviceMacro(Word) ? DeviceWord::Kernel
                                                           : DeviceWord::None;
    DeviceWord Meaning = DeviceWord::None;
    bool HasCaptures = false;
    for (const Token &Each : Macro->tokens()) {
      HasCaptures |= Each.is(tok::l_square);
      if (const IdentifierInfo *Name = Each.getIdentifierInfo())
        Meaning = std::max(Meaning, meaningOf(Name->getName()));
      if (Meaning == DeviceWord::Function && HasCaptures)
        Meaning = DeviceWord::Kernel;
      if (Meaning == DeviceWord::Kernel && Each.is(tok::l_brace))
        Meaning = DeviceWord::Definition;
    }
    return Meanings[Word] = Meaning;
  }

  bool isOn(StringRef Name) const {
    const MacroInfo *Macro = macro(Name);
    return Macro && !(Macro->getNumTokens() == 1 &&
                      PP.getSpelling(Macro->tokens().front()) == "0");
  }

  /// No flag overrides a `#define`.
  std::string cureAtDefinition(StringRef Name) const {
    const MacroInfo *Macro = macro(Name);
    if (!Macro)
      return "";
    auto [File, Offset] = Sources.getDecomposedLoc(Macro->getDefinitionLoc());
    StringRef Path = File.isValid() ? pathOf(File, Sources) : "";
    if (Path.empty())
      return "";
    return formatv("{0} is defined in {1}:{2}; change it there, or by the "
                   "flags that lead there",
                   Name, llvm::sys::path::filename(Path),
                   Sources.getLineNumber(File, Offset));
  }

  /// Empty unless the macro selects the code of a compiler other than this one.
  StringRef cureForOtherVendor(StringRef Macro) const {
    bool IsForNvcc = !PP.getLangOpts().HIP && !PP.getLangOpts().OpenCL;
    for (StringRef Word : llvm::split(Macro, '_')) {
      if (llvm::is_contained(OtherVendors, Word))
        return IsForNvcc ? NotForNvcc
                         : "it is in another language, which cannot be checked";
      if (IsForNvcc && llvm::is_contained(AmdWords, Word))
        return "it is for HIP; to check it, give a HIP build with -p, or name "
               "a gfx architecture under 'architectures' in the settings";
      if (!IsForNvcc && llvm::is_contained(NvidiaWords, Word))
        return "it is for CUDA; to check it, give a CUDA build with -p, or "
               "name an sm architecture under 'architectures' in the settings";
    }
    return "";
  }

  /// A small branch is named only where floatclean chose the flags itself: an
  /// OpenCL program's options, and the AMD card.
  bool isWorthNaming(const RawLine &Guard, bool Wanted) const {
    auto Mentions = [&](StringRef Part) {
      return llvm::any_of(Guard.Tokens, [&](const RawToken &Token) {
        return Token.Text.contains_insensitive(Part);
      });
    };
    if (!PP.getLangOpts().OpenCL)
      return PP.getLangOpts().HIP && Mentions("__gfx");
    return llvm::none_of(std::array{"double", "fp64", "precision"}, Mentions) &&
           llvm::none_of(switchesFor(Guard, Wanted), [&](const Switch &Each) {
             return Each.On && !cureForOtherVendor(Each.Macro).empty();
           });
  }

  std::string cureFor(ArrayRef<Switch> Switches, bool AreExact) const {
    for (const Switch &Each : Switches)
      if (StringRef Cure = Each.On ? cureForOtherVendor(Each.Macro) : "";
          !Cure.empty())
        return Cure.str();
    for (auto [Prefix, Cure] : CompilerMacros)
      for (const Switch &Each : Switches)
        if (Each.Macro.starts_with(Prefix))
          return Cure.str();
    std::string Flags;
    for (const Switch &Each : Switches) {
      if (std::string Cure = cureAtDefinition(Each.Macro); !Cure.empty())
        return Cure;
      Flags += formatv(" -{0}{1}{2}", Each.On ? 'D' : 'U', Each.Macro,
                       AreExact ? "" : "=VALUE");
    }
    return "add '--" + Flags + "', or put that under 'flags' in the settings";
  }

  /// Has no cause if no build has the code, as after `#if 0`.
  ParseProblem explainGuard(const RawLine &Guard, bool Wanted) const {
    std::vector<Switch> Switches = switchesFor(Guard, Wanted);
    llvm::erase_if(Switches, [&](const Switch &Each) {
      return Each.On ? isOn(Each.Macro) : !macro(Each.Macro);
    });
    bool AreExact = !Switches.empty();
    std::string Text;
    unsigned End = Guard.begin();
    for (const RawToken &Token : Guard.Tokens) {
      Text +=
          (Token.Offset == End || Text == "#" ? "" : " ") + Token.Text.str();
      End = Token.end();
      if (!AreExact && Token.isWord() && &Token != &Guard.Tokens[1] &&
          !llvm::is_contained({"defined", "true", "false"}, Token.Text) &&
          Switches.size() < MaxMacrosNamed &&
          !llvm::is_contained(Switches, Switch{Token.Text}))
        Switches.push_back({Token.Text});
    }
    if (Switches.empty())
      return {};
    std::string Cure = cureFor(Switches, AreExact);
    return {.Cause = formatv("'{0}' is {1}", Text, Wanted ? "false" : "true"),
            .Help = Cure,
            .Subject = Cure};
  }

  static constexpr size_t MaxMacrosNamed = 8;

  Preprocessor &PP;
  const SourceManager &Sources;
  llvm::StringMap<DeviceWord> Meanings;
  /// A framework's marks for device code that stand for nothing.
  llvm::StringMap<const Framework *> HostOnlyMacros;
};

} // namespace

void SkipLog::addSkipped(SourceRange Range, const SourceManager &Sources) {
  auto [File, Begin] = Sources.getDecomposedLoc(Range.getBegin());
  if (auto *Entry = Entered.find(File); Entry != Entered.end())
    Entry->second.push_back({Begin, Sources.getFileOffset(Range.getEnd())});
}

std::vector<ParseProblem> SkipLog::findSkippedKernels(Preprocessor &PP) const {
  SkipExplainer Explainer(PP);
  std::vector<ParseReport> Readings;
  Readings.reserve(Entered.size());
  for (const auto &[File, Skipped] : Entered)
    Readings.push_back(
        {.FilesRead = {{pathOf(File, PP.getSourceManager()).str()}},
         .SkippedKernels = Explainer.explain(File, Skipped)});
  return kernelsSkippedByAll(llvm::to_vector_of<const ParseReport *>(
      llvm::make_pointer_range(Readings)));
}

} // namespace floatclean
