#include "exec/workers.h"

#include <algorithm>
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
    lock.unlock();
    if (is_early) work_.stop();
    lock.lock();
    has_no_threads_.wait(lock, [&] { return threads_ == 0; });
  }

  // Items are reported at each poll, which spares the workers a system call for each.
  void supervise() {
    constexpr std::chrono::milliseconds kPollingInterval(10);
    work_.poll();
    std::unique_lock lock(mutex_);
    fill_cores(lock);
    lock.lock();
    while (reported_ < count_) {
      // Where the system gives no thread, the caller does the work.
      if (threads_ == 0 && next_ < count_) take_item(lock);
      has_no_threads_.wait_for(lock, kPollingInterval, [&] { return threads_ == 0; });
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
    std::unique_lock lock(mutex_);
    --running_;
    fill_cores(lock);
  }

  // The thread goes on at once, even if all cores are taken: little of its item is left.
  void wait_ends() noexcept override {
    const std::lock_guard lock(mutex_);
    ++running_;
  }

  // Calls threads to free cores, and releases the lock first, since waking one can take as long as
  // a small file does. Each calls two more when it begins an item, until all cores are at work.
  void fill_cores(std::unique_lock<std::mutex>& lock) {
    const int wanted = std::clamp(std::min(cores_ - running_, count_ - next_) - called_, 0, 2);
    called_ += wanted;
    threads_ += wanted;
    lock.unlock();
    for (int i = 0; i < wanted; ++i) {
      try {
        start_on_spare_thread([this] { serve(); });
      } catch (const std::exception&) {
        const std::lock_guard again(mutex_);  // the threads that exist do the work
        --called_;
        --threads_;
      }
    }
  }

  void serve() {
    DeviceWait::report_to(this);
    std::unique_lock lock(mutex_);
    --called_;
    while (running_ < cores_ && next_ < count_) take_item(lock);
    DeviceWait::report_to(nullptr);
    if (--threads_ == 0) has_no_threads_.notify_one();
  }

  void take_item(std::unique_lock<std::mutex>& lock) {
    const int index = next_++;
    ++running_;
    fill_cores(lock);
    work_.work(index);
    lock.lock();
    --running_;
    done_.push_back(index);
  }

  const int count_;
  const int cores_;
  const BatchWork& work_;

  std::mutex mutex_;
  std::condition_variable has_no_threads_;
  int threads_ = 0;
  int called_ = 0;   // threads that are on their way
  int running_ = 0;  // threads with an item, that do not wait for a device
  int next_ = 0;
  int reported_ = 0;
  std::vector<int> done_;
};

}  // namespace

void run_batch(int count, int cores, const BatchWork& work) {
  Workers(count, cores, work).supervise();
}

}  // namespace pixwind::exec
