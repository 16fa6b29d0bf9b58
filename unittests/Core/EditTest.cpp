#include "floatclean/Core/EditBuilder.h"
#include <gmock/gmock.h>

using namespace llvm;

namespace floatclean {
namespace {

using testing::HasSubstr;

/// The edited text, or the error.
std::string edited(StringRef Text, std::vector<Edit> Edits, size_t Begin = 0,
                   size_t End = StringRef::npos) {
  Expected<std::string> Result = applyEdits(Text, std::move(Edits), Begin, End);
  return Result ? *Result : toString(Result.takeError());
}

FileRange rangeOf(StringRef Part, StringRef Text) {
  return {"/a", unsigned(Text.find(Part)), unsigned(Part.size())};
}

TEST(ApplyEdits, TakesAnyOrderAndCountsRepeatsOnce) {
  EXPECT_EQ(edited("1.0 + x",
                   {{"/a", 6, 1, "y"}, {"/a", 3, 0, "f"}, {"/a", 3, 0, "f"}}),
            "1.0f + y");
}

TEST(ApplyEdits, RefusesConflicts) {
  EXPECT_THAT(edited("abcd", {{"/a", 0, 2, ""}, {"/a", 1, 2, ""}}),
              HasSubstr("overlap"));
  EXPECT_THAT(edited("abcd", {{"/a", 1, 0, "x"}, {"/a", 1, 0, "y"}}),
              HasSubstr("overlap"));
  EXPECT_THAT(edited("abcd", {{"/a", 3, 2, ""}}), HasSubstr("beyond"));
  EXPECT_EQ(edited("abcd", {{"/a", 0, 2, "x"}, {"/a", 2, 0, "y"}}), "xycd");
}

TEST(ApplyEdits, GivesAPartOfTheText) {
  EXPECT_EQ(edited("a = 1.0;", {{"/a", 7, 0, "f"}}, 4, 7), "1.0f");
  EXPECT_THAT(edited("a = 1.0;", {{"/a", 0, 1, "b"}}, 4, 7),
              HasSubstr("beyond"));
}

TEST(ApplyEdits, SpellsLineEndsAsTheFileDoes) {
  EXPECT_EQ(edited("a\r\nb\r\n", {{"/a", 3, 0, "x\n"}}), "a\r\nx\r\nb\r\n");
}

TEST(EditSet, AddsAllOrNothing) {
  EditSet Set;
  EXPECT_TRUE(Set.tryAdd({{"/a", 4, 3, "x"}}));
  EXPECT_FALSE(Set.tryAdd({{"/a", 0, 1, "y"}, {"/a", 5, 1, "z"}}));
  EXPECT_TRUE(Set.tryAdd({{"/a", 0, 2, "w"}, {"/b", 5, 1, "z"}}));
}

TEST(EditSet, SharesASuffixButNoBracket) {
  EditSet Set;
  EXPECT_TRUE(
      Set.tryAdd({{"/a", 3, 0, "f"}, {"/a", 10, 0, "T("}, {"/a", 20, 0, ")"}}));
  EXPECT_TRUE(Set.tryAdd({{"/a", 3, 0, "f"}, {"/a", 30, 0, "f"}}));
  EXPECT_FALSE(Set.tryAdd({{"/a", 15, 0, "T("}, {"/a", 20, 0, ")"}}));
}

TEST(EditBuilder, NestsWhatStartsOrEndsTogether) {
  StringRef Text = "f(1.0/x)";
  EditBuilder Builder;
  Builder.replace(rangeOf("1.0", Text), "1");
  Builder.wrap(rangeOf("x", Text), "[", "]");
  Builder.wrap(rangeOf("1.0/x", Text), "{", "}", /*Layer=*/1);
  Builder.wrap(rangeOf("1.0/x", Text), "T(", ")");
  Builder.wrap(rangeOf("1.0", Text), "<", ">");
  EXPECT_EQ(edited(Text, Builder.edits()), "f({T(<1>/[x])})");
}

TEST(EditBuilder, ClosesOneWrapBeforeTheNextOpens) {
  EditBuilder Builder;
  Builder.wrap(rangeOf("b", "ab"), "[", "]");
  Builder.wrap(rangeOf("a", "ab"), "(", ")");
  EXPECT_EQ(edited("ab", Builder.edits()), "(a)[b]");
}

TEST(EditBuilder, KeepsTheFirstRequestForARange) {
  EditBuilder Builder;
  for (const char *Type : {"T(", "U("})
    Builder.wrap(rangeOf("x", "x"), Type, ")");
  for (const char *Name : {"y", "z"})
    Builder.replace(rangeOf("x", "x"), Name);
  EXPECT_EQ(edited("x", Builder.edits()), "T(y)");
}

} // namespace

} // namespace floatclean
