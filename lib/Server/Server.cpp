#include "floatclean/Server/Server.h"
#include "CodeActions.h"
#include "MessageFilter.h"
#include "floatclean/Support/Wording.h"
#include "llvm/Support/ThreadPool.h"

using namespace llvm;
using json::Array;
using json::Object;

namespace floatclean::server {
namespace {

/// They mostly wait, for an analysis or for workers.
constexpr unsigned RequestThreads = 4;

/// Parameters for which LLVM has no type, or one that lacks fields.
struct AnyParams {
  json::Value Json = nullptr;

  /// Null if a key is missing.
  const json::Value *find(ArrayRef<StringRef> Keys) const {
    const json::Value *Found = &Json;
    for (StringRef Key : Keys)
      Found = Found && Found->getAsObject() ? Found->getAsObject()->get(Key)
                                            : nullptr;
    return Found;
  }

  bool lists(ArrayRef<StringRef> Keys, StringRef Wanted) const {
    const json::Value *List = find(Keys);
    return List && List->getAsArray() &&
           is_contained(*List->getAsArray(), json::Value(Wanted));
  }
};

bool fromJSON(const json::Value &Json, AnyParams &Params, json::Path) {
  Params.Json = Json;
  return true;
}

using Reply = lsp::Callback<json::Value>;

class Server {
public:
  Server(const ServerOptions &Options, lsp::MessageHandler &Messages)
      : Options(Options),
        SendDiagnostics(Messages.outgoingNotification<json::Value>(
            "textDocument/publishDiagnostics")),
        SendLog(
            Messages.outgoingNotification<json::Value>("window/logMessage")),
        Open(Options, [this](const Snapshot &State) { publish(State); }),
        Requests(hardware_concurrency(RequestThreads)) {
    Messages.method("initialize", this, &Server::initialize);
    Messages.method("shutdown", this, &Server::shutDown);
    Messages.method("textDocument/hover", this, &Server::hover);
    Messages.method("textDocument/codeAction", this, &Server::offerActions);
    Messages.method("codeAction/resolve", this, &Server::resolveAction);
    Messages.notification("textDocument/didOpen", this, &Server::didOpen);
    Messages.notification("textDocument/didChange", this, &Server::didChange);
    Messages.notification("textDocument/didClose", this, &Server::didClose);
    Messages.notification("textDocument/didSave", this, &Server::reload);
    Messages.notification("workspace/didChangeWatchedFiles", this,
                          &Server::reload);
  }

  /// That ends the requests which still wait.
  ~Server() { Open.closeAll(); }

  bool WasShutDown = false;

private:
  void initialize(const AnyParams &Params, Reply Answer) {
    bool CountsBytes =
        Params.lists({"capabilities", "general", "positionEncodings"}, "utf-8");
    Unit = CountsBytes ? ColumnUnit::Bytes : ColumnUnit::Utf16;
    CanResolve = Params.lists({"capabilities", "textDocument", "codeAction",
                               "resolveSupport", "properties"},
                              "edit");
    Object Sync{{"openClose", true},
                {"change", to_underlying(lsp::TextDocumentSyncKind::Full)},
                {"save", true}};
    Object Actions{{"codeActionKinds", Array{QuickFixKind, FixAllKind}},
                   {"resolveProvider", true}};
    Answer(
        Object{{"serverInfo",
                Object{{"name", "floatclean"}, {"version", Options.Version}}},
               {"capabilities",
                Object{{"positionEncoding", CountsBytes ? "utf-8" : "utf-16"},
                       {"textDocumentSync", std::move(Sync)},
                       {"codeActionProvider", std::move(Actions)},
                       {"hoverProvider", true}}}});
  }

  void shutDown(const AnyParams &, Reply Answer) {
    WasShutDown = true;
    Open.closeAll();
    Answer(nullptr);
  }

  void didOpen(const lsp::DidOpenTextDocumentParams &Params) {
    const lsp::TextDocumentItem &Item = Params.textDocument;
    Open.update(Item.uri.uri().str(), Item.uri.file(), Item.version, Item.text);
  }

