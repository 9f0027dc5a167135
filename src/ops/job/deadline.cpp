#include "ops/job/deadline.h"

#include "base/fail.h"
#include "base/stopwatch.h"
#include "core/watch.h"

namespace pixwind::ops {
namespace {

/// A watch that adds a limit on time to whichever the thread had before.
class Deadline final : public Watch {
 public:
  explicit Deadline(double seconds) : seconds_(seconds) {}
  virtual ~Deadline() = default;

  void poll() noexcept override {
    if (outer_ != nullptr) outer_->poll();
  }

  void check() override {
    if (outer_ != nullptr) outer_->check();
    if (stopwatch_.elapsed_ms() > 1000 * seconds_) {
      fail(ErrorCode::Limit, "the work is past the time limit of {} seconds", seconds_);
    }
  }

  void advance(double pictures) override {
    if (outer_ != nullptr) outer_->advance(pictures);
  }

 private:
  double seconds_;
  Stopwatch stopwatch_;
  Watch* outer_ = Watch::current();
  Scope scope_{this};
};

}  // namespace

void limit_time(Job& job, std::optional<double> seconds) {
  job.deadline.reset();
  if (seconds) job.deadline = std::make_shared<Deadline>(*seconds);
}

}  // namespace pixwind::ops
