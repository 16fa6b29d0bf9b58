#include "floatclean/Project/ForeignCallers.h"
#include "FileTree.h"
#include "floatclean/Support/FileChange.h"
#include "floatclean/Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace floatclean {
namespace {

constexpr StringRef Fortran[] = {".f",   ".for", ".f77", ".f90", ".f95",
                                 ".f03", ".f08", ".ftn", ".fpp", ".cuf"};
constexpr StringRef Scripts[] = {".py", ".pyx", ".pxd", ".jl"};
/// Without one of these words, the scripts only plot or build.
constexpr StringRef Bindings[] = {"ctypes", "ctypeslib", "cffi",  "cupy",
                                  "pycuda", "cdef",      "ccall", "numba"};

void addWords(StringRef Text, char Comment, size_t File,
              StringMap<size_t> &Words) {
  auto InWord = [](char Letter) { return isAlnum(Letter) || Letter == '_'; };
  for (StringRef Line : split(Text, '\n'))
    for (Line = Line.split(Comment).first.drop_until(InWord); !Line.empty();
         Line = Line.drop_while(InWord).drop_until(InWord))
      Words.try_emplace(Line.take_while(InWord), File);
}

} // namespace

void ForeignCallers::readTree() {
  // A project in memory has no tree.
  if (std::exchange(IsRead, true) || !Input.Options)
    return;
  FileTree Tree(findProjectRoot(commonFolder(Input.SelectedFiles)));
  for (const std::string &File : Tree.files()) {
    std::string Extension = sys::path::extension(File).lower();
    bool IsFortran = is_contained(Fortran, Extension);
    if (!IsFortran && !is_contained(Scripts, Extension))
      continue;
    std::unique_ptr<MemoryBuffer> Text = readRegularFile(File);
    if (Text && IsFortran)
      addWords(Text->getBuffer().lower(), '!', Files.size(), FortranWords);
    else if (Text)
      addWords(Text->getBuffer(), '#', Files.size(), ScriptWords);
    Files.push_back(File);
  }
  if (none_of(Bindings,
              [&](StringRef Word) { return ScriptWords.contains(Word); }))
    ScriptWords.clear();
}

StringRef ForeignCallers::fileNaming(StringRef Function) {
  readTree();
  // A Fortran compiler appends underscores.
  if (auto Found = FortranWords.find(Function.rtrim('_').lower());
      Found != FortranWords.end())
    return Files[Found->second];
  auto Found = ScriptWords.find(Function);
  return Found == ScriptWords.end() ? StringRef() : Files[Found->second];
}

} // namespace floatclean
