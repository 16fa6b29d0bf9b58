#include "Command.h"
#include "floatclean/Checks/Checks.h"
#include "floatclean/Frontend/Parse.h"
#include "floatclean/Output/Messages.h"
#include "floatclean/Support/Cache.h"
#include "floatclean/Support/Wording.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace floatclean {

CommandLine::CommandLine(StringRef Name, StringRef Summary,
                         ArrayRef<const char *> AllWords)
    : Program("floatclean " + Name.str()), Summary(Summary),
      Words(AllWords.take_until([](StringRef Word) { return Word == "--"; })) {
  if (Words.size() < AllWords.size())
    append_range(CompilerFlags, AllWords.drop_front(Words.size() + 1));

  // LLVM's libraries register hundreds of options of their own.
  for (cl::Option *Foreign :
       to_vector(make_second_range(cl::getRegisteredOptions())))
    if (Foreign->ArgStr != "help")
      Foreign->removeArgument();
    else
      Foreign->setDescription("Print this list");
}

/// llvm::cl would answer `-arch=sm_90` with "Did you mean '--strict=sm_90'?".
Error CommandLine::rejectUnknownOptions() const {
  const auto &Known = cl::getRegisteredOptions();
  for (size_t I = 0; I < Words.size(); ++I) {
    StringRef Word = Words[I];
    StringRef Name = Word.ltrim('-').split('=').first;
    if (!Word.starts_with("-") || Name.empty() || Word.starts_with("-j") ||
        Word == "-h")
      continue;
    if (const cl::Option *Option = Known.lookup(Name)) {
      if (Option->getValueExpectedFlag() == cl::ValueRequired &&
          !Word.contains('='))
        ++I;
      continue;
    }
    auto Names = to_vector(make_first_range(Known));
    sort(Names);
    StringRef Nearest = nearestName(Name, Names);
    if (Name.size() > 2 && (Nearest.contains(Name) ||
                            Name.edit_distance(Nearest) <= Name.size() / 3))
      return createStringError("unknown option '" + Word +
                               "'; did you mean '--" + Nearest + "'?");
    return createStringError("unknown option '" + Word +
                             "'; compiler flags go after '--', and '" +
                             Program + " --help' lists the options");
  }
  return Error::success();
}

Error CommandLine::parse() const {
  if (Error Unknown = rejectUnknownOptions())
    return Unknown;
  std::vector<const char *> Arguments = {Program.c_str()};
  append_range(Arguments, Words);
  std::string Overview = Summary.str() + '\n';
  std::string Complaints;
  raw_string_ostream Stream(Complaints);
  if (cl::ParseCommandLineOptions(Arguments.size(), Arguments.data(), Overview,
                                  &Stream))
    return Error::success();
  // llvm::cl sends complaints about a value straight to stderr.
  errs() << Complaints;
  return createStringError("'" + Program +
                           " --help' lists the options and their values");
}

CommonOptions::CommonOptions()
    : Category("Reading the project and printing results"),
      Paths(cl::Positional, cl::desc("[PATH...] [-- NVCC_OR_CLANG_FLAGS]")),
      BuildDir("p", cl::value_desc("BUILD_DIR"), cl::cat(Category),
               cl::desc("The folder of compile_commands.json (default: search "
                        "for it)")),
      Jobs("j", cl::Prefix, cl::value_desc("N"), cl::cat(Category),
           cl::desc("Run N jobs at once (default: one for each core)")),
      Format("format", cl::cat(Category), cl::desc("How to print results"),
             cl::init(OutputFormat::Text),
             cl::values(
                 clEnumValN(OutputFormat::Text, "text", "For people (default)"),
                 clEnumValN(OutputFormat::Json, "json", "For scripts"))),
      CudaPath("cuda-path", cl::value_desc("DIR|none"), cl::cat(Category),
               cl::desc("The CUDA toolkit, or 'none' for the built-in "
                        "declarations")),
      RocmPath(
          "rocm-path", cl::value_desc("DIR|none"), cl::cat(Category),
          cl::desc("ROCm, or 'none' for the built-in declarations of HIP")),
      Strict("strict", cl::cat(Category),
             cl::desc("Exit with status 2 if a file parses only in part")),
      NoCache("no-cache", cl::cat(Category),
              cl::desc("Neither read nor write the cache")),
      Timeout("timeout", cl::value_desc("SECONDS"), cl::cat(Category),
              cl::init(RunOptions().TimeoutSeconds),
              cl::desc("Give up on a file after this long (default: 120; 0 "
                       "for never)")),
      MaxMemory("max-memory", cl::value_desc("MB"), cl::cat(Category),
                cl::init(RunOptions().MemoryMegabytes),
                cl::desc("Give up on a file that needs more (default: 8192; 0 "
                         "for never)")) {}

ProjectOptions CommonOptions::projectOptions(const CommandLine &Line) const {
  ProjectOptions Options;
  Options.Paths.assign(Paths.begin(), Paths.end());
  Options.BuildDir = BuildDir;
  Options.CudaPath = CudaPath;
  Options.RocmPath = RocmPath;
  Options.ExtraFlags = Line.CompilerFlags;
  for (const CheckInfo *Check : allChecks())
    Options.CheckNames.push_back(Check->Name.str());
  Options.BuiltinHeaders = builtinHeaderNames();
  return Options;
}

RunOptions CommonOptions::runOptions() const {
  return {Jobs, NoCache ? "" : openCacheFolder(), Timeout, MaxMemory};
}

Expected<Project> openProject(const ProjectOptions &Options) {
  Expected<Project> Loaded = loadProject(Options);
  if (Loaded)
    for (const std::string &Remark : Loaded->Remarks)
      printRemark(Remark);
  return Loaded;
}

StringRef programVersion() { return FLOATCLEAN_VERSION; }

} // namespace floatclean
