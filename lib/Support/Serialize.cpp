#include "floatclean/Support/Serialize.h"
#include "llvm/Support/LEB128.h"

namespace floatclean::detail {

void Writer::write(uint64_t Value) {
  uint8_t Encoded[10];
  Bytes.append(Encoded, Encoded + llvm::encodeULEB128(Value, Encoded));
}

void Writer::write(const std::string &Text) {
  write(Text.size());
  Bytes += Text;
}

bool Reader::read(uint64_t &Value) {
  if (Rest.empty())
    return false;
  unsigned Length = 0;
  const char *Error = nullptr;
  Value = llvm::decodeULEB128(Rest.bytes_begin(), &Length, Rest.bytes_end(),
                              &Error);
  Rest = Rest.substr(Length);
  return Error == nullptr;
}

bool Reader::read(double &Value) {
  uint64_t Bits = 0;
  bool Ok = read(Bits);
  Value = std::bit_cast<double>(Bits);
  return Ok;
}

bool Reader::read(std::string &Text) {
  uint64_t Size = 0;
  if (!read(Size) || Size > Rest.size())
    return false;
  Text = Rest.take_front(Size).str();
  Rest = Rest.drop_front(Size);
  return true;
}

} // namespace floatclean::detail
