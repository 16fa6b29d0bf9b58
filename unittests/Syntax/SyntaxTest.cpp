#include "TestProject.h"
#include "floatclean/Syntax/CastText.h"
#include "floatclean/Syntax/Constants.h"
#include "floatclean/Syntax/Expressions.h"
#include "floatclean/Syntax/SourceText.h"
#include "floatclean/Syntax/Spaces.h"
#include <cfloat>
#include <cmath>
#include <gmock/gmock.h>

using namespace clang;
using namespace testing;

namespace floatclean {
namespace {

template <class Kind> const Kind &find(const ASTContext &AST, StringRef Name) {
  return *cast<Kind>(
      AST.getTranslationUnitDecl()->lookup(&AST.Idents.get(Name)).front());
}

const Expr &initializerOf(const ASTContext &AST, StringRef Name) {
  return *find<VarDecl>(AST, Name).getInit();
}

/// Casts the part of `Marked` that is in square brackets to `T`.
std::string castMarked(std::string Marked,
                       CastStyle Style = CastStyle::Functional) {
  unsigned Offset = Marked.find('['), Length = Marked.find(']') - Offset - 1;
  Marked.erase(Offset, 1).erase(Offset + Length, 1);
  CastText Cast = spellCast("T", Marked, Offset, Length, Style);
  return Marked.insert(Cast.Offset + Cast.Length, Cast.After)
      .insert(Cast.Offset, Cast.Before);
}

TEST(CastText, TakesOverParenthesesThatOnlyGroup) {
  EXPECT_EQ(castMarked("x * ([a / 180])"), "x * T(a / 180)");
  EXPECT_EQ(castMarked("f([a])"), "f(T(a))");
  EXPECT_EQ(castMarked("f<int>([a])"), "f<int>(T(a))");
  EXPECT_EQ(castMarked("f /**/([a])"), "f /**/(T(a))");
  EXPECT_EQ(castMarked("v.operator*=([a])"), "v.operator*=(T(a))");
}

TEST(CastText, HasEachStyle) {
  EXPECT_EQ(castMarked("return[-a];"), "return T(-a);");
  EXPECT_EQ(castMarked("x * ([a + b])", CastStyle::C), "x * ((T)(a + b))");
  EXPECT_EQ(castMarked("x * [a]", CastStyle::CWithoutParentheses), "x * (T)a");
}

TEST(CastText, AddsAndDropsSuffixes) {
  EXPECT_EQ(withFloatSuffix("1e-3"), "1e-3f");
  EXPECT_EQ(withFloatSuffix(".5L"), ".5f");
  EXPECT_EQ(withFloatSuffix("0x1p-4"), "0x1p-4f");
  EXPECT_EQ(withFloatSuffix("2"), "2.0f");
  for (const char *Refused : {"010", "0x1e", "2u", "M_PI", ""})
    EXPECT_EQ(withFloatSuffix(Refused), std::nullopt) << Refused;
  EXPECT_EQ(withoutFloatSuffix("0.1F"), "0.1");
  for (const char *Refused : {"0.1", "0xff", "HALF", ""})
    EXPECT_EQ(withoutFloatSuffix(Refused), std::nullopt) << Refused;
}

TEST(Constants, RangeIsJudgedAfterRounding) {
  for (double Inside : {0.0, 1.17549435e-38, -3.40282347e38, HUGE_VAL})
    EXPECT_FALSE(isOutsideFloatRange(Inside)) << Inside;
  for (double Outside : {1.175494e-38, -1e-60, 3.4028236e38, DBL_MAX})
    EXPECT_TRUE(isOutsideFloatRange(Outside)) << Outside;
  EXPECT_TRUE(isExactInFloat(0.5));
  EXPECT_FALSE(isExactInFloat(0.1));
  EXPECT_FALSE(isExactInFloat(1e300));
}

TEST(Constants, FastPowFailsOnlyWhereTheTruePowerExists) {
  EXPECT_TRUE(fastPowMayGiveNaN(std::nullopt, 2));
  EXPECT_TRUE(fastPowMayGiveNaN(std::nullopt, std::nullopt));
  EXPECT_TRUE(fastPowMayGiveNaN(0, std::nullopt));
  EXPECT_FALSE(fastPowMayGiveNaN(10, 2));
  EXPECT_FALSE(fastPowMayGiveNaN(std::nullopt, 1.5));
}

TEST(Constants, AreEvaluatedWithoutSideEffects) {
  TestProject(R"(
    enum class Size { Large = 7 };
    int n;
    double quarter = 1.0L / 4, variable = n * 2.0, counts = (++n, 1.0);
    Size size = Size::Large;
  )")
      .parse([](ParsedUnit &Unit) {
        auto ValueOf = [&](StringRef Name) {
          return constantOf(initializerOf(Unit.AST, Name), Unit.AST);
        };
        EXPECT_EQ(ValueOf("quarter"), 0.25);
        EXPECT_EQ(ValueOf("size"), 7);
        EXPECT_EQ(ValueOf("variable"), std::nullopt);
        EXPECT_EQ(ValueOf("counts"), std::nullopt);
      });
}

TEST(Expressions, MathCallsAreTheLibrarys) {
  TestProject(R"(
    #include <math.h>
    namespace mine { double exp(double); }
    double x, library = (expf(x)), user = mine::exp(x);
  )")
      .parse([](ParsedUnit &Unit) {
        auto FunctionOf = [&](StringRef Name) {
          return mathFunctionOf(cast<CallExpr>(
              skipWrappers(*initializerOf(Unit.AST, Name).IgnoreImpCasts())));
        };
        EXPECT_EQ(FunctionOf("library"), findMathFunction("exp"));
        EXPECT_EQ(FunctionOf("user"), nullptr);
      });
}

TEST(SourceText, ClimbsThroughMacros) {
  TestProject(R"(
    #define THIRD (1.0 / 3)
    #define SCALE(a) a * THIRD + 1
    double x, y = SCALE(x - 2), z = SCALE(x * 4);
  )")
      .parse([](ParsedUnit &Unit) {
        auto Text = [](const std::optional<TextSpan> &Span) {
          return Span ? Span->Text : "none";
        };
        auto InFile = [&](const Expr *Node) {
          return Text(spanOf(Node->getSourceRange(), Unit.AST));
        };
        auto Anywhere = [&](const Expr *Node) {
          return Text(spanThroughMacros(Node->getSourceRange(), Unit.AST));
        };
        auto Left = [](const Expr *Node) {
          return cast<BinaryOperator>(Node)->getLHS();
        };
        auto Right = [](const Expr *Node) {
          return cast<BinaryOperator>(Node)->getRHS();
        };

        const Expr *Sum = &initializerOf(Unit.AST, "z"), *Product = Left(Sum);
        EXPECT_EQ(InFile(Sum), "SCALE(x * 4)");
        EXPECT_EQ(Anywhere(Sum), "SCALE(x * 4)");
        EXPECT_EQ(InFile(Left(Product)), "x * 4");
        EXPECT_EQ(Anywhere(Left(Product)), "x * 4");
        EXPECT_EQ(InFile(Product), "none");
        EXPECT_EQ(Anywhere(Product), "a * THIRD");
        EXPECT_EQ(Anywhere(Right(Product)), "THIRD");
        EXPECT_EQ(Anywhere(Right(Product)->IgnoreParens()), "1.0 / 3");
        // `2 * THIRD` starts in the middle of the argument.
        EXPECT_EQ(Anywhere(Right(Left(&initializerOf(Unit.AST, "y")))), "none");
      });
}

TEST(Spaces, FollowWhatTheUserWrote) {
  TestProject(R"(
    __constant__ float constant[4];
    __constant__ const float table[2] = {1, 2};
    __device__ const float global[2] = {1, 2};
    constexpr float plain = 1;
    __global__ void kernel(int n) {}
    __host__ __device__ void both(int n) {}
    constexpr int unmarked() { return 1; }
    void host() {}
  )")
      .parse([](ParsedUnit &Unit) {
        auto Declared = [&](StringRef Name) {
          return declaredSpaceOf(find<VarDecl>(Unit.AST, Name));
        };
        EXPECT_EQ(Declared("constant"), MemorySpace::Constant);
        EXPECT_EQ(Declared("table"), MemorySpace::Constant);
        EXPECT_EQ(Declared("global"), MemorySpace::Global);
        EXPECT_EQ(Declared("plain"), MemorySpace::Unknown);

        auto Function = [&](StringRef Name) -> const FunctionDecl & {
          return find<FunctionDecl>(Unit.AST, Name);
        };
        EXPECT_TRUE(isKernelParameter(*Function("kernel").getParamDecl(0)));
        EXPECT_FALSE(isKernelParameter(*Function("both").getParamDecl(0)));
        EXPECT_TRUE(isAlsoCompiledForHost(Function("both")));
        EXPECT_FALSE(isMarkedForDevice(Function("unmarked")));
        EXPECT_TRUE(isCompiledForDevice(Function("unmarked")));
        EXPECT_FALSE(isCompiledForDevice(Function("host")));
      });
}

} // namespace
} // namespace floatclean
