#include "choice/accelerator.h"

#include <algorithm>
#include <utility>

#include "backends/opencl/kernel_sets.h"
#include "backends/opencl/opencl.h"
#include "base/scope_exit.h"
#include "base/stopwatch.h"
#include "core/watch.h"
#include "platform/per_process.h"

namespace pixwind::choice {
namespace {

using Route = Verdict::Route;

// The estimates are rough, so a GPU must promise to win by this much. With it, every row of
// bench/choice.py goes to the faster device.
constexpr double kMargin = 1.25;

// What NVIDIA's driver takes to load a program from the cache.
constexpr double kCachedKernelMs = 5;

// The time that a ready GPU would save the calling thread on this pass.
double saving_ms_of(const Candidate& pass, const Estimate& estimate, const DeviceRequest& request) {
  double gpu_ms = estimate.gpu_ms();
  if (pass.frees_its_core) {
    // The files of a batch queue for the GPU, and the cores take those that it has no time for.
    const double files_per_ms =
        1 / (estimate.device_ms * request.files_at_once) + 1 / estimate.cpu_ms;
    gpu_ms = std::max(estimate.host_ms, 1 / files_per_ms);
  }
  return estimate.cpu_ms - std::max(kMargin * gpu_ms, estimate.floor_ms);
}

}  // namespace

Accelerator& Accelerator::of_this_process() {
  return per_process<Accelerator>();
}

bool Accelerator::load_rates() {
  if (!rates_) {
    rates_ = RateTable::load();
    if (!rates_->gpus.empty()) gpu_ = rates_->gpus[0];
  }
  return gpu_.has_value();
}

bool Accelerator::may_exist() {
  const std::lock_guard lock(mutex_);
  return load_rates();
}

Accelerator::Experience& Accelerator::experience_of(const Candidate& pass) {
  constexpr std::size_t kMostKernelSets = 4096;
  if (experiences_.size() >= kMostKernelSets && !experiences_.contains(pass.kernel_set))
    experiences_.clear();
  return experiences_[pass.kernel_set];
}

std::optional<Verdict> Accelerator::weigh(const Candidate& pass, const DeviceRequest& request) {
  std::unique_lock lock(mutex_);
  while (load_rates()) {
    const Estimate estimate(pass.load, rates_.value().cpu, gpu_.value(), request.threads);
    if (experience_of(pass).has_kernels)
      return Verdict{route_when_ready(pass, estimate, request), estimate};

    // The start must be repaid by this pass and by those known to follow it. Where none are known,
    // the past stands in for the future.
    const double own_saving_ms = saving_ms_of(pass, estimate, request);
    const double saving_ms = request.repeats ? own_saving_ms * (1 + *request.repeats)
                                             : own_saving_ms + missed_savings_ms_;
    const double start_ms = start_ms_for(pass, saving_ms);
    if (own_saving_ms <= 0 || saving_ms <= start_ms) {
      missed_savings_ms_ += std::max(own_saving_ms, 0.0);
      return Verdict{Route::Cpu, estimate, start_ms};
    }
    if (!is_warming_up_) {
      is_warming_up_ = true;
      missed_savings_ms_ = 0;
      return Verdict{Route::GpuAfterWarmUp, estimate, start_ms};
    }
    // A long file that a core begins now would still hold it when the GPU needs it, and a GPU that
    // is faster than all the cores soon makes up for their pause.
    const bool is_outrun = pass.frees_its_core && estimate.cpu_ms > start_ms / 10 &&
                           estimate.cpu_ms > estimate.device_ms * request.files_at_once;
    if (own_saving_ms <= start_ms && !is_outrun) return Verdict{Route::Cpu, estimate, start_ms};
    wait_watching(warmed_up_, lock, [&] { return !is_warming_up_; });
  }
  return std::nullopt;
}

std::optional<Estimate> Accelerator::weigh_server(const Candidate& pass,
                                                  const DeviceRequest& request,
                                                  const std::string& identity) {
  const std::lock_guard lock(mutex_);
  const bool has_gpu = load_rates();
  if (has_gpu && (index_ >= 0 || is_warming_up_)) return std::nullopt;
  const DeviceRates rates = rates_.value().rates_of(identity);
  const Estimate own(pass.load, rates_.value().cpu, rates, request.threads);
  const Estimate served = own.through_server(pass.load);
  const double saving_ms = saving_ms_of(pass, served, request);
  const double further_ms =
      (saving_ms_of(pass, own, request) - std::max(saving_ms, 0.0)) * request.repeats.value_or(0);
  if (saving_ms <= 0 || (has_gpu && further_ms > start_ms_for(pass, further_ms)))
    return std::nullopt;
  return served;
}

double Accelerator::start_ms_for(const Candidate& pass, double saving_ms) const {
  const DeviceRates& rates = gpu_.value();
  const double opening_ms = index_ >= 0 ? 0 : rates.start_ms;
  if (saving_ms <= opening_ms) return opening_ms;  // which spares a look at the cache on disk
  const bool is_cached = opencl::was_built(pass.kernel_set);
  return opening_ms + pass.load.kernels * (is_cached ? std::min(kCachedKernelMs, rates.compile_ms)
                                                     : rates.compile_ms);
}

Route Accelerator::route_when_ready(const Candidate& pass, const Estimate& estimate,
                                    const DeviceRequest& request) {
  double& slowness = experience_of(pass).slowness;
  const double done_in_ms = slowness * (estimate.gpu_ms() + backlog_ms_);
  bool takes_gpu = kMargin * done_in_ms < estimate.cpu_ms;
  if (pass.frees_its_core) {
    // Waiting costs a batch nothing, as long as the file is done before the cores would run out of
    // work.
    const double rounds_left = 1 + request.repeats.value_or(0);
    takes_gpu =
        kMargin * estimate.host_ms < estimate.cpu_ms && done_in_ms < estimate.cpu_ms * rounds_left;

    // Once a quarter of the threads stand ready to feed the GPU, the others take files themselves,
    // but only such as will be done before the GPU is.
    const double gpu_left_ms = slowness * estimate.device_ms * rounds_left * request.files_at_once;
    const bool is_fed = opencl::jpeg_passes_held_back(index_) >= ceil_div(request.files_at_once, 4);
    if (is_fed && 3 * estimate.cpu_ms < gpu_left_ms) return Route::Cpu;
  }
  // A GPU that was slow once, perhaps for another program's sake, is tried again in time.
  if (!takes_gpu && slowness > 1) slowness *= 0.98;
  return takes_gpu ? Route::Gpu : Route::Cpu;
}

void Accelerator::prepare(const Candidate& pass, const Verdict& verdict, int threads,
                          const std::function<void(Backend&)>& make_program) {
  if (verdict.route == Route::Gpu) return make_program(*opencl::open(index_, threads));
  const ScopeExit ending([this] { end_warm_up(); });
  if (!open()) return;
  make_program(*opencl::open(index_, threads));
  const std::lock_guard lock(mutex_);
  experience_of(pass).has_kernels = true;
}

void Accelerator::run(const Candidate& pass, const Estimate& estimate, double share,
                      const std::function<void()>& work) {
  const double own_ms = estimate.device_ms * share;
  std::unique_lock lock(mutex_);
  const double expected_ms =
      estimate.host_ms * share + estimate.latency_ms + (backlog_ms_ += own_ms);
  lock.unlock();
  const Stopwatch stopwatch;
  {
    const ScopeExit ending([&] {
      lock.lock();
      backlog_ms_ -= own_ms;
    });
    work();
  }
  // First runs pay for buffers and pinning, and any may be disturbed. So a quick run counts at
  // once, and slow ones only together.
  double& slowness = experience_of(pass).slowness;
  slowness = std::min(stopwatch.elapsed_ms() / expected_ms, slowness * 1.2);
}

std::optional<int> Accelerator::open_now() {
  std::unique_lock lock(mutex_);
  wait_watching(warmed_up_, lock, [&] { return index_ >= 0 || !is_warming_up_; });
  if (!load_rates()) return std::nullopt;
  if (index_ >= 0) return index_;
  is_warming_up_ = true;
  lock.unlock();
  const ScopeExit ending([this] { end_warm_up(); });
  return open() ? std::optional(index_) : std::nullopt;
}

void Accelerator::end_warm_up() {
  const std::lock_guard lock(mutex_);
  is_warming_up_ = false;
  warmed_up_.notify_all();
}

// Called by the one thread that is warming up.
bool Accelerator::open() {
  if (index_ >= 0) return true;
  const std::vector<opencl::DeviceFacts>& devices = opencl::devices();
  const auto best =
      std::ranges::find_if(devices, [](const auto& d) { return d.is_gpu && d.is_usable(); });
  const int index = static_cast<int>(best - devices.begin());
  if (best != devices.end()) opencl::open(index, 1);

  const std::lock_guard lock(mutex_);
  gpu_.reset();
  if (best == devices.end()) return false;
  index_ = index;
  gpu_ = rates_.value().rates_of(best->identity());
  return true;
}

bool Accelerator::is_in_use() {
  const std::lock_guard lock(mutex_);
  return gpu_ && (index_ >= 0 || is_warming_up_);
}

std::string Accelerator::drop_for(const Error& error,
                                  const std::function<void(const std::string&)>& warn) {
  const std::string_view cause = error.what();
  std::string warning = "the GPU is dropped, and the CPU does its work: ";
  warning += cause.substr(0, std::min(cause.find(":\n"), cause.find('\n')));
  std::unique_lock lock(mutex_);
  const bool is_first = std::exchange(gpu_, std::nullopt).has_value();
  lock.unlock();
  if (is_first && warn) warn(warning);
  return warning;
}

}  // namespace pixwind::choice
