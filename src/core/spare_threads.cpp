#include "core/spare_threads.h"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "platform/per_process.h"

namespace pixwind {
namespace {

class SpareThreads {
 public:
  void start(std::function<void()> task) {
    std::unique_lock lock(mutex_);
    if (idle_.empty()) {
      lock.unlock();
      return std::thread([this, first = std::move(task)]() mutable { serve(std::move(first)); })
          .detach();
    }
    Sleeper& sleeper = *idle_.back();
    idle_.pop_back();
    sleeper.task = std::move(task);
    lock.unlock();
    sleeper.woken.notify_one();
  }

 private:
  struct Sleeper {
    std::function<void()> task;
    std::condition_variable woken;
  };

  [[noreturn]] void serve(std::function<void()> first) {
    Sleeper self{std::move(first)};
    for (;;) {
      std::exchange(self.task, nullptr)();
      std::unique_lock lock(mutex_);
      idle_.push_back(&self);
      self.woken.wait(lock, [&] { return self.task != nullptr; });
    }
  }

  std::mutex mutex_;
  std::vector<Sleeper*> idle_;  // the last has the warmest cache
};

}  // namespace

void start_on_spare_thread(std::function<void()> task) {
  per_process<SpareThreads>().start(std::move(task));
}

}  // namespace pixwind
