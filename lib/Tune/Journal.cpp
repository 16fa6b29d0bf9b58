#include "Journal.h"
#include "floatclean/Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include <unistd.h>

using namespace llvm;

namespace floatclean::tune {
namespace {

struct Cover {
  std::string Edition;
  /// The size and the time of each file.
  std::set<std::string> Stamps;
};

bool isOurOutput(const std::string &Path) {
  return any_of(std::array{STDOUT_FILENO, STDERR_FILENO}, [&](int Stream) {
    sys::fs::file_status Ours, File;
    return !sys::fs::status(Stream, Ours) && !sys::fs::status(Path, File) &&
           sys::fs::equivalent(Ours, File);
  });
}

/// Leaves out empty files: one may be the log of this very run.
std::set<std::string> stampsOf(const TreeListing &Tree) {
  std::set<std::string> Stamps;
  for (const TreeListing::Entry &Each : Tree.Entries)
    if (Each.Bytes > 0 && !isOurOutput(joinPath(Tree.Root, Each.Path)))
      Stamps.insert(serialize(Each));
  return Stamps;
}

} // namespace

Journal::Journal(const TuneOptions &Options, const TreeListing &Tree)
    : Store(Options.Run.CacheDir, "tune"), Tree(Tree),
      Title(serialize(buildIdentity(), realPath("."), Tree.Root, Options.Test,
                      Options.TunesHost, Options.Name, Options.Keep)) {
  std::optional<Cover> Earlier =
      deserialize<Cover>(Store.get(Title).value_or(""));
  IsResumed = Earlier && std::ranges::includes(stampsOf(Tree), Earlier->Stamps);
  if (IsResumed)
    Edition = Earlier->Edition;
  else
    restart();
}

void Journal::restart() {
  IsResumed = false;
  Edition = digestOf(
      serialize(Title, getpid(),
                std::chrono::system_clock::now().time_since_epoch().count()));
  Store.put(Title, serialize(Cover{Edition, stampsOf(Tree)}));
}

} // namespace floatclean::tune
