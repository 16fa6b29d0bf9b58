#include "Bench.h"
#include "floatclean/Support/Cache.h"
#include "floatclean/Support/Parallel.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/Serialize.h"
#include "floatclean/Support/Shell.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Threading.h"
#include <cstring>

using namespace llvm;

namespace floatclean::tune {
namespace {

using Ending = ProcessResult::Ending;
using Fault = Verdict::Fault;

constexpr unsigned OutputMegabytes = 256;

/// The name of a `--compare` file, and its type if one is given.
std::pair<StringRef, StringRef> splitType(StringRef Compared) {
  auto [Name, Type] = Compared.rsplit(':');
  return Type == "float" || Type == "double" ? std::pair(Name, Type)
                                             : std::pair(Compared, StringRef());
}

/// Replaces the folder `From` in the paths that `Text` holds.
std::string moveFolder(StringRef Text, StringRef From, StringRef To) {
  auto IsInName = [](char Letter) {
    return isAlnum(Letter) || StringRef("_-.").contains(Letter);
  };
  std::string Moved;
  for (size_t At = Text.find(From); At != StringRef::npos;
       At = Text.find(From)) {
    StringRef Before = Text.take_front(At);
    Text = Text.drop_front(At + From.size());
    // `-I/folder` is a path, and `./folder` another one.
    bool IsWhole = (Text.empty() || !IsInName(Text.front())) &&
                   (At == 0 || !IsInName(Before.back()) ||
                    Before.drop_back().ends_with("-"));
    (Moved += Before) += IsWhole ? To : From;
  }
  return Moved + Text.str();
}

/// How a command ended, and the lines that most likely say why.
std::string describeFailure(const ProcessResult &Ended,
                            unsigned TimeoutSeconds) {
  constexpr size_t MostLines = 8, MostLetters = 200;
  constexpr int SignalBase = 128;
  if (Ended.How == Ending::TimedOut)
    return formatv("it did not end within {0} s", TimeoutSeconds);
  if (Ended.How == Ending::TooMuchOutput)
    return formatv("it printed more than {0} MB", OutputMegabytes);
  std::string Text =
      Ended.Code > SignalBase && Ended.Code < SignalBase + SIGRTMIN
          ? formatv("it was ended by a signal ({0})",
                    strsignal(Ended.Code - SignalBase))
                .str()
          : formatv("its exit status is {0}", Ended.Code).str();
  SmallVector<StringRef> All;
  SplitString(Ended.Err.empty() ? Ended.Out : Ended.Err, All, "\r\n");
  ArrayRef<StringRef> Lines = ArrayRef(All).drop_until(
      [](StringRef Line) { return Line.contains("error"); });
  for (StringRef Line : Lines.empty() ? ArrayRef(All).take_back(MostLines)
                                      : Lines.take_front(MostLines))
    Text += "\n  " + Line.take_front(MostLetters).str();
  return Text;
}

double secondsSince(std::chrono::steady_clock::time_point Start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - Start)
      .count();
}

} // namespace

Tables Observation::results() const {
  Tables All = Buffers;
  append_range(All, Outputs);
  return All;
}

std::string digestOfOverlay(const Workspace &Texts) {
  std::string All;
  for (const std::string &File : Texts.overlaidFiles())
    All += serialize(File, Texts.get(File).hash());
  return digestOf(All);
}

Bench::Bench(const TuneOptions &Options, std::set<std::string> Sources,
             TreeListing Tree, Scratch Folder)
    : Options(Options), Sources(std::move(Sources)), Tree(std::move(Tree)),
      Folder(std::move(Folder)),
      Width(std::min(
          MostAtOnce,
          hardware_concurrency(Options.Run.Workers).compute_thread_count())) {
  for (const std::string &Pattern : Options.Test.Ignored)
    Ignored.emplace_back(Pattern);
  for (unsigned Index = 0; Index < MostAtOnce; ++Index)
    Copies.push_back({this->Folder.path("copy" + Twine(Index))});
}

Expected<Bench> Bench::create(const TuneOptions &Options,
                              std::set<std::string> Sources) {
  for (const std::string &Pattern : Options.Test.Ignored)
    if (std::string Complaint; !Regex(Pattern).isValid(Complaint))
      return createStringError("--ignore='" + Twine(Pattern) +
                               "': " + Complaint);
  Expected<TreeListing> Tree =
      listProject(Options.Root, Sources, Options.Run.CacheDir);
  if (!Tree)
    return Tree.takeError();
  for (const std::string &Compared : Options.Test.Compared)
    if (!isWithin(realPath(splitType(Compared).first), Tree->Root))
      return createStringError(
          "--compare=" + Compared + " lies outside " + Tree->Root +
          "\nhelp: let the run write it into its own folder");
  Expected<Scratch> Folder = createCopiesFolder();
  if (!Folder)
    return Folder.takeError();
  return Bench(Options, std::move(Sources), std::move(*Tree),
               std::move(*Folder));
}

bool Bench::isStopped() const {
  return Stop.stop_requested() || DeferredInterrupt::isPending() ||
         !Failure.empty();
}

std::string Bench::pathIn(const Copy &Place, StringRef Path) const {
  return joinPath(Place.Folder, relativePath(realPath(Path), Tree.Root));
}

bool Bench::holds(const Workspace &Texts) const {
  return is_contained(map_range(Copies, std::mem_fn(&Copy::Digest)),
                      digestOfOverlay(Texts));
}

/// If no copy holds that version, the one that was used longest ago.
Bench::Copy &Bench::copyFor(const std::string &Digest) {
  Copy &Found = *min_element(Copies, [&](const Copy &A, const Copy &B) {
    return std::pair(A.Digest != Digest, A.LastUse) <
           std::pair(B.Digest != Digest, B.LastUse);
  });
  Found.LastUse = ++Uses;
  return Found;
}

