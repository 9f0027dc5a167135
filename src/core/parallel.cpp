#include "core/parallel.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include "core/watch.h"
#include "platform/per_process.h"

namespace pixwind {
namespace {

struct Loop {
  const std::function<void(int, int)>& task;
  const int count;
  const int slots;
  Watch* const watch = Watch::current();
  std::atomic<int> next_index{0};

  // Guarded by the pool's mutex.
  int next_slot = 1;
  int helpers_inside = 0;
  std::exception_ptr error{};
};

class ThreadPool {
 public:
  void run(Loop& loop) {
    std::unique_lock lock(mutex_);
    grow(loop.slots - 1);
    open_.push_back(&loop);
    for (int i = 1; i < loop.slots; ++i) work_arrived_.notify_one();
    take_part(loop, 0, lock);
    wait_watching(helper_left_, lock, [&] { return loop.helpers_inside == 0; });
    if (loop.error) std::rethrow_exception(loop.error);
  }

 private:
  void grow(int helpers) {
    try {
      for (; helpers_ < helpers; ++helpers_) std::thread([this] { help(); }).detach();
    } catch (const std::system_error&) {
      // No more threads to be had: the ones that exist, the caller at least, do the work.
    }
  }

  [[noreturn]] void help() {
    std::unique_lock lock(mutex_);
    for (;;) {
      work_arrived_.wait(lock, [&] { return !open_.empty(); });
      Loop& loop = *open_.front();
      const int slot = loop.next_slot++;
      if (loop.next_slot == loop.slots) std::erase(open_, &loop);
      ++loop.helpers_inside;
      take_part(loop, slot, lock);
      if (--loop.helpers_inside == 0) helper_left_.notify_all();
    }
  }

  void take_part(Loop& loop, int slot, std::unique_lock<std::mutex>& lock) {
    lock.unlock();
    std::exception_ptr error;
    try {
      const Watch::Scope scope(loop.watch);
      for (int index = 0; (index = loop.next_index++) < loop.count;) {
        loop.task(index, slot);
        check_cancelled();
      }
    } catch (...) {
      error = std::current_exception();
      loop.next_index = loop.count;
    }
    lock.lock();
    if (!loop.error) loop.error = std::move(error);
    std::erase(open_, &loop);
  }

  std::mutex mutex_;
  std::condition_variable work_arrived_;
  std::condition_variable helper_left_;
  std::vector<Loop*> open_;  // loops with tasks and slots left
  int helpers_ = 0;
};

}  // namespace

void parallel_for(int count, int threads, const std::function<void(int, int)>& task) {
  const int slots = std::min(count, threads);
  if (slots <= 1) {
    for (int index = 0; index < count; ++index) {
      task(index, 0);
      check_cancelled();
    }
    return;
  }
  Loop loop{task, count, slots};
  per_process<ThreadPool>().run(loop);
}

}  // namespace pixwind
