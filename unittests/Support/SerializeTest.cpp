#include "floatclean/Support/Serialize.h"
#include <gmock/gmock.h>
#include <map>
#include <set>

using namespace llvm;

namespace floatclean {
namespace {

struct Inner {
  int Signed = 0;
  std::optional<std::string> Text;
  bool operator==(const Inner &) const = default;
};

struct Outer {
  enum class Kind { A, B } What = Kind::A;
  Inner Nested;
  std::optional<Inner> Maybe;
  std::vector<Inner> List{1};
  std::map<std::string, std::set<unsigned>> Table;
  double Real = 0;
  bool operator==(const Outer &) const = default;
};

const Outer Sample{Outer::Kind::B,  {-5, std::string("\0\xFF", 2)},
                   Inner{7},        {},
                   {{"k", {1, 2}}}, 0.1};

TEST(Serialize, KeepsEveryFieldWithoutAList) {
  EXPECT_EQ(deserialize<Outer>(serialize(Sample)), Sample);
}

TEST(Serialize, RefusesTooFewBytesAndTooMany) {
  std::string Bytes = serialize(Sample);
  for (size_t Size = 0; Size < Bytes.size(); ++Size)
    EXPECT_FALSE(deserialize<Outer>(Bytes.substr(0, Size))) << Size;
  EXPECT_FALSE(deserialize<Outer>(Bytes + '\0'));
}

} // namespace

} // namespace floatclean
