// Keeps from LLVM's transport the messages that would end it: JSON that is no
// JSON-RPC, and nesting that overflows the stack.

#ifndef FLOATCLEAN_LIB_SERVER_MESSAGEFILTER_H
#define FLOATCLEAN_LIB_SERVER_MESSAGEFILTER_H

#include "llvm/Support/LSP/Transport.h"

namespace floatclean::server {

class MessageFilter : public llvm::lsp::JSONTransportInput {
public:
  explicit MessageFilter(std::FILE *In) : Stream(In) {}

  bool hasError() const override { return Stream.hasError(); }
  bool isEndOfInput() const override { return Stream.isEndOfInput(); }
  llvm::LogicalResult readStandardMessage(std::string &Json) override;
  llvm::LogicalResult readDelimitedMessage(std::string &) override {
    return llvm::failure();
  }

private:
  llvm::lsp::JSONTransportInputOverFile Stream;
};

} // namespace floatclean::server

#endif
