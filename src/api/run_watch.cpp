#include "api/run_watch.h"

#include "pixwind/error.h"

namespace pixwind {
namespace {

constexpr double kAskingIntervalMs = 10;

bool is_followed(const RunOptions& options) {
  return options.on_progress || options.should_cancel || options.stop.stop_possible();
}

[[noreturn]] void throw_cancelled() {
  throw Error(ErrorCode::Cancelled, "the run was cancelled");
}

}  // namespace

RunWatch::RunWatch(const RunOptions& options)
    : options_(options), scope_(is_followed(options) ? this : nullptr) {
  check();
}

void RunWatch::poll() noexcept {
  if (has_reason_ || std::this_thread::get_id() != caller_) return;
  try {
    ask_caller();
  } catch (...) {
    reason_ = std::current_exception();
    has_reason_ = true;
  }
}

void RunWatch::check() {
  poll();
  if (has_reason_) std::rethrow_exception(reason_);
  if (options_.stop.stop_requested()) throw_cancelled();
}

void RunWatch::finish() {
  if (reported_percent_ == 100) return;
  check();
  report(100, {1, pictures_, pictures_});
  check();
}

void RunWatch::ask_caller() {
  if (options_.on_progress && pictures_ > 0) {
    const double done = done_ + 1e-9;  // a picture's shares may add up to a little less than 1
    const int percent = static_cast<int>(100 * done / pictures_);
    if (percent < 100) report(percent, {done / pictures_, static_cast<int>(done), pictures_});
  }
  if (!options_.should_cancel) return;
  if (since_asked_ && since_asked_->elapsed_ms() < kAskingIntervalMs) return;
  if (options_.should_cancel()) throw_cancelled();
  since_asked_.emplace();
}

void RunWatch::report(int percent, const Progress& progress) {
  if (percent <= reported_percent_) return;
  reported_percent_ = percent;
  if (!options_.on_progress) return;
  since_asked_.reset();  // the caller may want to stop for what it is told
  options_.on_progress(progress);
}

}  // namespace pixwind
