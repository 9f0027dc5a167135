#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "values.h"

namespace pixwind::python {

/// One call into the library: its options, its way back into Python, and what it has to tell.
class Call {
 public:
  /// `progress` is None, or takes the fraction done. Only the main thread `hears_signals`.
  Call(std::string device, int threads, nb::object progress, bool hears_signals,
       std::optional<int> runs_to_come);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  /// Does `work` without the GIL. An exception of Python's that ended it is raised again.
  void run(const std::function<void(const RunOptions&)>& work);

  /// The same, for work with a result.
  template <class Work>
  auto result_of(Work work) {
    std::optional<decltype(work(options_))> result;
    run([&](const RunOptions& options) { result.emplace(work(options)); });
    return std::move(*result);
  }

  /// For that work, on its own thread: does `action` with the GIL. If that fails, so does the work.
  void with_gil(const std::function<void()>& action);

  /// `callback` takes the paths of RunOptions::on_outputs.
  void watch_outputs(nb::object callback);

  void keep_report() { options_.report = &report_; }
  const Report& report() const { return report_; }
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  bool should_cancel();

  RunOptions options_;
  nb::object progress_;
  nb::object on_outputs_;
  bool hears_signals_;
  Report report_;
  std::vector<std::string> warnings_;
  PyThreadState* thread_ = nullptr;  // while it is without the GIL
  std::chrono::steady_clock::time_point last_listened_;
  bool has_raised_ = false;
};

/// The exception of pixwind.errors that stands for an error of the library. Needs the GIL.
nb::object exception_of(const Error& error);

/// Makes the library's errors those of pixwind.errors, and lets the interpreter exit while daemon
/// threads are in a Call.
void prepare_calls();

}  // namespace pixwind::python
