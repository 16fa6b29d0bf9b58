#include "Paths.h"
#include "floatclean/Project/Project.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace floatclean {

std::string joinPath(StringRef Dir, StringRef Path) {
  SmallString<256> Result(sys::path::is_absolute(Path) ? "" : Dir);
  sys::path::append(Result, Path);
  sys::path::remove_dots(Result);
  return Result.str().contains("..") ? realPath(Result) : Result.str().str();
}

std::string realPath(StringRef Path) {
  SmallString<256> Result;
  if (sys::fs::real_path(Path, Result)) {
    Result = Path;
    sys::path::remove_dots(Result, /*remove_dot_dot=*/true);
  }
  return Result.str().str();
}

bool isWithin(StringRef Path, StringRef Dir) {
  return Path.consume_front(Dir.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

SmallVector<StringRef, 12> pathAndParents(StringRef Path, StringRef Top) {
  SmallVector<StringRef, 12> Paths;
  for (; !Path.empty() && isWithin(Path, Top);
       Path = sys::path::parent_path(Path))
    Paths.push_back(Path);
  return Paths;
}

SmallVector<StringRef, 12> pathsDownTo(StringRef Path, StringRef Top) {
  return to_vector<12>(reverse(pathAndParents(Path, Top)));
}

std::vector<std::string> listFolder(StringRef Dir) {
  std::vector<std::string> Paths;
  std::error_code Error;
  for (sys::fs::directory_iterator Entry(Dir, Error), End;
       !Error && Entry != End; Entry.increment(Error))
    Paths.push_back(Entry->path());
  sort(Paths);
  return Paths;
}

unsigned pathDistance(StringRef From, StringRef To) {
  constexpr unsigned StepUp = 64;
  unsigned Distance = 0;
  for (; !isWithin(To, From); From = sys::path::parent_path(From))
    Distance += StepUp;
  return Distance + To.drop_front(From.size()).count('/');
}

FileKind fileKind(StringRef Path) {
  return StringSwitch<FileKind>(sys::path::extension(Path))
      .Case(".cu", FileKind::CudaSource)
      .Cases({".cpp", ".cc", ".cxx", ".c++", ".C"}, FileKind::CxxSource)
      .Case(".c", FileKind::CSource)
      .Case(".cuh", FileKind::CudaHeader)
      .Cases({".h", ".hpp", ".hh", ".hxx", ".h++", ".H"}, FileKind::Header)
      .Cases({".inl", ".inc", ".ipp", ".tpp", ".tcc"}, FileKind::Header)
      .Default(FileKind::Other);
}

bool hasSourceName(StringRef Path) { return fileKind(Path) != FileKind::Other; }

} // namespace floatclean
