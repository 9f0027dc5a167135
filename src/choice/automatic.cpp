#include "choice/automatic.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <future>

#include "backends/cpu/cpu.h"
#include "base/fail.h"
#include "base/stopwatch.h"
#include "choice/accelerator.h"
#include "core/cache.h"
#include "exec/bands.h"

namespace pixwind::exec {
namespace {

constexpr double kLeastWorthAsking = 0.5;  // ms of the CPU: less never goes to a GPU
constexpr double kCachedKernelMs = 5;
constexpr double kDecodeMsPerByte = 0.4e-6;  // of the fastest decoders
constexpr double kMargin = 1.25;             // a GPU must promise to win by this much
constexpr double kSliceMs = 25;

// Segments of one kind need the same kernels, nearly always.
std::string kind_of(const plan::Segment& segment) {
  std::string kind;
  for (const plan::Step& step : segment.steps) {
    const bool shapes_code = std::holds_alternative<plan::Filter>(step.primitive) ||
                             std::holds_alternative<plan::Point>(step.primitive);
    kind += fmt::format("{} {} {} {};", step.primitive.index(), step.layout.channels,
                        static_cast<int>(step.layout.type),
                        shapes_code ? plan::describe(step.primitive) : "");
  }
  return kind;
}

/// What a run's programs have in common.
struct Shared {
  explicit Shared(DeviceRequest asked)
      : request(std::move(asked)), cpu(cpu::open(cpu::instruction_sets()[0], request.threads)) {}

  // Keeps the reason for the largest piece of work.
  void explain(double weight_ms, std::string text) {
    const std::lock_guard lock(mutex);
    if (weight_ms >= reason_ms) std::tie(reason_ms, reason) = std::pair(weight_ms, std::move(text));
  }

  const DeviceRequest request;
  const std::shared_ptr<Backend> cpu;
  std::atomic<bool> used_cpu{false};
  std::atomic<bool> used_gpu{false};
  std::mutex mutex;
  std::string reason = "auto: the work is too small for a GPU";
  double reason_ms = 0;
};

/// Starts from the profile's estimates, and corrects them by the time that each band really takes.
/// While the GPU starts and compiles, on a thread of its own, the CPU goes on with the bands.
class AutomaticProgram : public Program {
 public:
  AutomaticProgram(const plan::Segment& segment, Shared& shared)
      : segment_(segment),
        shared_(shared),
        threads_(shared.request.threads),
        load_(segment),
        kind_(kind_of(segment)),
        cpu_(shared.cpu->prepare(segment)) {}

  void run(std::span<const Band> inputs, const Band& output, StepTimes* times) override {
    for (Span rows{output.rows.begin, output.rows.begin}; rows.end < output.rows.end;) {
      const Accelerator::Outlook outlook = accelerator_.outlook(kind_);
      const Choice choice = choose(outlook, rows.end);
      rows = {rows.end, std::min(rows.end + choice.most_rows, output.rows.end)};
      if (rows.empty()) continue;
      const Band part = output.part(rows);
      if (!choice.gpu || !run_on_gpu(outlook, inputs, part, times))
        run_on_cpu(outlook, inputs, part, times);
    }
    if (output.rows.end == height() && warming_.valid()) take_warmed();
  }

  std::string strategy() const override {
    if (gpu_rows_ == 0) return cpu_->strategy();
    return fmt::format("{} of {} rows on the GPU, by {}", gpu_rows_, height(), gpu_strategy_);
  }

 private:
  struct Choice {
    bool gpu;
    int most_rows;  // 0 to choose again
  };

  /// For the whole segment.
  struct Estimate {
    double cpu_ms;
    double gpu_ms;
  };

  /// Of a GPU that lacks the segment's kernels.
  struct Start {
    double ms = 0;
    bool is_close = false;  // to being worth it
    bool is_worth_it = false;
    bool is_awaited = false;  // the CPU stands still meanwhile
  };

  int height() const { return segment_.layout().height; }
  double share_of(int rows) const { return 1.0 * rows / height(); }