  void didChange(const lsp::DidChangeTextDocumentParams &Params) {
    if (Params.contentChanges.empty())
      return;
    const auto &[Uri, Version] = Params.textDocument;
    // The server asks for whole texts. A fix for the wrong one would do harm.
    if (Params.contentChanges.back().range) {
      lsp::Logger::error(
          "{0} is no longer checked: the client sent a part of it", Uri.uri());
      return Open.close(Uri.uri().str());
    }
    Open.update(Uri.uri().str(), Uri.file(), Version,
                Params.contentChanges.back().text);
  }

  void didClose(const lsp::DidCloseTextDocumentParams &Params) {
    Open.close(Params.textDocument.uri.uri().str());
  }

  void reload(const AnyParams &) { Open.reloadAll(); }

  void publish(const Snapshot &State) {
    Object Params{{"uri", State.Uri}, {"diagnostics", Array()}};
    if (State.Found) {
      Params["version"] = State.Version;
      Params["diagnostics"] = diagnosticsOf({State, Unit});
      for (const std::string &Remark : State.Found->Input.Remarks)
        if (Logged.insert(Remark).second)
          SendLog(Object{{"type", to_underlying(lsp::MessageType::Info)},
                         {"message", validUtf8(Remark)}});
    }
    SendDiagnostics(std::move(Params));
  }

  /// Answers from the analysis of the document as it is now, or with
  /// `IfChanged`.
  void
  answerLater(const std::string &Uri, bool MustBeFinal, Reply Answer,
              const std::function<Expected<json::Value>(const View &)> &Compute,
              const std::function<Expected<json::Value>()> &IfChanged) {
    Requests.async([=, this, Wait = Open.await(Uri, MustBeFinal),
                    Answer = std::make_shared<Reply>(std::move(Answer))] {
      std::optional<Snapshot> State = Wait();
      (*Answer)(State ? Compute({*State, Unit}) : IfChanged());
    });
  }

  void hover(const lsp::TextDocumentPositionParams &Params, Reply Answer) {
    answerLater(
        Params.textDocument.uri.uri().str(), /*MustBeFinal=*/false,
        std::move(Answer),
        [=](const View &Seen) { return hoverAt(Params.position, Seen); },
        [] { return nullptr; });
  }

  void offerActions(const ActionRequest &Request, Reply Answer) {
    answerLater(
        Request.Document.uri.uri().str(), /*MustBeFinal=*/true,
        std::move(Answer),
        [=, this](const View &Seen) {
          return codeActions(Request, CanResolve, Seen, Options.Run);
        },
        [] { return Array(); });
  }

  void resolveAction(const AnyParams &Action, Reply Answer) {
    const json::Value *Data = Action.find({"data"});
    if (!Data || Data->getAsNull())
      return Answer(Action.Json);
    Expected<FixHandle> Parsed =
        lsp::MessageHandler::parse<FixHandle>(*Data, "data", "of an action");
    if (!Parsed)
      return Answer(Parsed.takeError());
    auto Changed = [] {
      return make_error<lsp::LSPError>("the file has changed",
                                       lsp::ErrorCode::ContentModified);
    };
    auto Resolve =
        [=, this, Handle = *Parsed](const View &Seen) -> Expected<json::Value> {
      if (Seen.State.Version != Handle.Version)
        return Changed();
      Expected<json::Value> Edits = editOf(Handle, Seen, Options.Run);
      if (!Edits)
        return Edits.takeError();
      Object Resolved = *Action.Json.getAsObject();
      Resolved["edit"] = std::move(*Edits);
      return Resolved;
    };
    answerLater(Parsed->Uri, /*MustBeFinal=*/true, std::move(Answer), Resolve,
                Changed);
  }

  const ServerOptions &Options;
  lsp::OutgoingNotification<json::Value> SendDiagnostics, SendLog;
  std::atomic<ColumnUnit> Unit = ColumnUnit::Utf16;
  std::atomic<bool> CanResolve = false;
  std::set<std::string> Logged;
  Documents Open;
  DefaultThreadPool Requests;
};

} // namespace
} // namespace floatclean::server

bool floatclean::serve(const ServerOptions &Options, std::FILE *In,
                       raw_ostream &Out) {
  lsp::JSONTransport Transport(std::make_unique<server::MessageFilter>(In),
                               Out);
  lsp::MessageHandler Messages(Transport);
  server::Server Running(Options, Messages);
  // The error only says that the input has ended.
  consumeError(Transport.run(Messages));
  return Running.WasShutDown;
}
