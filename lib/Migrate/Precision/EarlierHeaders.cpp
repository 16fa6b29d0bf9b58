#include "floatclean/Migrate/EarlierHeaders.h"
#include "floatclean/Support/Git.h"
#include "floatclean/Support/Paths.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/IdentifierTable.h"
#include "clang/Basic/LangOptions.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace floatclean::typeflow {
namespace {

bool isKeyword(StringRef Name) {
  clang::LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus20 = true;
  Language.Bool = Language.WChar = true;
  return clang::IdentifierTable(Language).get(Name).isKeyword(Language);
}

/// The header of an earlier run is among the files, or in a folder above them.
std::string findHeader(StringRef Name, const Project &Input,
                       const Workspace &Files) {
  std::string FileName = PrecisionHeader::fileNameFor(Name);
  for (const std::string &File : Input.SelectedFiles)
    if (sys::path::filename(File) == FileName)
      return File;
  std::string Common = commonFolder(Input.SelectedFiles);
  for (StringRef Folder : pathAndParents(Common, findRepository(Common)))
    if (std::string Path = joinPath(Folder, FileName); Files.exists(Path))
      return Path;
  return {};
}

} // namespace

Expected<std::optional<PrecisionHeader>>
findEarlierHeader(StringRef Name, const Project &Input,
                  const Workspace &Files) {
  if (!clang::isValidAsciiIdentifier(Name) || isKeyword(Name))
    return createStringError("--name: '" + Name +
                             "' cannot be the name of a type");
  std::string Path = findHeader(Name, Input, Files);
  if (Path.empty())
    return std::nullopt;
  return PrecisionHeader::read(Name, Path, Files.get(Path).text());
}

std::vector<std::string> findOtherHeaders(StringRef Name, const Project &Input,
                                          const Workspace &Files) {
  std::set<std::string> Candidates(Input.SelectedFiles.begin(),
                                   Input.SelectedFiles.end());
  std::string Common = commonFolder(Input.SelectedFiles);
  StringRef Top = findRepository(Common);
  for (StringRef Folder :
       pathAndParents(Common, Top.empty() ? StringRef(Common) : Top))
    for (std::string &File : listFolder(Folder))
      Candidates.insert(std::move(File));
  std::vector<std::string> Headers;
  copy_if(Candidates, std::back_inserter(Headers),
          [&](const std::string &File) {
            StringRef FileName = sys::path::filename(File);
            return FileName.ends_with(PrecisionHeader::fileNameFor("")) &&
                   FileName != PrecisionHeader::fileNameFor(Name) &&
                   PrecisionHeader::isGenerated(Files.get(File).text());
          });
  return Headers;
}

} // namespace floatclean::typeflow