  Choice choose(const Accelerator::Outlook& outlook, int next_row) {
    if (!outlook.gpu) {
      if (next_row == 0) shared_.explain(0, "auto: there is no GPU to use");
      return {false, height()};
    }
    const Estimate estimate{
        load_.cpu_ms(outlook.cpu, threads_) * outlook.history.cpu_factor,
        kMargin * load_.gpu_ms(*outlook.gpu, threads_) * outlook.history.gpu_factor};
    // A decoder on a thread of its own sets the pace, if it is the slower.
    const double floor_ms = threads_ > 1 ? load_.decoded_bytes * kDecodeMsPerByte : 0;
    gain_ms_ = estimate.cpu_ms - std::max(estimate.gpu_ms, floor_ms);

    const Start start = weigh_start(outlook, estimate, next_row);
    if (start.is_awaited && outlook.is_warming) {
      accelerator_.wait_for_warming();
      return {false, 0};
    }
    if (start.is_worth_it && accelerator_.claim_warming()) start_warming(start.is_awaited);
    if (next_row == 0) explain(estimate, start);
    if (warming_.valid() &&
        warming_.wait_for(std::chrono::seconds(0)) != std::future_status::timeout) {
      take_warmed();
    }

    const bool is_ready = gpu_ || outlook.history.has_kernels;
    if (is_ready && estimate.gpu_ms + outlook.backlog_ms < estimate.cpu_ms) {
      return {true, std::min(slice_rows(estimate, outlook.history.is_gpu_timed), gpu_band_rows())};
    }
    return {false, slice_rows(estimate, !start.is_close && !warming_.valid())};
  }

  // Sets what the GPU would save the rest of this work, and of any to come, against its start.
  Start weigh_start(const Accelerator::Outlook& outlook, const Estimate& estimate, int next_row) {
    if (gpu_ || warming_.valid() || outlook.history.has_kernels || gain_ms_ <= 0) return {};
    const DeviceRates& rates = outlook.gpu.value();
    const std::optional<double> repeats = shared_.request.repeats;
    const double prize_ms = gain_ms_ * (share_of(height() - next_row) + repeats.value_or(0)) +
                            (repeats ? 0 : outlook.forgone_ms);
    Start start{.ms = outlook.is_open ? 0 : rates.start_ms};
    start.is_close = 3 * prize_ms > start.ms;
    if (prize_ms > start.ms) {
      if (!is_compiled_) is_compiled_ = cache::find("compiled", kind_).has_value();
      start.ms += load_.kernels * std::min(*is_compiled_ ? kCachedKernelMs : 1e9, rates.compile_ms);
    }
    start.is_worth_it = prize_ms > start.ms;
    // Where the CPU could do little meanwhile, its threads would only slow the driver down.
    start.is_awaited = prize_ms > 2 * start.ms && estimate.cpu_ms > 4 * estimate.gpu_ms;
    return start;
  }

  // Until the choice rests on measured times, the work goes in slices, to be chosen for again.
  int slice_rows(const Estimate& estimate, bool is_settled) const {
    if (is_settled || estimate.cpu_ms <= 2 * kSliceMs) return height();
    const double share = std::max(kSliceMs / estimate.cpu_ms, 1.0 / 64);
    return economical_rows(segment_, static_cast<int>(height() * share) + 1);
  }

  int gpu_band_rows() {
    if (gpu_band_rows_ == 0) {
      const std::int64_t bytes = accelerator_.largest_band_bytes();
      gpu_band_rows_ = choose_band_rows(segment_, {bytes, bytes}, false);
    }
    return gpu_band_rows_;
  }

  void explain(const Estimate& estimate, const Start& start) {
    shared_.explain(
        estimate.cpu_ms,
        fmt::format(
            "auto: estimated {:.1f} ms on the CPU, and on a GPU {:.1f} ms after {:.0f} to start",
            estimate.cpu_ms, estimate.gpu_ms, start.ms));
  }

  void start_warming(bool at_once) {
    warming_ =
        std::async(at_once ? std::launch::deferred : std::launch::async | std::launch::deferred,
                   [this] { return accelerator_.warm_up(segment_, kind_, threads_); });
  }

  void take_warmed() {
    unless_it_fails([&] { gpu_ = warming_.get(); });
  }

  bool unless_it_fails(const std::function<void()>& work) {
    try {
      work();
      return true;
    } catch (const Error& error) {
      if (error.code() != ErrorCode::Device) throw;
      gpu_.reset();
      shared_.explain(1e300, "auto: " + accelerator_.drop_for(error, shared_.request.warn));
      return false;
    }
  }

