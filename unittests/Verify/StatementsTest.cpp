#include "Verify/Statements.h"
#include <gmock/gmock.h>

using namespace llvm;

namespace floatclean::verify {
namespace {

unsigned lastLine(StringRef Text, unsigned First = 1) {
  Workspace Files;
  Files.set("/a.cu", Text.str() + "\nnext();\nlast();\n");
  return StatementFinder(Files).lastLine({"/a.cu", First});
}

TEST(Statements, EndAtASemicolon) {
  EXPECT_EQ(lastLine("x = 1; // (so"), 1U);
  EXPECT_EQ(lastLine("x = a + // then;\n\n  b;"), 3U);
  EXPECT_EQ(lastLine("for (int i = 0;\n  i < n;\n  ++i)\n  x = 1;"), 3U);
}

TEST(Statements, TakeNothingInALiteralForCode) {
  EXPECT_EQ(lastLine("printf(\"http://%f\", x);"), 1U);
  EXPECT_EQ(lastLine("put('(');"), 1U);
}

TEST(Statements, SkipACommentOfSeveralLines) {
  EXPECT_EQ(lastLine("x = a /* one;\n  two; */ +\n  b;"), 3U);
}

TEST(Statements, LeaveOutTheBodyOfAControlStatementOrALambda) {
  EXPECT_EQ(lastLine("} else if (a &&\n  b)\n  x = 1;"), 2U);
  EXPECT_EQ(lastLine("else\n  x = 1;"), 1U);
  EXPECT_EQ(lastLine("apply([&](float x) {\n  return x;\n});"), 1U);
}

TEST(Statements, TakeInAnInitialiser) {
  EXPECT_EQ(lastLine("float2 v = {\n  a,\n  b};"), 3U);
  EXPECT_EQ(lastLine("float2 v={\n  a,\n  b};"), 3U);
}

TEST(Statements, EndAfterAMacroWithoutASemicolon) {
  EXPECT_EQ(lastLine("STEP_2(x)"), 1U);
  EXPECT_EQ(lastLine("step(x)\n  .run();"), 2U);
  EXPECT_EQ(lastLine("x =\n  (a + b)\n  * c;", 2), 3U);
}

TEST(Statements, StayPutBeyondTheFile) { EXPECT_EQ(lastLine("", 50), 50U); }

} // namespace
} // namespace floatclean::verify
