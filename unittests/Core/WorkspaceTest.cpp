#include "floatclean/Core/Workspace.h"
#include "floatclean/Support/Scratch.h"
#include <gmock/gmock.h>

using namespace llvm;

namespace floatclean {
namespace {

class WorkspaceTest : public testing::Test {
protected:
  WorkspaceTest() { cantFail(Folder.write("a.cu", "one\n  two\nthree\n")); }

  Scratch Folder = cantFail(Scratch::create());
  std::string File = Folder.path("a.cu");
  Workspace Files;
};

TEST_F(WorkspaceTest, SeesOneVersionOfTheDisk) {
  EXPECT_EQ(Files.get(File).line(1), "one");
  cantFail(Folder.write("a.cu", "saved"));
  EXPECT_EQ(Workspace(Files).get(File).line(1), "one");
  EXPECT_EQ(Workspace().get(File).line(1), "saved");
}

TEST_F(WorkspaceTest, ACopyHasItsOwnOverlay) {
  Workspace Trial = Files;
  cantFail(Trial.apply({{File, 0, 3, "1"}}));
  Trial.set(Folder.path("new.h"), "");
  EXPECT_TRUE(Files.changes().empty());
  std::vector<FileChange> Changes = Trial.changes();
  ASSERT_EQ(Changes.size(), 2U);
  EXPECT_EQ(Changes[0].Before, "one\n  two\nthree\n");
  EXPECT_EQ(Changes[0].After, "1\n  two\nthree\n");
  EXPECT_EQ(Changes[1].Before, std::nullopt);
}

TEST_F(WorkspaceTest, AppliesAllEditsOrNone) {
  EXPECT_TRUE(errorToBool(
      Files.apply({{File, 0, 3, "1"}, {Folder.path("z.h"), 5, 0, "x"}})));
  EXPECT_FALSE(Files.hasOverlay());
}

TEST_F(WorkspaceTest, FollowsLinesThroughEdits) {
  cantFail(Files.apply({{File, 0, 0, "top\n"},
                        {File, 6, 3, "before\n  2"},
                        {File, 9, 0, "\n  after"}}));
  cantFail(Files.apply({{File, 0, 0, "very top\n"}}));
  for (auto [Old, New] : {std::pair(1U, 3U), {2, 5}, {3, 7}}) {
    EXPECT_EQ(Files.lineAfterEdits(File, Old), New);
    EXPECT_EQ(Files.lineBeforeEdits(File, New), Old);
  }
  EXPECT_EQ(Files.lineBeforeEdits(File, 4), 2U);
  EXPECT_EQ(Files.lineBeforeEdits(File, 6), 2U);
}

TEST_F(WorkspaceTest, AByteOrderMarkDoesNotHoldItsLineBack) {
  Files.set(File, "\xEF\xBB\xBFone\n");
  cantFail(Files.apply({{File, 3, 0, "top\n"}}));
  EXPECT_EQ(Files.lineAfterEdits(File, 1), 2U);
}

TEST_F(WorkspaceTest, AnOverlayOutdatesTheParsesThatItTouches) {
  ParseReport Parse{.FilesRead = {{File, Files.get(File).hash()}},
                    .FilesAbsent = {Folder.path("x/../inc")}};
  auto IsCurrentWith = [&](StringRef Name) {
    Workspace Trial = Files;
    Trial.set(Folder.path(Name), "text");
    return Trial.isCurrent(Parse);
  };
  EXPECT_TRUE(IsCurrentWith("include.h"));
  EXPECT_FALSE(IsCurrentWith("a.cu"));
  EXPECT_FALSE(IsCurrentWith("inc"));
  EXPECT_FALSE(IsCurrentWith("inc/b.h"));
}

} // namespace

} // namespace floatclean
