// The open files, and the thread that keeps their analyses up to date. It
// checks the file that was edited last first, and looks for changes on the disk
// when it has nothing to do. Any thread may call any function.

#ifndef FLOATCLEAN_LIB_SERVER_DOCUMENTS_H
#define FLOATCLEAN_LIB_SERVER_DOCUMENTS_H

#include "FileChecker.h"
#include <condition_variable>
#include <mutex>
#include <thread>

namespace floatclean::server {

/// An analysis, and the state of the document that it is of.
struct Snapshot {
  std::string Uri;
  /// The client's number for the text.
  int64_t Version = 0;
  /// Null once the document is closed.
  std::shared_ptr<const Analysis> Found;
  /// Is stopped when the document or a file that it reads changes.
  std::stop_token Outdated;
};

class Documents {
public:
  /// `Publish` is called under a lock, so its calls are in order.
  Documents(const ServerOptions &Options,
            std::function<void(const Snapshot &)> Publish);
  ~Documents();

  /// Opens the document if need be.
  void update(const std::string &Uri, llvm::StringRef Path, int64_t Version,
              std::string Text);
  void close(const std::string &Uri);
  void closeAll();
  /// Has every document checked again, from the search for its flags on.
  void reloadAll();

  /// Returns a function that waits for the analysis of the document as it is
  /// now. That has no result if the document is not open, or changes first.
  std::function<std::optional<Snapshot>()> await(const std::string &Uri,
                                                 bool MustBeFinal);

private:
  struct Document;

  void work(const std::stop_token &Ending);
  void checkLatest(std::unique_lock<std::mutex> &Lock);
  void pollDisk(std::unique_lock<std::mutex> &Lock);
  void invalidate(Document &Changed);
  void reload(Document &Changed);
  void invalidateReaders(const Document &Changed);
  void reloadHeaders();
  Buffers buffers() const;

  const ServerOptions &Options;
  const std::function<void(const Snapshot &)> Publish;
  std::mutex Guard;
  std::condition_variable_any Changes;
  std::map<std::string, std::shared_ptr<Document>> ByUri;
  /// The documents that are to be checked, the most urgent last.
  std::vector<std::shared_ptr<Document>> Queue;
  std::jthread Thread;
};

} // namespace floatclean::server

#endif
