#include "TestProject.h"
#include "floatclean/Analysis/TypeFlow/Extract.h"
#include "floatclean/Analysis/TypeFlow/LibraryNames.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include <gmock/gmock.h>

using llvm::StringRef;
using namespace testing;

namespace floatclean::typeflow {
namespace {

/// The facts of one source, with slots named by their declarations.
class Extracted {
public:
  explicit Extracted(StringRef Code, Precision Source = Precision::Double,
                     const ExtractOptions &Options = {})
      : Code(Code) {
    TestProject(Code).parse(
        [&](ParsedUnit &Unit) {
          Reading Read =
              extractFacts(Unit.AST, Unit.Preprocessor, Options).of(Source);
          All = deserialize<Facts>(Read.Following).value();
          HasSecondReading = Read.Converting.has_value();
        },
        {.RecordPreprocessing = true});
    for (const Link &Tie : All.Ties)
      Tied.unionSets(Tie.From, Tie.To);
  }

  SlotId slot(StringRef Name) const {
    for (const Declaration &Each : All.Declarations)
      if (Each.Name == Name)
        return Each.Type;
    ADD_FAILURE() << Name.str() << " is not declared";
    return 0;
  }

  bool tied(SlotId First, StringRef Second) const {
    return Tied.isEquivalent(First, slot(Second));
  }
  bool tied(StringRef First, StringRef Second) const {
    return tied(slot(First), Second);
  }

  /// The reasons of the pins that hold in this unit.
  std::vector<std::string> pins(StringRef Name) const {
    std::vector<std::string> Reasons;
    for (const Pin &Each : All.Pins)
      if (tied(Each.Kept, Name) &&
          !llvm::is_contained(All.DefinedSymbols, Each.UnlessDefined))
        Reasons.push_back(Each.Reason);
    return Reasons;
  }

  StringRef text(Span Where) const {
    return Code.substr(Where.Offset, Where.Length);
  }

