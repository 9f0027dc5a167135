#pragma once

#include <atomic>
#include <exception>
#include <optional>
#include <thread>

#include "base/stopwatch.h"
#include "core/watch.h"
#include "pixwind/run_options.h"

namespace pixwind {

/// Connects a run to the progress and cancellation of its options. The thread that makes it is the
/// only one that calls the callbacks, and works under it for as long as it lives.
class RunWatch final : public Watch {
 public:
  /// Throws if the run is cancelled before it begins.
  explicit RunWatch(const RunOptions& options);

  /// The number of results, once that is known.
  void expect(int pictures) { pictures_ = pictures; }

  /// Reports the end, which is the caller's last chance to stop.
  void finish();

  void poll() noexcept override;
  void check() override;
  void advance(double pictures) override { done_ += pictures; }

 private:
  void ask_caller();
  void report(int percent, const Progress& progress);

  const RunOptions& options_;
  const std::thread::id caller_ = std::this_thread::get_id();
  std::atomic<double> done_{0};

  // Only the caller's thread writes these. Others read `reason_` once `has_reason_` is set.
  int pictures_ = 0;
  int reported_percent_ = 0;
  std::optional<Stopwatch> since_asked_;
  std::exception_ptr reason_;
  std::atomic<bool> has_reason_{false};

  const Scope scope_;
};

}  // namespace pixwind
