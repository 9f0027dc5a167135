#pragma once

#include <algorithm>
#include <atomic>
#include <mutex>

#include "base/stopwatch.h"
#include "pixwind/report.h"

namespace pixwind::exec {

/// Collects a run's Report, from any thread.
class Journal {
 public:
  /// With null, nothing is kept.
  Journal(Report* report, bool times_steps)
      : report_(report), times_steps_(report != nullptr && times_steps) {}

  bool is_kept() const { return report_ != nullptr; }
  bool times_steps() const { return times_steps_; }

  /// The calling thread's work since the stopwatch started.
  void add_event(const char* name, const Stopwatch& since) {
    if (!times_steps_) return;
    static std::atomic<int> threads;
    static thread_local const int thread = ++threads;
    const std::lock_guard lock(mutex_);
    report_->events.push_back({name, thread, since.start_ms(), since.elapsed_ms()});
  }

  void add_pass(PassReport pass) {
    const std::lock_guard lock(mutex_);
    if (is_kept()) report_->passes.push_back(std::move(pass));
  }

  /// Each kind of step is listed once.
  void add_host_step(std::string step) {
    const std::lock_guard lock(mutex_);
    if (is_kept() && std::ranges::count(report_->host_steps, step) == 0) {
      report_->host_steps.push_back(std::move(step));
    }
  }

 private:
  Report* report_;
  bool times_steps_;
  std::mutex mutex_;
};

/// A stretch of a thread's work, whose time is added to a total and to the trace when it ends.
class Timed {
 public:
  Timed(const char* name, double& total_ms, Journal& journal)
      : name_(name), journal_(journal), total_ms_(total_ms) {}
  ~Timed() {
    total_ms_ += stopwatch_.elapsed_ms();
    journal_.add_event(name_, stopwatch_);
  }

 private:
  const char* name_;
  Journal& journal_;
  double& total_ms_;
  Stopwatch stopwatch_;
};

}  // namespace pixwind::exec
