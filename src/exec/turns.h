#pragma once

#include <condition_variable>
#include <mutex>

namespace pixwind::exec {

/// Lets threads do numbered pieces of work one at a time, in the order of the numbers from 0.
class Turns {
 public:
  /// Waits for the number's turn. Once a piece has thrown, the later ones are skipped.
  template <class Work>
  void take(int number, const Work& work) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return failed_ || next_ == number; });
    if (failed_) return;
    changed_.notify_all();  // they wake when the lock is let go
    failed_ = true;
    work();
    failed_ = false;
    ++next_;
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  int next_ = 0;
  bool failed_ = false;
};

}  // namespace pixwind::exec
