// What a run has measured so far. The search is deterministic, so a run that
// was interrupted resumes by asking the same questions again. The entries are
// in the cache, where each appears whole or not at all.

#ifndef FLOATCLEAN_LIB_TUNE_JOURNAL_H
#define FLOATCLEAN_LIB_TUNE_JOURNAL_H

#include "ProjectCopy.h"
#include "floatclean/Support/Cache.h"
#include "floatclean/Support/Serialize.h"
#include "floatclean/Tune/RunTune.h"

namespace floatclean::tune {

class Journal {
public:
  /// Goes on with that of the same commands in the same folder, unless a file
  /// of the project has changed since.
  Journal(const TuneOptions &Options, const TreeListing &Tree);

  bool isResumed() const { return IsResumed; }
  /// Forgets all entries.
  void restart();

  template <class T> std::optional<T> find(llvm::StringRef Key) const {
    std::optional<std::string> Bytes = Store.get(Edition + Key.str());
    return Bytes ? deserialize<T>(*Bytes) : std::nullopt;
  }
  template <class T> void add(llvm::StringRef Key, const T &Value) const {
    Store.put(Edition + Key.str(), serialize(Value));
  }

private:
  BlobStore Store;
  const TreeListing &Tree;
  /// The key of the entry that names the edition.
  std::string Title;
  /// Starts each key.
  std::string Edition;
  bool IsResumed = false;
};

} // namespace floatclean::tune

#endif
