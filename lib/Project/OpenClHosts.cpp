#include "OpenClHosts.h"
#include "floatclean/Project/FileKind.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/RawTokens.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using sys::path::filename;
using sys::path::parent_path;

namespace floatclean {
namespace {

using Words = std::vector<std::string>;

/// One of these is in every file that builds a program, names its source or has
/// its options.
constexpr StringRef HostMarks[] = {
    "BuildProgram", "CompileProgram", ".build(", ".cl\"", ".cl'",
    ".opencl\"",    ".ocl\"",         "\"-D",    "\" -D"};

/// Each string of options that is optional costs one more parse. The branches
/// that further ones would reach are named as skipped.
constexpr size_t MostOptionalStrings = 64;
/// More files than this without a kernel are a library, not a common header.
constexpr size_t MostCommonFiles = 4;

/// It is a valid size for an array, a work-group and a vector.
constexpr StringRef StandInNumber = "16";

/// `-DN` for `-DN=4`, and `-cl-std` for `-cl-std=CL2.0`.
StringRef keyOf(StringRef Option) { return Option.split('=').first; }

/// The words of an OpenCL file, and those that its `#if`s test.
struct Vocabulary {
  StringSet<> All, Tested;

  explicit Vocabulary(StringRef File) {
    auto Buffer = MemoryBuffer::getFile(File);
    if (!Buffer)
      return;
    StringRef Text = (*Buffer)->getBuffer();
    std::optional<std::string> Inner = unwrapRawStrings(Text);
    for (const RawLine &Line : lexLines(Inner ? *Inner : Text))
      for (const RawToken &Token : Line.Tokens) {
        All.insert(Token.Text);
        if (Line.directive().contains("if"))
          Tested.insert(Token.Text);
      }
  }