  bool run_on_gpu(const Accelerator::Outlook& outlook, std::span<const Band> inputs,
                  const Band& output, StepTimes* times) {
    const double estimate_ms =
        load_.gpu_ms(outlook.gpu.value(), threads_) * share_of(output.rows.size());
    // Most of a call is the thread's own copying; the kernels and the bus serve one at a time.
    const double busy_ms = load_.gpu_ms(*outlook.gpu, 1024) * share_of(output.rows.size());
    accelerator_.add_backlog(busy_ms);
    const std::shared_ptr<void> backlog(nullptr,
                                        [&](void*) { accelerator_.add_backlog(-busy_ms); });
    return unless_it_fails([&] {
      if (!gpu_) gpu_ = accelerator_.prepare(segment_, threads_);
      const Stopwatch stopwatch;
      gpu_->run(inputs, output, times);
      // A thread's first runs pay for buffers and pinning, and any may wait for other threads. So
      // a quick run counts at once, and slow ones only together.
      static thread_local int runs = 0;
      const double seen = stopwatch.elapsed_ms() / estimate_ms;
      if (++runs > 2) {
        accelerator_.update(kind_, [&](Accelerator::History& history) {
          history.gpu_factor =
              std::min(seen, history.gpu_factor * (history.is_gpu_timed ? 1.1 : 4));
          history.is_gpu_timed = true;
        });
      }
      if (gpu_rows_ == 0) gpu_strategy_ = gpu_->strategy();
      gpu_rows_ += output.rows.size();
      shared_.used_gpu = true;
    });
  }

  void run_on_cpu(const Accelerator::Outlook& outlook, std::span<const Band> inputs,
                  const Band& output, StepTimes* times) {
    const Stopwatch stopwatch;
    cpu_->run(inputs, output, times);
    shared_.used_cpu = true;
    if (!outlook.gpu) return;
    const double share = share_of(output.rows.size());
    const double factor =
        stopwatch.elapsed_ms() / (load_.cpu_ms(outlook.cpu, threads_) * share + 1e-6);
    accelerator_.update(kind_, [&](Accelerator::History& history) {
      // Halfway, since one band may have been disturbed.
      history.cpu_factor *= std::sqrt(std::clamp(factor / history.cpu_factor, 0.25, 4.0));
      // A GPU that was slow once, perhaps for another program's sake, is tried again in time.
      if (history.gpu_factor > 1) history.gpu_factor *= 1 - 0.02 * share;
    });
    if (gain_ms_ > 0 && !outlook.history.has_kernels) accelerator_.add_forgone(gain_ms_ * share);
  }

  const plan::Segment& segment_;
  Shared& shared_;
  Accelerator& accelerator_ = Accelerator::of_this_process();
  const int threads_;
  const Load load_;
  const std::string kind_;
  double gain_ms_ = 0;
  std::optional<bool> is_compiled_;
  int gpu_band_rows_ = 0;  // the most, once it has been asked for
  int gpu_rows_ = 0;
  std::string gpu_strategy_;
  std::unique_ptr<Program> cpu_;
  std::unique_ptr<Program> gpu_;
  std::future<std::unique_ptr<Program>> warming_;  // last, so that it is waited for first
};

class AutomaticBackend : public Backend {
 public:
  explicit AutomaticBackend(const DeviceRequest& request) : shared_(request) {}

  std::string name() const override {
    if (!shared_.used_gpu) return shared_.cpu->name();
    const std::string gpu = Accelerator::of_this_process().name();
    return shared_.used_cpu ? fmt::format("{} and {}", gpu, shared_.cpu->name()) : gpu;
  }

  const std::shared_ptr<Backend>& cpu() const { return shared_.cpu; }

  std::string reason() {
    const std::lock_guard lock(shared_.mutex);
    return shared_.reason;
  }

  BandSizes band_sizes() const override {
    BandSizes sizes = shared_.cpu->band_sizes();
    // Each call to a GPU has a fixed cost, which the CPU's small bands would pay too often.
    if (Accelerator::of_this_process().is_in_use()) sizes.streamed_bytes *= 8;
    return sizes;
  }

  // Counting costs the CPU no more than copying the pixels for a GPU would.
  std::unique_ptr<Counter> start_tally(const Layout& picture) override {
    return shared_.cpu->start_tally(picture);
  }

  std::unique_ptr<Program> prepare(const plan::Segment& segment) override {
    if (!is_too_small_for_a_gpu(segment))
      return std::make_unique<AutomaticProgram>(segment, shared_);
    shared_.used_cpu = true;
    return shared_.cpu->prepare(segment);
  }

 private:
  Shared shared_;
};

}  // namespace

ChosenDevice open_automatic(const DeviceRequest& request) {
  const auto backend = std::make_shared<AutomaticBackend>(request);
  return {backend, [backend] { return backend->reason(); }, backend->cpu()};
}

bool is_too_small_for_a_gpu(const plan::Segment& segment) {
  return Load(segment).cpu_ms(Profile().cpu, 1) < kLeastWorthAsking;
}

}  // namespace pixwind::exec
