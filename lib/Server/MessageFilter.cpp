#include "MessageFilter.h"
#include "floatclean/Support/ParseJson.h"
#include "floatclean/Support/Wording.h"

using namespace llvm;

namespace floatclean::server {

LogicalResult MessageFilter::readStandardMessage(std::string &Json) {
  if (failed(Stream.readStandardMessage(Json)))
    return failure();
  Json = validUtf8(Json);
  Expected<json::Value> Parsed = parseJson(Json);
  if (!Parsed) {
    lsp::Logger::error("a message is not JSON: {0}",
                       toString(Parsed.takeError()));
    return failure();
  }
  // The server sends no requests, so it expects no replies.
  const json::Object *Message = Parsed->getAsObject();
  if (Message && Message->getString("jsonrpc") == "2.0" &&
      Message->getString("method"))
    return success();
  lsp::Logger::error("a message is neither a request nor a notification");
  return failure();
}

} // namespace floatclean::server
