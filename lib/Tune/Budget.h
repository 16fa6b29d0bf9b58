#ifndef FLOATCLEAN_LIB_TUNE_BUDGET_H
#define FLOATCLEAN_LIB_TUNE_BUDGET_H

#include <chrono>
#include <list>
#include <thread>

namespace floatclean::tune {

/// The time that a run may take, from when this is made.
class Budget {
public:
  /// 0 means no limit.
  explicit Budget(unsigned Seconds) : Seconds(Seconds) {}

  /// Infinite without a limit.
  double secondsLeft() const;
  /// A token that is stopped when only `Reserve` seconds are left.
  std::stop_token until(double Reserve);

private:
  unsigned Seconds;
  std::chrono::steady_clock::time_point Start =
      std::chrono::steady_clock::now();
  std::list<std::jthread> Alarms;
};

} // namespace floatclean::tune

#endif