  bool mayHeed(StringRef Option) const {
    return !Option.consume_front("-D") || All.contains(keyOf(Option));
  }
};

std::string withNumber(StringRef Option, StringRef Number) {
  SmallVector<StringRef> Parts;
  Option.split(Parts, RunTimeNumber);
  return join(Parts, Number);
}

/// Gives each number that the host fills in a value. One that chooses between
/// branches becomes two optional strings, so that both are read.
void fillInNumbers(std::vector<HostOptions> &Strings, const Vocabulary &Used,
                   std::set<std::string> &StandIns) {
  std::vector<HostOptions> Switches;
  for (HostOptions &Each : Strings)
    for (std::string &Option : Each.Words) {
      if (!StringRef(Option).contains(RunTimeNumber))
        continue;
      StringRef Macro = keyOf(Option).drop_front(2);
      if (Used.All.contains(Macro))
        StandIns.insert(Macro.str());
      if (Used.Tested.contains(Macro))
        for (StringRef Number : {"0", "1"})
          Switches.push_back({{withNumber(Option, Number)}, true});
      Option = withNumber(Option, StandInNumber);
    }
  append_range(Strings, Switches);
}

/// Two values for one macro cannot both be passed always.
void markAlternatives(std::vector<HostOptions> &Strings) {
  StringMap<StringSet<>> Values;
  for (const HostOptions &Each : Strings)
    for (StringRef Option : Each.Words)
      Values[keyOf(Option)].insert(Option);
  for (HostOptions &Each : Strings)
    Each.IsConditional |= any_of(Each.Words, [&](StringRef Option) {
      return Values[keyOf(Option)].size() > 1;
    });
}

/// Keeps the last value of each option, in a fixed order.
Words settle(ArrayRef<std::string> Options) {
  std::map<StringRef, StringRef> Last;
  for (StringRef Option : Options)
    Last[keyOf(Option)] = Option;
  auto Kept = make_second_range(Last);
  return {Kept.begin(), Kept.end()};
}

/// The certain strings alone, with each optional one, and with all of those.
std::set<Words> combine(ArrayRef<HostOptions> Strings, const Vocabulary &Used) {
  Words Certain;
  std::vector<Words> Optional;
  for (const HostOptions &Each : Strings) {
    if (!Each.IsConditional) {
      append_range(Certain, Each.Words);
      continue;
    }
    Words Options = Each.Words;
    erase(Options, SingleConstantsOption);
    Optional.push_back(std::move(Options));
  }
  std::set<Words> Builds = {settle(Certain)};
  Words Forwards = Certain, Backwards = Certain;
  for (const Words &Options : Optional) {
    append_range(Forwards, Options);
    if (Builds.size() <= MostOptionalStrings &&
        any_of(Options, [&](StringRef Each) { return Used.mayHeed(Each); }))
      Builds.insert(
          settle(to_vector(concat<const std::string>(Certain, Options))));
  }
  for (const Words &Options : reverse(Optional))
    append_range(Backwards, Options);
  Builds.insert({settle(Forwards), settle(Backwards)});
  return Builds;
}

} // namespace

const std::map<std::string, HostScan> &OpenClHosts::hosts() {
  if (Hosts)
    return *Hosts;
  Hosts.emplace();
  for (const std::string &File : Tree.files()) {
    FileKind Kind = fileKind(File);
    bool IsPython = File.ends_with(".py");
    if (Kind == FileKind::OpenClSource ||
        (Kind == FileKind::Other && !IsPython) ||
        !sys::fs::is_regular_file(File))
      continue;
    auto Buffer = MemoryBuffer::getFile(File);
    if (!Buffer || none_of(HostMarks, [&](StringRef Mark) {
          return (*Buffer)->getBuffer().contains(Mark);
        }))
      continue;
    HostScan &Scan = (*Hosts)[File] = scanHost((*Buffer)->getBuffer());
    // The scan does not see where Python's branches end.
    for (HostOptions &Each : Scan.Options)
      Each.IsConditional |= IsPython;
  }
  return *Hosts;
}

std::vector<HostOptions> OpenClHosts::optionsFor(StringRef File) {
  // Those that name the file come first, and then the nearest.
  using Rank = std::pair<bool, unsigned>;
  std::optional<Rank> Best;
  std::vector<const HostScan *> Chosen;
  for (const auto &[Path, Scan] : hosts()) {
    bool NamesIt = Scan.Named.contains(filename(File).str());
    // A file that names other programs and not this one builds only those.
    if (Scan.Options.empty() || (!NamesIt && !Scan.Named.empty()))
      continue;
    Rank Own{!NamesIt, pathDistance(parent_path(Path), parent_path(File))};
    if (!Best || Own < *Best) {
      Best = Own;
      Chosen.clear();
    }
    if (Own == *Best)
      Chosen.push_back(&Scan);
  }
  std::vector<HostOptions> Strings;
  for (const HostScan *Scan : Chosen)
    for (HostOptions Each : Scan->Options) {
      // With several hosts or programs, the text does not tell whose it is.
      Each.IsConditional |= Chosen.size() > 1 || Scan->Named.size() > 1 ||
                            (Best->first && hosts().size() > 2);
      Strings.push_back(std::move(Each));
    }
  return Strings;
}

std::vector<std::string> OpenClHosts::filesBefore(StringRef File) {
  std::vector<std::string> Joined;
  for (const auto &[Path, Scan] : hosts()) {
    if (!Joined.empty() || !Scan.Named.contains(filename(File).str()))
      continue;
    for (const Words &Names : Scan.Joined) {
      std::vector<std::string> Files;
      for (const std::string &Name : Names) {
        // The include path is not known, so the nearest namesake is taken.
        ArrayRef<StringRef> Namesakes = Tree.filesNamed(filename(Name));
        if (!Namesakes.empty())
          Files.emplace_back(
              *min_element(Namesakes, [&](StringRef A, StringRef B) {
                return pathDistance(A, File) < pathDistance(B, File);
              }));
      }
      if (auto Own = find(Files, File); Own != Files.end() && Joined.empty())
        Joined.assign(Files.begin(), Own);
    }
  }

  // Files without a kernel that lie beside it or above it are likely to hold
  // what all programs share.
  std::vector<std::string> Common;
  auto Folders = pathAndParents(parent_path(File), Tree.Root);
  for (StringRef Dir : reverse(ArrayRef(Folders).take_front(2))) {
    std::vector<std::string> Files = listFolder(Dir);
    sort(Files);
    for (std::string &Other : Files)
      if (fileKind(Other) == FileKind::OpenClSource && Other != File &&
          !is_contained(Joined, Other) && !Scans.of(Other).SaysKernel &&
          none_of(make_second_range(hosts()), [&](const HostScan &Scan) {
            return Scan.joins(filename(Other));
          }))
        Common.push_back(std::move(Other));
  }
  if (Common.size() > MostCommonFiles)
    Common.clear();
  append_range(Common, Joined);
  return Common;
}

std::vector<OpenClBuild>
OpenClHosts::buildsOf(StringRef File, std::set<std::string> &StandIns) {
  Vocabulary Used(File);
  std::vector<HostOptions> Strings = optionsFor(File);
  markAlternatives(Strings);
  fillInNumbers(Strings, Used, StandIns);
  std::vector<std::string> Before = filesBefore(File);
  std::vector<OpenClBuild> Builds;
  for (Words Options : combine(Strings, Used)) {
    if (Scans.of(File).NeedsOpenCl2)
      Options.insert(Options.begin(), "-cl-std=CL2.0");
    Builds.push_back({Options, Guess::HostOptions});
    if (Before.empty())
      continue;
    for (const std::string &Other : Before)
      append_values(Options, "--include", Other);
    Builds.push_back({std::move(Options), Guess::WithOtherFiles});
  }
  return Builds;
}

} // namespace floatclean
