#include "floatclean/Engine/Validator.h"
#include "TestProject.h"
#include "floatclean/Engine/Survey.h"
#include <gmock/gmock.h>

using namespace llvm;

namespace floatclean {
namespace {

using testing::_;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

ValidEdits tryGroups(const TestProject &Code,
                     ArrayRef<std::vector<Edit>> Groups) {
  std::vector<JobResult> Readers = survey(Code.Input, Task(), Code.Files, {});
  return Validator(Readers, Code.Files, Task(), {})
      .dropBreakingEdits(Groups, [&](ArrayRef<size_t> Indices) {
        std::vector<Edit> Edits;
        for (size_t Index : Indices)
          append_range(Edits, Groups[Index]);
        Workspace Edited = Code.Files;
        cantFail(Edited.apply(Edits));
        return Edited;
      });
}

/// Each change is a group of its own, which replaces some text of main.cu.
ValidEdits tryChanges(const TestProject &Code,
                      ArrayRef<std::pair<StringRef, std::string>> Changes) {
  std::string Main = TestProject::path("main.cu");
  std::vector<std::vector<Edit>> Groups;
  for (const auto &[Old, New] : Changes)
    Groups.push_back({{Main, unsigned(Code.Files.get(Main).text().find(Old)),
                       unsigned(Old.size()), New}});
  return tryGroups(Code, Groups);
}

TEST(Validator, DropsOnlyTheEditsThatDoHarm) {
  TestProject Code("int a = 1, b = 2, c = 3;");
  ValidEdits Valid = tryChanges(Code, {{"1", "4"}, {"2", "x"}, {"3", "6"}});
  EXPECT_THAT(Valid.Kept, ElementsAre(0, 2));
  EXPECT_THAT(Valid.Dropped, ElementsAre(Pair(1, HasSubstr("identifier 'x'"))));
  EXPECT_EQ(Valid.Files.get(Code.path("main.cu")).text(),
            "int a = 4, b = 2, c = 6;");
}

TEST(Validator, AsksTheHostSideThatTheSurveyLeftOut) {
  TestProject Code("int a;\n#ifndef __CUDA_ARCH__\nint *p = &a;\n#endif");
  EXPECT_THAT(tryChanges(Code, {{"int a", "float a"}}).Dropped,
              ElementsAre(Pair(0, HasSubstr("for the host"))));
}

TEST(Validator, DropsWhatItCannotTryButNothingElse) {
  TestProject Code("int a = 1, b = 2;\n#ifndef __CUDA_ARCH__\n#include "
                   "\"binary.h\"\n#endif");
  Code.add("binary.h", std::string(100, '\1'));
  Code.add("other.cu", "int c = 3;");
  std::vector<std::vector<Edit>> Groups = {
      {{Code.path("main.cu"), 8, 1, "4"}},
      {{Code.path("other.cu"), 8, 1, "5"}},
      {{Code.path("main.cu"), 15, 1, "6"}}};
  ValidEdits Valid = tryGroups(Code, Groups);
  EXPECT_THAT(Valid.Kept, ElementsAre(1));
  EXPECT_THAT(
      Valid.Dropped,
      ElementsAre(Pair(0, HasSubstr("could not be analysed for the host")),
                  Pair(2, _)));
}

TEST(Validator, ToleratesOldErrorsButNoNewOne) {
  TestProject Code("int a = 1;\nint b = 2;\nint c = unknown;");
  EXPECT_THAT(tryChanges(Code, {{"1", "4"}, {"2", "x"}}).Dropped,
              ElementsAre(Pair(1, _)));
}

TEST(Validator, ParsesOnlyTheReadersOfEditedFiles) {
  TestProject Code("int a = 1;");
  Code.add("other.cu", "int b;");
  EXPECT_THAT(tryChanges(Code, {{"1", "2"}}).Trials,
              ElementsAre(testing::Field(&Trial::Reader, 0),
                          testing::Field(&Trial::Reader, 0)));
}

} // namespace

} // namespace floatclean
