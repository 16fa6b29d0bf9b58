#include "Documents.h"
#include "floatclean/Project/FileKind.h"
#include "floatclean/Support/Paths.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace floatclean::server {

/// Many editors report no changes on the disk, so the server looks for them.
static constexpr std::chrono::seconds PollInterval(1);

struct Documents::Document {
  Document(std::string Uri, const std::string &File,
           const ServerOptions &Options)
      : Uri(std::move(Uri)), File(File), Checker(File, Options) {}

  const std::string Uri, File;
  int64_t Version = 0;
  std::string Text;
  uint64_t Outline = 0;
  std::stop_source OnEdit, OnNewOutline;
  bool NeedsReload = false;
  /// Null while the document as it is now has none.
  std::shared_ptr<const Analysis> Found;
  /// Only the checking thread uses this, and without the lock.
  FileChecker Checker;

  void stopForGood() {
    OnEdit.request_stop();
    OnNewOutline.request_stop();
  }

  Snapshot snapshot() const {
    return {Uri, Version, Found, OnEdit.get_token()};
  }
};

Documents::Documents(const ServerOptions &Options,
                     std::function<void(const Snapshot &)> Publish)
    : Options(Options), Publish(std::move(Publish)),
      Thread([this](const std::stop_token &Ending) { work(Ending); }) {}

Documents::~Documents() { closeAll(); }

void Documents::invalidate(Document &Changed) {
  std::exchange(Changed.OnEdit, {}).request_stop();
  Changed.Found.reset();
  const std::shared_ptr<Document> &Shared = ByUri.at(Changed.Uri);
  erase(Queue, Shared);
  Queue.push_back(Shared);
  Changes.notify_all();
}

void Documents::reload(Document &Changed) {
  Changed.NeedsReload = true;
  invalidate(Changed);
}

void Documents::invalidateReaders(const Document &Changed) {
  for (const auto &Other : make_second_range(ByUri))
    if (!Other->Found || !Other->Found->IsFinal ||
        Other->Found->reads(Changed.File))
      invalidate(*Other);
}

/// For when the includes of a buffer change: a header may have other units now.
void Documents::reloadHeaders() {
  for (const auto &Each : make_second_range(ByUri))
    if (!isSource(fileKind(Each->File)))
      reload(*Each);
}

void Documents::update(const std::string &Uri, StringRef Path, int64_t Version,
                       std::string Text) {
  std::scoped_lock Lock(Guard);
  std::shared_ptr<Document> &Entry = ByUri[Uri];
  if (!Entry)
    Entry = std::make_shared<Document>(Uri, realPath(Path), Options);
  uint64_t Outline = outlineOf(Text);
  if (std::exchange(Entry->Outline, Outline) != Outline) {
    std::exchange(Entry->OnNewOutline, {}).request_stop();
    reloadHeaders();
  }
  Entry->Version = Version;
  Entry->Text = std::move(Text);
  invalidateReaders(*Entry);
  invalidate(*Entry);
}

void Documents::close(const std::string &Uri) {
  std::scoped_lock Lock(Guard);
  auto Entry = ByUri.extract(Uri);
  if (!Entry)
    return;
  Document &Closed = *Entry.mapped();
  Closed.stopForGood();
  Closed.Found.reset();
  erase(Queue, Entry.mapped());
  Publish(Closed.snapshot());
  reloadHeaders();
  invalidateReaders(Closed);
  Changes.notify_all();
}

void Documents::closeAll() {
  std::scoped_lock Lock(Guard);
  for (const auto &Closed : make_second_range(ByUri))
    Closed->stopForGood();
  ByUri.clear();
  Queue.clear();
  Changes.notify_all();
}

void Documents::reloadAll() {
  std::scoped_lock Lock(Guard);
  for (const auto &Each : make_second_range(ByUri))
    reload(*Each);
}

std::function<std::optional<Snapshot>()>
Documents::await(const std::string &Uri, bool MustBeFinal) {
  std::scoped_lock Asking(Guard);
  auto Entry = ByUri.find(Uri);
  if (Entry == ByUri.end())
    return [] { return std::nullopt; };
  return [this, MustBeFinal, Wanted = Entry->second,
          Version = Entry->second->Version]() -> std::optional<Snapshot> {
    auto IsGone = [&] {
      return Wanted->Version != Version || Wanted->OnEdit.stop_requested();
    };
    std::unique_lock Lock(Guard);
    Changes.wait(Lock, [&] {
      return IsGone() ||
             (Wanted->Found && (Wanted->Found->IsFinal || !MustBeFinal));
    });
    return IsGone() ? std::nullopt : std::optional(Wanted->snapshot());
  };
}

Buffers Documents::buffers() const {
  Buffers Open;
  for (const auto &Each : make_second_range(ByUri))
    Open[Each->File] = Each->Text;
  return Open;
}

void Documents::work(const std::stop_token &Ending) {
  std::unique_lock Lock(Guard);
  while (!Ending.stop_requested())
    if (Changes.wait_for(Lock, Ending, PollInterval,
                         [&] { return !Queue.empty(); }))
      checkLatest(Lock);
    else
      pollDisk(Lock);
}

void Documents::checkLatest(std::unique_lock<std::mutex> &Lock) {
  std::shared_ptr<Document> Next = std::move(Queue.back());
  Queue.pop_back();
  if (std::exchange(Next->NeedsReload, false))
    Next->Checker.forgetProject();
  Buffers Open = buffers();
  // Two links can lead to one file.
  Open[Next->File] = Next->Text;
  FileChecker::Stops Stop{Next->OnEdit.get_token(),
                          Next->OnNewOutline.get_token()};
  Lock.unlock();
  Next->Checker.check(Open, Stop, [&](Analysis Found) {
    std::scoped_lock Publishing(Guard);
    if (Stop.OnEdit.stop_requested())
      return;
    Next->Found = std::make_shared<const Analysis>(std::move(Found));
    Publish(Next->snapshot());
    Changes.notify_all();
  });
  Lock.lock();
}

void Documents::pollDisk(std::unique_lock<std::mutex> &Lock) {
  auto Stale = to_vector(make_second_range(ByUri));
  Buffers Open = buffers();
  Lock.unlock();
  erase_if(Stale,
           [&](const auto &Each) { return !Each->Checker.isOutOfDate(Open); });
  Lock.lock();
  for (const auto &Each : Stale)
    // It may have been closed meanwhile.
    if (!Each->OnEdit.stop_requested())
      reload(*Each);
}

} // namespace floatclean::server
