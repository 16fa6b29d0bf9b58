#include "floatclean/Core/Fingerprint.h"
#include <gmock/gmock.h>

using namespace llvm;

namespace floatclean {
namespace {

std::vector<std::string> fingerprintsOfLiterals(StringRef Line) {
  Workspace Files;
  Files.set("/a.cu", Line.str());
  std::vector<Finding> Findings;
  for (size_t At = 0; (At = Line.find("0.1", At)) != StringRef::npos; ++At)
    Findings.push_back(
        {.Where = {"/a.cu", 1, unsigned(At + 1), 1, unsigned(At + 4)}});
  return fingerprintsOf(Findings, Files);
}

TEST(Fingerprint, IgnoresLayoutAndComments) {
  EXPECT_EQ(fingerprintsOfLiterals("x*=0.1;"),
            fingerprintsOfLiterals("  x *= /* scale */ 0.1; // once"));
}

TEST(Fingerprint, SlashesInAStringAreNoComment) {
  std::vector<std::string> Prints =
      fingerprintsOfLiterals(R"(f("a//b", x * 0.1, y * 0.1);)");
  ASSERT_EQ(Prints.size(), 2U);
  EXPECT_NE(Prints[0], Prints[1]);
}

} // namespace

} // namespace floatclean
