#include "AnalysedProject.h"

namespace floatclean::typeflow {
namespace {

using testing::HasSubstr;

constexpr TypeId Narrow = AnalysedProject::Narrow, Pair = AnalysedProject::Pair,
                 Wide = AnalysedProject::Wide;

Decision decisionOn(const AnalysedProject &Analysed, const Assignment &Solved,
                    llvm::StringRef Name) {
  GroupId Id = Analysed.Found.find(Name);
  EXPECT_NE(Id, 0u) << Name.str();
  return Solved.Decisions[Id];
}

TEST(Solve, GrantsWhatTheGroupAllows) {
  AnalysedProject Analysed("const double C = 2;\n"
                           "double a, b;\n"
                           "double c; // floatclean: keep");
  auto Answer = [&](const std::string &Member, TypeId Type) {
    return decisionOn(
        Analysed, solve(Analysed.Found, Analysed.selectThree({{Member, Type}})),
        "main.cu:" + Member);
  };
  EXPECT_EQ(Answer("a", Pair).Type, Pair);
  EXPECT_EQ(Answer("a", AsWritten).WhyKept, "it is kept on request");
  EXPECT_EQ(Answer("C", Narrow).Type, Narrow);
  EXPECT_EQ(Answer("C", Pair).Type, AsWritten);
  EXPECT_THAT(Answer("C", Pair).WhyKept, HasSubstr("only scalar constants"));
  EXPECT_EQ(Answer("c", Narrow).Type, AsWritten);
}

TEST(Solve, OnlyLeavesTheRestAsWritten) {
  AnalysedProject Analysed("double a, b;");
  Assignment Solved =
      solve(Analysed.Found, Analysed.selectThree({}, {.Only = {"a"}}));
  EXPECT_EQ(decisionOn(Analysed, Solved, "main.cu:a").Type, Wide);
  EXPECT_EQ(decisionOn(Analysed, Solved, "main.cu:b").WhyKept,
            "--only does not select it");
}

TEST(Solve, ADeducedTypeFollowsItsWidestOperand) {
  AnalysedProject Analysed("void f(double a, double b) { auto c = a * b; }");
  auto Deduced = [&](TypeId A, TypeId B) {
    Assignment Solved =
        solve(Analysed.Found, Analysed.selectThree({{"f::a", A}, {"f::b", B}}));
    return decisionOn(Analysed, Solved, "main.cu:f::(deduced)").Type;
  };
  EXPECT_EQ(Deduced(Narrow, Narrow), Narrow);
  EXPECT_EQ(Deduced(Pair, Narrow), Pair);
  EXPECT_EQ(Deduced(Pair, Wide), Wide);
  EXPECT_EQ(Deduced(Narrow, AsWritten), AsWritten);
}

constexpr llvm::StringRef TwoUses =
    "template <class T> void clear(T *p) { *p = 0; }\n"
    "void f(double *a) { clear(a); }\n"
    "void g(double *b) { clear(b); }\n"
    "double other;";

TEST(Solve, ATemplateWhoseUsesDifferIsMixed) {
  AnalysedProject Analysed(TwoUses);
  auto Template = [&](TypeId A, TypeId B) {
    Assignment Solved =
        solve(Analysed.Found, Analysed.selectThree({{"f::a", A}, {"g::b", B}}));
    Decision Made = decisionOn(Analysed, Solved, "clear<>");
    return std::pair(Made.Type, Made.IsMixed);
  };
  EXPECT_EQ(Template(Narrow, Narrow), std::pair(Narrow, false));
  EXPECT_EQ(Template(Narrow, Pair), std::pair(Pair, true));
  EXPECT_EQ(Template(Narrow, AsWritten), std::pair(Narrow, true));
  EXPECT_EQ(Template(AsWritten, AsWritten), std::pair(AsWritten, false));
}

TEST(Solve, AnObstacleInATemplateKeepsAllItsUses) {
  AnalysedProject Analysed(TwoUses);
  const Groups &Found = Analysed.Found;
  Selection Asked = Analysed.selectThree({});
  Assignment First = solve(Found, Asked);
  ParseProblem Error{{TestProject::path("main.cu"), 1}, "no match"};
  std::optional<Obstacles> Avoided =
      addObstacles(Analysed.Program, Found, First, Error, {});
  ASSERT_TRUE(Avoided);

  Assignment Second = solve(Found, Asked, *Avoided);
  for (llvm::StringRef Name : {"main.cu:f::a", "main.cu:g::b"})
    EXPECT_EQ(decisionOn(Analysed, Second, Name).WhyKept,
              "the changed code would not compile: no match");
  EXPECT_EQ(decisionOn(Analysed, Second, "main.cu:other").Type, Wide);
  EXPECT_FALSE(addObstacles(Analysed.Program, Found, Second, Error, *Avoided));
  EXPECT_EQ(serialize(solve(Found, Asked)), serialize(First));
}

} // namespace
} // namespace floatclean::typeflow