ProcessResult Bench::execute(StringRef Command, Copy &Place,
                             ProcessOptions Limits) const {
  Limits.OutputMegabytes = OutputMegabytes;
  Limits.Stop = Stop;
  Expected<ProcessResult> Ended =
      runShellCommand(moveFolder(Command, Tree.Root, Place.Folder),
                      pathIn(Place, "."), std::move(Limits));
  if (!Ended) {
    Place.Failure = "cannot start a process: " + toString(Ended.takeError());
    return {Ending::Cancelled};
  }
  for (std::string *Stream : {&Ended->Out, &Ended->Err})
    *Stream = moveFolder(*Stream, Place.Folder, Tree.Root);
  return std::move(*Ended);
}

void Bench::buildIn(Copy &Place, const Workspace &Texts) const {
  if (Error Failed = copyProject(Tree, Texts, Sources, Place.Folder)) {
    Place.Failure = "cannot copy the project: " + toString(std::move(Failed));
    return;
  }
  // A compiler that is killed leaves its temporary files.
  ProcessResult Ended = execute(Options.Test.Build, Place,
                                {.Environment = {{"TMPDIR", Folder.dir()}},
                                 .TimeoutSeconds = BuildTimeoutSeconds});
  Place.BuildErrors =
      Ended.succeeded() ? "" : describeFailure(Ended, BuildTimeoutSeconds);
  Place.Built = listCopy(Place.Folder);
  if (Ended.How == Ending::Cancelled)
    Place.Digest.clear();
}

void Bench::build(ArrayRef<Workspace> Versions) {
  assert(Versions.size() <= MostAtOnce && "there are not enough copies");
  // Those at hand must not make room for the others.
  for (const Workspace &Texts : Versions)
    for (Copy &Each : Copies)
      if (Each.Digest == digestOfOverlay(Texts))
        Each.LastUse = ++Uses;
  std::vector<std::pair<Copy *, const Workspace *>> Missing;
  for (const Workspace &Texts : Versions)
    if (Copy &Place = copyFor(digestOfOverlay(Texts));
        std::exchange(Place.Digest, digestOfOverlay(Texts)) !=
        digestOfOverlay(Texts))
      Missing.emplace_back(&Place, &Texts);
  if (Missing.empty())
    return;
  auto Start = std::chrono::steady_clock::now();
  runInParallel(std::vector<std::string>(Missing.size(), "building"), Width,
                [&](size_t Index) {
                  buildIn(*Missing[Index].first, *Missing[Index].second);
                });
  BuildSeconds = secondsSince(Start) /
                 static_cast<double>(divideCeil(Missing.size(), Width));
  for (Copy *Place : make_first_range(Missing))
    Failure = std::max(Failure, Place->Failure);
}

void Bench::readResults(const Copy &Place, StringRef Stdout,
                        Observation &Seen) const {
  readBuffers(Folder.read("copies"), Ignored, Seen.Buffers);
  readText("stdout", Stdout, Ignored, Seen.Outputs);
  for (const std::string &Compared : Options.Test.Compared) {
    auto [Name, Type] = splitType(Compared);
    if (std::unique_ptr<MemoryBuffer> File =
            readRegularFile(pathIn(Place, Name)))
      readFile(Name, Type, File->getBuffer(), Ignored, Seen.Outputs);
    else
      Seen.MissingFiles.push_back(Name.str());
  }
  Seen.Counts = Folder.read("counts");
}

Observation Bench::run(const Workspace &Texts, const RunRequest &Request) {
  build(Texts);
  Copy &Place = copyFor(digestOfOverlay(Texts));
  if (isStopped() || !Place.BuildErrors.empty())
    return {{Fault::DoesNotBuild, Place.BuildErrors}};

  // What an earlier run wrote must not pass for this one's results.
  if (Error Failed = restoreCopy(Tree, Place.Built)) {
    Failure = "cannot copy the project: " + toString(std::move(Failed));
    return {{Fault::DoesNotBuild, Failure}};
  }
  ProcessOptions Limits{.TimeoutSeconds = Request.TimeoutSeconds};
  for (StringRef Probe : {"copies", "counts"}) {
    std::ignore = sys::fs::remove(Folder.path(Probe));
    if (!Request.OnlyTimes)
      Limits.Environment["FLOATCLEAN_" + Probe.upper()] = Folder.path(Probe);
  }
  for (const std::string &Compared : Options.Test.Compared)
    std::ignore = sys::fs::remove(pathIn(Place, splitType(Compared).first));

  auto Start = std::chrono::steady_clock::now();
  ProcessResult Ended =
      execute(Options.Test.Runs[Request.Input], Place, Limits);
  Observation Seen{.Seconds = secondsSince(Start)};
  if (!Ended.succeeded()) {
    Seen.Ending = {Ended.How == Ending::Exited ? Fault::OtherStatus
                                               : Fault::Hangs,
                   describeFailure(Ended, Request.TimeoutSeconds)};
  } else if (!Request.OnlyTimes) {
    readResults(Place, Ended.Out, Seen);
    if (!Options.Test.Check.empty())
      if (ProcessResult Checked = execute(
              Options.Test.Check, Place,
              {.Input = Ended.Out, .TimeoutSeconds = BuildTimeoutSeconds});
          !Checked.succeeded())
        Seen.Ending = {Fault::FailsCheck,
                       describeFailure(Checked, BuildTimeoutSeconds)};
  }
  Failure = std::max(Failure, Place.Failure);
  return Seen;
}

} // namespace floatclean::tune
