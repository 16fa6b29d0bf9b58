#include "floatclean/Core/Target.h"
#include <gmock/gmock.h>

using namespace llvm;

namespace floatclean {
namespace {

std::string normalized(StringRef Name) {
  std::optional<GpuArch> Parsed = GpuArch::parse(Name);
  return Parsed ? Parsed->name() : "none";
}

TEST(GpuArch, ReadsEveryFormOfNvcc) {
  EXPECT_EQ(normalized("sm_86"), "sm_86");
  EXPECT_EQ(normalized("compute_90a"), "sm_90a");
  EXPECT_EQ(normalized("lto_100f"), "sm_100f");
  for (StringRef Name :
       {"", "native", "sm_", "sm_8", "sm_1000", "sm_90x", "86"})
    EXPECT_EQ(normalized(Name), "none") << Name.str();
}

TEST(GpuArch, SortsByNumber) {
  EXPECT_LT(GpuArch::parse("sm_90"), GpuArch::parse("sm_90a"));
  EXPECT_LT(GpuArch::parse("sm_90a"), GpuArch::parse("sm_100"));
}

} // namespace

} // namespace floatclean
