#pragma once

#include <algorithm>
#include <mutex>

#include "pixwind/report.h"

namespace pixwind::exec {

/// Collects a run's Report, from any thread.
class Journal {
 public:
  /// With null, nothing is kept.
  explicit Journal(Report* report = nullptr) : report_(report) {}

  bool is_kept() const { return report_ != nullptr; }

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
  std::mutex mutex_;
};

}  // namespace pixwind::exec
