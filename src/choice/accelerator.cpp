#include "choice/accelerator.h"

#include <algorithm>
#include <utility>

#include "backends/opencl/opencl.h"
#include "core/cache.h"
#include "core/watch.h"
#include "platform/per_process.h"

namespace pixwind::exec {

Accelerator& Accelerator::of_this_process() {
  return per_process<Accelerator>();
}

Accelerator::Outlook Accelerator::outlook(const std::string& kind) {
  const std::lock_guard lock(mutex_);
  if (!profile_) {
    profile_ = Profile::load();
    now_.cpu = profile_->cpu;
    if (!profile_->gpus.empty()) now_.gpu = profile_->gpus[0];
  }
  Outlook seen = now_;
  if (const auto found = histories_.find(kind); found != histories_.end())
    seen.history = found->second;
  return seen;
}

void Accelerator::update(const std::string& kind, const std::function<void(History&)>& change) {
  constexpr std::size_t kMostKinds = 4096;
  const std::lock_guard lock(mutex_);
  if (histories_.size() >= kMostKinds && !histories_.contains(kind)) histories_.clear();
  change(histories_[kind]);
}

void Accelerator::add_backlog(double ms) {
  const std::lock_guard lock(mutex_);
  now_.backlog_ms += ms;
}

void Accelerator::add_forgone(double ms) {
  const std::lock_guard lock(mutex_);
  now_.forgone_ms += ms;
}

bool Accelerator::claim_warming() {
  const std::lock_guard lock(mutex_);
  if (now_.is_warming) return false;
  now_.forgone_ms = 0;
  return now_.is_warming = true;
}

void Accelerator::wait_for_warming() {
  std::unique_lock lock(mutex_);
  wait_watching(warmed_, lock, [&] { return !now_.is_warming; });
}

std::unique_ptr<Program> Accelerator::warm_up(const plan::Segment& segment, const std::string& kind,
                                              int threads) {
  const std::shared_ptr<void> claim = end_of_warming();
  if (!open()) return nullptr;
  std::unique_ptr<Program> program = prepare(segment, threads);
  update(kind, [](History& history) { history.has_kernels = true; });
  if (!cache::find("compiled", kind)) cache::store("compiled", kind, "");
  return program;
}

std::optional<int> Accelerator::open_now() {
  const Outlook seen = outlook({});
  if (!seen.gpu) return std::nullopt;
  if (seen.is_open) return index_;
  while (!claim_warming()) wait_for_warming();
  const std::shared_ptr<void> claim = end_of_warming();
  return open() ? std::optional(index_) : std::nullopt;
}

// Ends the warming when it is let go of.
std::shared_ptr<void> Accelerator::end_of_warming() {
  return {nullptr, [this](void*) {
            const std::lock_guard lock(mutex_);
            now_.is_warming = false;
            warmed_.notify_all();
          }};
}

// Called by the one thread that is warming.
bool Accelerator::open() {
  if (index_ >= 0) return true;
  const std::vector<opencl::DeviceFacts>& devices = opencl::devices();
  const auto best =
      std::ranges::find_if(devices, [](const auto& d) { return d.is_gpu && d.exact; });
  if (best == devices.end()) {
    drop();
    return false;
  }
  const int index = static_cast<int>(best - devices.begin());
  opencl::open(index, 1);
  const std::lock_guard lock(mutex_);
  index_ = index;
  now_.is_open = true;
  now_.gpu = profile_.value().rates_of(best->identity());
  return true;
}

std::unique_ptr<Program> Accelerator::prepare(const plan::Segment& segment, int threads) {
  return opencl::open(index_, threads)->prepare(segment);
}

bool Accelerator::is_in_use() {
  const std::lock_guard lock(mutex_);
  return now_.gpu && (now_.is_open || now_.is_warming);
}

std::string Accelerator::name() {
  return opencl::open(index_, 1)->name();
}

std::int64_t Accelerator::largest_band_bytes() {
  return opencl::open(index_, 1)->band_sizes().step_bytes;
}

std::string Accelerator::drop_for(const Error& error,
                                  const std::function<void(const std::string&)>& warn) {
  const std::string_view cause = error.what();
  std::string warning = "the GPU is dropped, and the CPU does its work: ";
  warning += cause.substr(0, std::min(cause.find(":\n"), cause.find('\n')));
  if (drop() && warn) warn(warning);
  return warning;
}

bool Accelerator::drop() {
  const std::lock_guard lock(mutex_);
  return std::exchange(now_.gpu, std::nullopt).has_value();
}

}  // namespace pixwind::exec
