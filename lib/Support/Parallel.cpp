#include "floatclean/Support/Parallel.h"
#include "Progress.h"
#include "llvm/Support/ThreadPool.h"
#include <future>

using namespace llvm;

namespace floatclean {

void runInParallel(ArrayRef<std::string> Labels, unsigned Threads,
                   function_ref<void(size_t)> Run) {
  Progress Meter(Labels.size());
  std::atomic<size_t> Done = 0;
  // The pool's own futures are deferred: a timed wait on one returns at once.
  std::vector<std::promise<void>> Finished(Labels.size());
  DefaultThreadPool Pool(hardware_concurrency(Threads));
  for (size_t Index = 0; Index < Labels.size(); ++Index)
    Pool.async([&, Index] {
      Run(Index);
      ++Done;
      Finished[Index].set_value();
    });
  for (auto [Label, Signal] : zip(Labels, Finished)) {
    std::future<void> Future = Signal.get_future();
    while (Future.wait_for(std::chrono::milliseconds(100)) !=
           std::future_status::ready)
      Meter.show(Done, Label);
  }
}

} // namespace floatclean