  Facts All;
  bool HasSecondReading = false;

private:
  StringRef Code;
  llvm::EquivalenceClasses<SlotId> Tied;
};

TEST(TypeFlow, PointersAreTiedAndNumbersFlow) {
  Extracted Read(R"(
    void use(double *data, double scale) {}
    void f(double *p, double x) { use(p, x * 2); }
  )");
  EXPECT_TRUE(Read.tied("p", "data"));
  EXPECT_FALSE(Read.tied("x", "scale"));
  ASSERT_THAT(Read.All.Expressions, SizeIs(1));
  EXPECT_EQ(Read.All.Expressions[0].Target, Read.slot("scale"));
}

TEST(TypeFlow, ATreeListsOperandsFirstAndFoldsConstants) {
  Extracted Read(
      "void f(double x, int n) { double y = sqrt(x) * (1.0 / 3) + n; }");
  ASSERT_THAT(Read.All.Expressions, SizeIs(1));
  std::vector<std::tuple<Node::Kind, StringRef, unsigned>> Nodes;
  for (const Node &Each : Read.All.Expressions[0].Nodes)
    Nodes.emplace_back(Each.What, Read.text(Each.Text), Each.Parent);
  using enum Node::Kind;
  EXPECT_THAT(Nodes, ElementsAre(FieldsAre(Variable, "x", 1),
                                 FieldsAre(MathCall, "sqrt(x)", 3),
                                 FieldsAre(Constant, "1.0 / 3", 3),
                                 FieldsAre(Operation, "sqrt(x) * (1.0 / 3)", 5),
                                 FieldsAre(Converted, "n", 5),
                                 FieldsAre(Operation, _, 0)));
}

TEST(TypeFlow, EachDeclaratorAndEachUseOfAnAliasHasASlot) {
  Extracted Read("typedef double real; real r; double a, *b;");
  const Slot &Use = Read.All.Slots[Read.slot("r")];
  EXPECT_EQ(Use.What, Slot::Kind::AliasUse);
  EXPECT_EQ(Use.Related, Read.slot("real"));
  const Slot &Second = Read.All.Slots[Read.slot("b")];
  EXPECT_EQ(Read.text(Second.Where), ",");
  EXPECT_EQ(Second.Related, Read.slot("a"));
}

TEST(TypeFlow, ASizeofReachesTheMemoryThatItMeasures) {
  Extracted Read(R"(
    void f() {
      size_t bytes = 10 * sizeof(double);
      double *p = (double *)malloc(bytes);
    })");
  ASSERT_THAT(Read.All.ByteAccesses, SizeIs(1));
  const ByteAccess &Allocation = Read.All.ByteAccesses[0];
  EXPECT_TRUE(Read.tied(Allocation.Data, "p"));
  ASSERT_THAT(Read.All.SizeFlows, SizeIs(2));
  const Link &IntoBytes = Read.All.SizeFlows[0],
             &IntoCall = Read.All.SizeFlows[1];
  EXPECT_EQ(Read.text(Read.All.Slots[IntoBytes.From].Where), "double");
  EXPECT_EQ(IntoBytes.To, IntoCall.From);
  EXPECT_EQ(IntoCall.To, Allocation.Size);
}

TEST(TypeFlow, WhatItCannotFollowIsPinned) {
  Extracted Read(R"(
    union Bits { double member; long bits; };
    void legacy(double *);
    void release(char *memory) { if (memory) free(memory); }
    void f(double *punned, double *outside, double *paired, double *freed) {
      *(long *)punned = 0;
      legacy(outside);
      double2 *pairs = (double2 *)paired;
      release((char *)freed);
    })");
  EXPECT_THAT(Read.pins("member"), Contains(HasSubstr("a union")));
  EXPECT_THAT(Read.pins("punned"), Contains(HasSubstr("type punning")));
  EXPECT_THAT(Read.pins("outside"), Contains(HasSubstr("'legacy' is defined")));
  EXPECT_THAT(Read.pins("freed"), IsEmpty());
  EXPECT_THAT(Read.pins("paired"), IsEmpty());
  EXPECT_TRUE(Read.tied("paired", "pairs"));
}

TEST(TypeFlow, AScanFormatIsRecorded) {
  Extracted Read(R"(#include <stdio.h>
    void f(int n, double x) { scanf("%d %lf", &n, &x); })");
  ASSERT_THAT(Read.All.ByteAccesses, SizeIs(1));
  EXPECT_EQ(Read.All.ByteAccesses[0].Data, Read.slot("x"));
  EXPECT_EQ(Read.text(Read.All.ByteAccesses[0].Where), "lf");
}

TEST(TypeFlow, ATimeIsFollowedThroughIntegers) {
  Extracted Read("void f() { long start = clock(); double t = start / 1e6; }");
  ASSERT_THAT(Read.All.Expressions, SizeIs(1));
  EXPECT_TRUE(Read.All.Expressions[0].Nodes[0].IsTime);
}

TEST(TypeFlow, ArraysGrowWhileThereIsRoom) {
  Extracted Read(R"(
    __device__ const float global[20000] = {1};
    __constant__ const float table[10000] = {1};
    __global__ void k() { __shared__ float small[1024]; __shared__ float large[8192]; })",
                 Precision::Float);
  EXPECT_THAT(Read.pins("small"), IsEmpty());
  EXPECT_THAT(Read.pins("large"), ElementsAre(HasSubstr("outgrow 48 KiB")));
  EXPECT_THAT(Read.pins("table"), ElementsAre(HasSubstr("outgrow 64 KiB")));
  EXPECT_THAT(Read.pins("global"), IsEmpty());
}

TEST(TypeFlow, OnlyACallThatDoubleSingleLacksNeedsASecondReading) {
  EXPECT_FALSE(
      Extracted("double f(double x) { return exp(x); }").HasSecondReading);
  EXPECT_TRUE(
      Extracted("double f(double x) { return tgamma(x); }").HasSecondReading);
}

TEST(TypeFlow, InactiveBranchesAreListed) {
  Extracted Read("#if 0\ndouble a;\n#endif\ndouble b;");
  ASSERT_THAT(Read.All.Skipped, Not(IsEmpty()));
  EXPECT_EQ(Read.All.Files[Read.All.Skipped.back().File],
            TestProject::path("main.cu"));
  EXPECT_THAT(Read.text(Read.All.Skipped.back()).str(),
              AllOf(HasSubstr("double a;"), Not(HasSubstr("double b;"))));
}

TEST(TypeFlow, FastPowIsRemarkedWhereItMayGiveNaN) {
  auto Remarks = [](const std::string &Call) {
    std::string Code = "__device__ double f(double x) { return " + Call + "; }";
    return Extracted(Code, Precision::Double, {.FastMath = true})
        .All.Remarks.size();
  };
  EXPECT_EQ(Remarks("pow(x, 2.0)"), 1U);
  EXPECT_EQ(Remarks("pow(x, x)"), 1U);
  EXPECT_EQ(Remarks("pow(x, 1.5)"), 0U);
  EXPECT_EQ(Remarks("pow(10.0, 2.0)"), 0U);
}

TEST(TypeFlow, LibraryNamesComeFromTheMathTable) {
  auto Neutral = [](StringRef Name, Precision Width) {
    return findFamily(Name, Width).value_or(NameFamily{}).Neutral;
  };
  EXPECT_EQ(Neutral("curand_log_normal_double", Precision::Double),
            "@_curand_log_normal");
  EXPECT_EQ(Neutral("curand_uniform", Precision::Float), "@_curand_uniform");
  EXPECT_EQ(Neutral("curand_uniform", Precision::Double), "");
  EXPECT_EQ(Neutral("expf", Precision::Double), "@_exp");
  EXPECT_EQ(Neutral("clamp", Precision::Double), "");
  EXPECT_EQ(roleOf("__shfl_xor_sync"), LibraryRole::TakesDoubleSingle);
}

} // namespace
} // namespace floatclean::typeflow
