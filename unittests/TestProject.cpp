#include "TestProject.h"
#include "floatclean/Project/FileKind.h"
#include "floatclean/Support/Paths.h"
#include <gtest/gtest.h>

using namespace llvm;

namespace floatclean {

TestProject::TestProject(StringRef MainText) { add("main.cu", MainText); }

std::string TestProject::path(StringRef Name) {
  return joinPath("/floatclean-test-project", Name);
}

void TestProject::add(StringRef Name, StringRef Text) {
  std::string File = path(Name);
  Files.set(File, Text.str());
  Input.SelectedFiles.insert(lower_bound(Input.SelectedFiles, File), File);
  FileKind Kind = fileKind(File);
  if (isHeader(Kind))
    return;
  Unit &Source = Input.Units.emplace_back(Unit{File});
  if (Kind == FileKind::CxxSource)
    Source.Flags.Lang = Language::Cxx;
  else if (Kind == FileKind::CSource)
    Source.Flags.Lang = Language::C;
}

Job TestProject::mainJob() const {
  const Unit &Main = Input.Units.front();
  return {Main, Side::Device, Main.firstArchitecture()};
}

void TestProject::parse(function_ref<void(ParsedUnit &)> Analyse,
                        const ParseOptions &Options) const {
  ParseReport Report = floatclean::parse(mainJob(), Files, Options, Analyse);
  for (const ParseProblem &Problem : Report.Problems)
    ADD_FAILURE() << "line " << Problem.Where.Line << ": " << Problem.Cause;
}

} // namespace floatclean
