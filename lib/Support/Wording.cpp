#include "floatclean/Support/Wording.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace floatclean {

std::string counted(size_t Count, StringRef Singular, StringRef Plural) {
  std::string Number = std::to_string(Count) + ' ';
  if (Count == 1)
    return Number + Singular.str();
  return Number + (Plural.empty() ? Singular.str() + 's' : Plural.str());
}

std::string listed(ArrayRef<std::string> Items) {
  if (Items.size() < 2)
    return join(Items, "");
  return join(Items.drop_back(), ", ") + " and " + Items.back();
}

StringRef nearestName(StringRef Misspelt, ArrayRef<StringRef> Names) {
  // A name cut short is nearer than any name with a typing error.
  auto Distance = [&](StringRef Name) {
    return std::pair(!Name.contains_insensitive(Misspelt),
                     Misspelt.edit_distance_insensitive(Name));
  };
  const auto *Nearest = min_element(Names, [&](StringRef A, StringRef B) {
    return Distance(A) < Distance(B);
  });
  return Nearest == Names.end() ? "" : *Nearest;
}

std::string validUtf8(StringRef Bytes) {
  return json::isUTF8(Bytes) ? Bytes.str() : json::fixUTF8(Bytes);
}

StringRef withoutByteOrderMark(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  return Text;
}

bool isUtf16(StringRef Bytes) {
  StringRef Start = Bytes.take_front(64);
  return hasUTF16ByteOrderMark({Bytes.data(), Bytes.size()}) ||
         (Start.size() >= 8 && Start.count('\0') == Start.size() / 2 &&
          !Start.contains(StringRef("\0\0", 2)));
}

} // namespace floatclean
