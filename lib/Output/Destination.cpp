#include "floatclean/Output/Destination.h"
#include "floatclean/Project/FileKind.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace floatclean {

Error refuseSourceAsOutput(StringRef Path) {
  if (fileKind(Path) != FileKind::Other)
    return createStringError("refusing to write a report to " + Path +
                             ", which is named like a source file");
  return Error::success();
}

Error writeReport(StringRef Path, function_ref<void(raw_ostream &)> Print) {
  if (Error Refused = refuseSourceAsOutput(Path))
    return Refused;
  outs().flush();
  // If this fails, so does opening the file.
  std::ignore = sys::fs::create_directories(
      sys::path::parent_path(Path), /*IgnoreExisting=*/true, sys::fs::all_all);
  std::error_code Failure;
  raw_fd_ostream Out(Path, Failure);
  if (!Failure) {
    Out.enable_colors(false);
    Print(Out);
    Out.flush();
    Failure = Out.error();
    Out.clear_error();
  }
  if (Failure)
    return createStringError("cannot write " + Path + ": " + Failure.message());
  return Error::success();
}

} // namespace floatclean
