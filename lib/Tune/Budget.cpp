#include "Budget.h"
#include "floatclean/Tune/Results.h"
#include <condition_variable>

namespace floatclean::tune {

using Duration = std::chrono::duration<double>;

double Budget::secondsLeft() const {
  return Seconds
             ? Seconds -
                   Duration(std::chrono::steady_clock::now() - Start).count()
             : Infinity;
}

std::stop_token Budget::until(double Reserve) {
  if (!Seconds)
    return {};
  std::stop_source Alarm;
  Duration Wait(secondsLeft() - Reserve);
  if (Wait.count() <= 0)
    Alarm.request_stop();

  Alarms.emplace_back([Alarm, Wait](const std::stop_token &Dismissed) mutable {
    std::mutex Unshared;
    std::unique_lock Lock(Unshared);
    std::condition_variable_any().wait_for(Lock, Dismissed, Wait,
                                           [] { return false; });
    Alarm.request_stop();
  });
  return Alarm.get_token();
}

} // namespace floatclean::tune
