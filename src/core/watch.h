#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>

namespace pixwind {

/// Whoever follows the run that a thread works for, and may stop it. Threads may use it at once.
class Watch {
 public:
  /// Makes a watch, or none, the calling thread's while it lives.
  class Scope {
   public:
    explicit Scope(Watch* watch);
    ~Scope();
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    Watch* outer_;
  };

  /// Null in a run that nobody follows.
  static Watch* current();

  /// Lets the watcher have its say, and takes note if the run is to stop.
  virtual void poll() noexcept = 0;

  /// Polls, and throws if the run is to stop.
  virtual void check() = 0;

  /// Counts a share of one of the run's results as done.
  virtual void advance(double pictures) = 0;

 protected:
  ~Watch() = default;
};

/// Throws if the calling thread's run is to stop. Long work calls this every few milliseconds.
inline void check_cancelled() {
  if (Watch* watch = Watch::current()) watch->check();
}

/// As `changed.wait(lock, is_over)`, but goes on polling, so that the threads that it waits for
/// learn when to stop.
void wait_watching(std::condition_variable& changed, std::unique_lock<std::mutex>& lock,
                   const std::function<bool()>& is_over);

}  // namespace pixwind
