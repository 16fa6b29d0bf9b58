#include "FolderIndex.h"
#include "floatclean/Support/Paths.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace floatclean {

SmallVector<StringRef> FolderIndex::candidates(ArrayRef<std::string> Dirs,
                                               StringRef Header) {
  StringRef Entry = Header.split('/').first;
  if (Dirs.size() <= FewFolders || is_contained({"", ".", ".."}, Entry))
    return SmallVector<StringRef>(Dirs);
  for (; Listed < Dirs.size(); ++Listed)
    for (StringRef Path : listFolder(Dirs[Listed]))
      ByEntry[sys::path::filename(Path)].push_back(Listed);
  return map_to_vector(ByEntry.lookup(Entry), [&](unsigned Index) -> StringRef {
    return Dirs[Index];
  });
}

} // namespace floatclean
