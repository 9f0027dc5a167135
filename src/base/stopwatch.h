#pragma once

#include <chrono>

namespace pixwind {

class Stopwatch {
 public:
  double elapsed_ms() const {
    return std::chrono::duration<double, std::milli>(Clock::now() - start_).count();
  }

  /// On a clock that all the process's stopwatches share.
  double start_ms() const {
    return std::chrono::duration<double, std::milli>(start_.time_since_epoch()).count();
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

}  // namespace pixwind
