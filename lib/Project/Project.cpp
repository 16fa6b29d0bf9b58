#include "floatclean/Project/Project.h"
#include "Paths.h"
#include "floatclean/Project/FlagReader.h"
#include "floatclean/Project/Toolkit.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace floatclean {

Expected<Project> loadProject(const ProjectOptions &Options) {
  Expected<std::optional<Toolkit>> Cuda = findToolkit(Options.CudaPath);
  if (!Cuda)
    return Cuda.takeError();
  Project Result;
  std::vector<std::string> Paths = Options.Paths;
  if (Paths.empty())
    Paths.emplace_back(".");
  for (const std::string &Path : Paths) {
    if (!sys::fs::exists(Path))
      return createStringError("'" + Path + "': no such file or folder");
    if (!sys::fs::is_directory(Path))
      Result.SelectedFiles.push_back(realPath(Path));
    std::error_code Error;
    for (sys::fs::recursive_directory_iterator Entry(Path, Error), End;
         !Error && Entry != End; Entry.increment(Error))
      if (fileKind(Entry->path()) != FileKind::Other)
        Result.SelectedFiles.push_back(realPath(Entry->path()));
  }
  sort(Result.SelectedFiles);
  for (const std::string &File : Result.SelectedFiles) {
    FlagReader Reader(File, *vfs::getRealFileSystem());
    Reader.readCommand(
        {"nvcc", "--expt-relaxed-constexpr", "--extended-lambda"}, "/");
    Reader.readFlags(Options.ExtraFlags, realPath("."));
    Unit Source{File, Reader.finish().Flags, *Cuda, isHeader(fileKind(File))};
    if (fileKind(File) == FileKind::CudaHeader)
      Result.Headers.push_back(Source);
    else if (!Source.IsHeader &&
             (Options.WithHostUnits || Source.Flags.Lang == Language::Cuda))
      Result.Units.push_back(Source);
  }
  return Result;
}

} // namespace floatclean
