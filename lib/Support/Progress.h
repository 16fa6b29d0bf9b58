#ifndef FLOATCLEAN_LIB_SUPPORT_PROGRESS_H
#define FLOATCLEAN_LIB_SUPPORT_PROGRESS_H

#include "llvm/ADT/StringRef.h"
#include <chrono>

namespace floatclean {

/// One line on stderr that rewrites itself and leaves no trace. It appears only
/// on a terminal, and only once a run has lasted long enough to be noticed.
class Progress {
public:
  explicit Progress(size_t Total) : Total(Total) {}
  Progress(const Progress &) = delete;
  ~Progress();

  void show(size_t Done, llvm::StringRef Label);

private:
  size_t Total;
  std::string Shown;
  std::chrono::steady_clock::time_point Start =
      std::chrono::steady_clock::now();
};

} // namespace floatclean

#endif
