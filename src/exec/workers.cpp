#include "exec/workers.h"

#include <condition_variable>
#include <mutex>
#include <utility>
#include <vector>

#include "core/device_wait.h"
#include "core/spare_threads.h"

namespace pixwind::exec {
namespace {

class Workers final : DeviceWait::Observer {
 public:
  Workers(int count, int cores, const BatchWork& work)
      : count_(count), cores_(cores), work_(work) {}

  ~Workers() {
    std::unique_lock lock(mutex_);
    const bool is_early = reported_ < count_;
    next_ = count_;
    has_core_.notify_all();
    lock.unlock();
    if (is_early) work_.stop();
    lock.lock();
    has_done_.wait(lock, [&] { return threads_ == 0; });
  }

  void supervise() {
    constexpr std::chrono::milliseconds kPollingInterval(10);
    work_.poll();
    std::unique_lock lock(mutex_);
    fill_a_core();
    while (reported_ < count_) {
      // Where the system gives no thread, the caller does the work.
      if (threads_ == 0 && next_ < count_) take_item(lock);
      has_done_.wait_for(lock, kPollingInterval, [&] { return !done_.empty(); });
      const std::vector<int> done = std::exchange(done_, {});
      lock.unlock();
      for (const int index : done) work_.report(index);
      work_.poll();
      lock.lock();
      reported_ += static_cast<int>(done.size());
    }
  }

 private:
  void wait_begins() noexcept override {
    const std::lock_guard lock(mutex_);
    --running_;
    fill_a_core();
  }

  // The thread goes on at once, even if all cores are taken: little of its item is left.
  void wait_ends() noexcept override {
    const std::lock_guard lock(mutex_);
    ++running_;
  }

  // Each thread that begins an item calls this again, until all cores are at work.
  void fill_a_core() {
    if (running_ >= cores_ || next_ == count_) return;
    if (idle_ > 0) return has_core_.notify_one();
    try {
      start_on_spare_thread([this] { serve(); });
      ++threads_;
      ++idle_;
    } catch (const std::exception&) {
      // The threads that exist do the work.
    }
  }

  void serve() {
    DeviceWait::report_to(this);
    std::unique_lock lock(mutex_);
    for (;; ++idle_) {
      has_core_.wait(lock, [&] { return running_ < cores_ || next_ == count_; });
      if (next_ == count_) break;
      --idle_;
      take_item(lock);
    }
    DeviceWait::report_to(nullptr);
    if (--threads_ == 0) has_done_.notify_one();
  }

  void take_item(std::unique_lock<std::mutex>& lock) {
    const int index = next_++;
    ++running_;
    if (next_ == count_) has_core_.notify_all();
    fill_a_core();
    lock.unlock();
    work_.work(index);
    lock.lock();
    --running_;
    done_.push_back(index);
    has_done_.notify_one();
  }

  const int count_;
  const int cores_;
  const BatchWork& work_;

  std::mutex mutex_;
  std::condition_variable has_core_;
  std::condition_variable has_done_;
  int threads_ = 0;
  int idle_ = 0;     // threads without an item
  int running_ = 0;  // threads with one, that do not wait for a device
  int next_ = 0;
  int reported_ = 0;
  std::vector<int> done_;
};

}  // namespace

void run_batch(int count, int cores, const BatchWork& work) {
  Workers(count, cores, work).supervise();
}

}  // namespace pixwind::exec
