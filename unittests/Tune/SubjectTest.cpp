#include "TestProject.h"
#include "Tune/Rendering.h"
#include <gmock/gmock.h>

using namespace llvm;
using namespace testing;

namespace floatclean::tune {
namespace {

/// The text with the groups of `Names` in float.
std::string narrowed(StringRef Source, ArrayRef<StringRef> Names) {
  TestProject Files(Source);
  TuneOptions Options{.TunesHost = true};
  MigrationResult Report{.Texts = Files.Files};
  Subject Code = cantFail(Subject::analyse(Files.Input, Options, Report));
  Mix Wanted = Code.allDouble();
  for (GroupId Id : Code.Tunable)
    for (StringRef Name : Names)
      if (is_contained(Code.Found.All[Id].Members, Name))
        Wanted[Id] = NumberFormat::Float;
  return cantFail(renderMix(Code, {Wanted}))
      .Source.Texts.get(TestProject::path("main.cu"))
      .text()
      .str();
}

constexpr StringRef TwoArrays = R"(
void f(int n) {
  size_t bytes = n * sizeof(double);
  double *a;
  double *b;
  cudaMalloc(&a, bytes);
  cudaMalloc(&b, 2 * bytes);
})";

TEST(Untying, ScalesASharedSize) {
  EXPECT_THAT(
      narrowed(TwoArrays, {"f::b"}),
      AllOf(HasSubstr("n * sizeof(double);"), HasSubstr("double *a"),
            HasSubstr("(&a, bytes)"),
            HasSubstr("(&b, 2 * bytes / sizeof(double) * sizeof(FLOAT_LO))")));
}

TEST(Untying, ChangesTheSizeIfAllItsArraysChange) {
  EXPECT_THAT(
      narrowed(TwoArrays, {"f::a", "f::b"}),
      AllOf(HasSubstr("n * sizeof(FLOAT_LO);"), Not(HasSubstr("double"))));
}

TEST(Untying, ScalesUpFromASizeThatFollowsAnotherArray) {
  EXPECT_THAT(narrowed(R"(
void f(int n) {
  double *a;
  double *b;
  size_t bytes = n * sizeof(*a);
  cudaMalloc(&a, bytes);
  cudaMalloc(&b, bytes);
})",
                       {"f::a"}),
              HasSubstr("(&b, bytes / sizeof(FLOAT_LO) * sizeof(double))"));
}

TEST(Untying, LeavesAnOffsetInBytesTied) {
  EXPECT_THAT(narrowed(R"(
double *f(int n) {
  size_t bytes = n * sizeof(double);
  double *a;
  cudaMalloc(&a, 2 * bytes);
  return (double *)((char *)a + bytes);
})",
                       {"f::a"}),
              Not(HasSubstr("double")));
}

TEST(Untying, FreesTheCallersOfARawAllocator) {
  EXPECT_THAT(narrowed(R"(
void *take(size_t bytes) { void *p; cudaMalloc(&p, bytes); return p; }
void f(int n) {
  double *a = (double *)take(n * sizeof(double));
  double *b = (double *)take(n * sizeof(double));
})",
                       {"f::b"}),
              AllOf(HasSubstr("a = (double *)take(n * sizeof(double))"),
                    HasSubstr("b = (FLOAT_LO *)take(n * sizeof(FLOAT_LO))")));
}

TEST(Untying, KeepsTheCallersOfAnAllocatorOfDoublesTogether) {
  EXPECT_THAT(narrowed(R"(
void *take(int n) { void *p; cudaMalloc(&p, n * sizeof(double)); return p; }
void f(int n) {
  double *a = (double *)take(n);
  double *b = (double *)take(n);
})",
                       {"f::b"}),
              Not(HasSubstr("double")));
}

TEST(Untying, MakesNoTemplateOfAHelperWithState) {
  EXPECT_THAT(narrowed(R"(
double *take(int n) { static int calls; ++calls; return new double[n]; }
void f(int n) {
  double *a = take(n);
  double *b = take(n);
})",
                       {"f::b"}),
              AllOf(Not(HasSubstr("template")), HasSubstr("FLOAT_LO *a")));
}

TEST(Untying, FreesTheFieldsOfAStructThatItsOwnSizeMeasures) {
  std::string Body = "struct Body { double place; double mass; };\nstruct Pair "
                     "{ double a, b; };\n"
                     "void f(Body *p, int n) { cudaMalloc(&p, n * sizeof(";
  EXPECT_THAT(narrowed(Body + "Body)); }", {"Body::mass"}),
              HasSubstr("{ double place; FLOAT_LO mass; }"));
  EXPECT_THAT(narrowed(Body + "Pair)); }", {"Body::mass"}),
              Not(HasSubstr("double")));
}

TEST(Rendering, CastsOnlyWhereTheLanguageWouldNot) {
  EXPECT_THAT(
      narrowed("double f(double x, double y) { double s = x; s += x; return s "
               "* x + pow(x, y); }",
               {"f::x"}),
      HasSubstr("double s = x; s += x; return s * x + pow((double)x, y);"));
}

} // namespace
} // namespace floatclean::tune
