#pragma once

#include <condition_variable>
#include <mutex>

#include "core/watch.h"

namespace pixwind::exec {

/// Lets threads do numbered pieces of work one at a time, in the order of the numbers from 0.
class Turns {
 public:
  /// Waits for the number's turn. Once a piece has thrown, the later ones are skipped.
  template <class Work>
  void take(int number, const Work& work) {
    std::unique_lock lock(mutex_);
    wait_watching(changed_, lock, [&] { return failed_ || next_ == number; });
    if (failed_) return;
    lock.unlock();
    try {
      work();
    } catch (...) {
      pass_on(true);
      throw;
    }
    pass_on(false);
  }

 private:
  void pass_on(bool failed) {
    const std::lock_guard lock(mutex_);
    failed_ = failed;
    ++next_;
    changed_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  int next_ = 0;
  bool failed_ = false;
};

}  // namespace pixwind::exec
