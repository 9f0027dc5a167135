#pragma once

namespace pixwind {

/// Marks the time in which the calling thread only waits for a device. Whoever schedules the thread
/// may give its core to other work meanwhile.
class DeviceWait {
 public:
  /// The scheduler of some threads. They may call it at once.
  class Observer {
   public:
    virtual void wait_begins() noexcept = 0;
    virtual void wait_ends() noexcept = 0;

   protected:
    ~Observer() = default;
  };

  /// Makes an observer, or none, the calling thread's.
  static void report_to(Observer* observer) { observer_ = observer; }

  DeviceWait() {
    if (observer_ != nullptr) observer_->wait_begins();
  }
  ~DeviceWait() {
    if (observer_ != nullptr) observer_->wait_ends();
  }
  DeviceWait(const DeviceWait&) = delete;
  DeviceWait& operator=(const DeviceWait&) = delete;

 private:
  static inline thread_local Observer* observer_ = nullptr;
};

}  // namespace pixwind
