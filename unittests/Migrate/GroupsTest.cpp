#include "AnalysedProject.h"

namespace floatclean::typeflow {
namespace {

using enum NumberFormat;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> sortedNames(const Groups &Found) {
  std::vector<std::string> Names;
  for (const Group &Each : llvm::drop_begin(Found.All))
    Names.push_back(Each.Name);
  llvm::sort(Names);
  return Names;
}

TEST(Groups, RawMemoryFollowsTheTemplateArgumentThatSizesIt) {
  TestProject Code(
      "template <class T> void *take(int n) { return malloc(n * sizeof(T)); }\n"
      "void f() { double *a = (double *)take<double>(4); }");
  AnalysedProject Analysed(Code);
  for (auto [Each, Holder] :
       llvm::zip(Analysed.Program.Slots, Analysed.Found.GroupOfSlot))
    if (Each.isWritten())
      EXPECT_EQ(Holder, Analysed.groupOf("f::a"));
}

TEST(Groups, PointersTieAcrossUnitsAndValuesDoNot) {
  TestProject Code("void cool(double *t, double rate);\n"
                   "int main() { double heat[8], r = 1; cool(heat, r); }");
  Code.add("cool.cpp", "\nvoid cool(double *t, double rate) { *t *= rate; }");
  AnalysedProject Analysed(Code);
  const Groups &Found = Analysed.Found;
  const Group &Heat = Found.All[Found.find("cool.cpp:cool::t")];
  EXPECT_THAT(Heat.Members, ElementsAre("cool::t", "main::heat"));
  EXPECT_EQ(Heat.File, Code.path("cool.cpp"));
  EXPECT_EQ(Heat.Line, 2u);
  EXPECT_NE(Analysed.groupOf("main::r"), Analysed.groupOf("cool::rate"));
  EXPECT_EQ(Found.find("main.cu:nothing"), 0u);
}

TEST(Groups, SayWhichPrecisionsTheyAllowAndWhy) {
  AnalysedProject Analysed(R"(
    void outside(double *);
    const double Limit = 2;
    double norm(double twin) { return twin; }
    float norm(float x) { return x; }
    void g() { double any = Limit, lent = any; outside(&lent); })");
  auto WhyNot = [&](llvm::StringRef Member, NumberFormat Format) {
    return Analysed.Found.whyNot(Analysed.groupOf(Member), Format).str();
  };
  for (NumberFormat Format : {Float, DoubleSingle, Double})
    EXPECT_EQ(WhyNot("g::any", Format), "");
  EXPECT_EQ(WhyNot("g::lent", Double), "");
  EXPECT_EQ(WhyNot("g::lent", Float),
            "'outside' is defined outside the project");
  EXPECT_EQ(WhyNot("Limit", Float), "");
  EXPECT_THAT(WhyNot("Limit", DoubleSingle),
              HasSubstr("only scalar constants"));
  EXPECT_THAT(WhyNot("norm::twin", Float),
              HasSubstr("the other precision exists"));
}

TEST(Groups, WhatIsComputedFromATimeAllowsOnlyDouble) {
  AnalysedProject Analysed(R"(
    #include <time.h>
    void f() { double start = clock(); double later = 2 * start; })");
  EXPECT_EQ(Analysed.Found.whyNot(Analysed.groupOf("f::later"), Float),
            "it holds a time on the host");
}

TEST(Groups, NamesAreUniqueAndSurviveEditsElsewhere) {
  std::string Text = R"(
    template <class T> T same(T x) { return x; }
    double f(double a) {
      { double t = a; a = same(t); }
      { double t = a; auto u = 2 * t; a = u; }
      return [](double inner) { return inner; }(a);
    })";
  std::vector<std::string> Names = sortedNames(AnalysedProject(Text).Found);
  EXPECT_THAT(Names, testing::IsSupersetOf({"main.cu:f()", "main.cu:f::a",
                                            "main.cu:f::t", "main.cu:f::t#2"}));
  EXPECT_EQ(llvm::adjacent_find(Names), Names.end());

  AnalysedProject Moved("\n\ndouble unrelated(double z) { return z; }\n" +
                        Text);
  std::vector<std::string> After = sortedNames(Moved.Found);
  std::erase_if(
      After, [](llvm::StringRef Name) { return Name.contains("unrelated"); });
  EXPECT_EQ(After, Names);
  EXPECT_EQ(Moved.Found.All[Moved.Found.find("main.cu:f::t#2")].Line, 8u);
}

TEST(Groups, AStoredCopySolvesAsTheOriginalDoes) {
  AnalysedProject Analysed("void outside(double *);\n"
                           "void f(double a, double b) { outside(&b); }");
  std::optional<Groups> Stored = deserialize<Groups>(serialize(Analysed.Found));
  ASSERT_TRUE(Stored);
  Selection Asked = Analysed.selectThree({{"f::a", AnalysedProject::Pair}});
  Assignment Solved = solve(*Stored, Asked);
  EXPECT_EQ(serialize(Solved), serialize(solve(Analysed.Found, Asked)));
  EXPECT_EQ(Solved.Decisions[Stored->find("main.cu:f::a")].Type,
            AnalysedProject::Pair);
}

} // namespace
} // namespace floatclean::typeflow
