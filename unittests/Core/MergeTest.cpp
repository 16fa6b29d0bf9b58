#include "floatclean/Core/Merge.h"
#include <gmock/gmock.h>

using namespace llvm;

namespace floatclean {
namespace {

TEST(MergeFacts, ShowsTheShortestMessageWhateverTheOrder) {
  CheckFacts Short{{{.Message = "2 adjacent elements"}}};
  CheckFacts Long{{{.Message = "16 adjacent elements"}}};
  EXPECT_EQ(mergeFacts({Short, Long}).Findings, Short.Findings);
  EXPECT_EQ(mergeFacts({Long, Short}).Findings, Short.Findings);
}

} // namespace

} // namespace floatclean
