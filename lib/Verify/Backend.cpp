#include "floatclean/Verify/Backend.h"
#include "floatclean/Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;

namespace floatclean::verify {

std::string functionNameOf(StringRef Symbol) {
  std::string Name = demangle(Symbol);
  // Only a template's name has the return type, which is void for any kernel.
  return StringRef(Name).starts_with("void ") ? Name.substr(5) : Name;
}

SplitChain splitChain(const InlineChain &Chain, IsUserFile IsUser) {
  SplitChain Split;
  for (const SourceLine &Frame : Chain)
    if (IsUser(Frame.File))
      Split.User.push_back(Frame);
    else if (Split.User.empty() && !Split.Library)
      Split.Library = Frame;
  return Split;
}

bool CompileRequest::isUserFile(const std::string &File) const {
  if (UserFiles.contains(File))
    return true;
  // Without a full list, all but the system's and the toolkit's files count.
  const std::optional<Toolkit> &Cuda = Input.Source.Cuda;
  const std::string &Rocm = Input.Source.Amd.IncludeDir;
  return MayHaveMoreUserFiles && !isWithin(File, "/usr") &&
         (Rocm.empty() || !isWithin(File, Rocm)) &&
         !(Cuda && isWithin(File, Cuda->Root));
}

bool CompileRequest::readsOverlay(const Workspace &Files) const {
  return any_of(UserFiles, [&](const std::string &File) {
    return Files.isOverlaid(File);
  });
}

Expected<std::unique_ptr<Backend>> createBackend(Vendor Maker,
                                                 const Unit &Source,
                                                 const ToolOptions &Options,
                                                 const std::stop_token &Stop) {
  switch (Maker) {
  case Vendor::Nvidia:
    return nvidia::createBackend(Source.Cuda, Options, Stop);
  case Vendor::Amd:
    return amd::createBackend(Source, Options, Stop);
  }
  llvm_unreachable("each vendor has a back end");
}

} // namespace floatclean::verify
