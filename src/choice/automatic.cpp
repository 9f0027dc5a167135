#include "choice/automatic.h"

#include <atomic>
#include <cmath>

#include "backends/cpu/cpu.h"
#include "backends/opencl/kernel_sets.h"
#include "base/fail.h"
#include "choice/accelerator.h"
#include "exec/bands.h"
#include "exec/kept_plan.h"
#include "remote/client.h"

namespace pixwind::choice {
namespace {

/// A pass that has gone to the GPU.
struct GpuPass {
  Candidate candidate;
  Estimate estimate;
};

class AutomaticBackend final : public Backend {
 public:
  explicit AutomaticBackend(DeviceRequest request)
      : request_(std::move(request)),
        cpu_(cpu::open(cpu::instruction_sets()[0], request_.threads)) {}

  std::string name() const override {
    const std::lock_guard lock(mutex_);
    if (served_ && !used_gpu_) return served_->name();
    if (!used_gpu_) return cpu_->name();
    return used_cpu_ ? fmt::format("{} and {}", gpu_name_, cpu_->name()) : gpu_name_;
  }

  const std::shared_ptr<Backend>& cpu() const { return cpu_; }

  std::string reason() const {
    const std::lock_guard lock(mutex_);
    return reason_;
  }

  BandSizes band_sizes() const override {
    BandSizes sizes = cpu_->band_sizes();
    // Each call to a GPU has a fixed cost, which the CPU's small bands would pay too often.
    if (accelerator_.is_in_use()) sizes.streamed_bytes *= 8;
    return sizes;
  }

  // Counting costs the CPU no more than copying the pixels for a GPU would.
  std::unique_ptr<Counter> start_tally(const Layout& picture) override {
    return cpu_->start_tally(picture);
  }

  std::unique_ptr<Program> prepare(const plan::Segment& segment) override;

  bool may_take_jpeg() const override { return true; }
  std::unique_ptr<JpegProgram> prepare_jpeg(const JpegPass& jpeg) override;

  std::unique_ptr<Program> prepare_on_cpu(const plan::Segment& segment) {
    used_cpu_ = true;
    return cpu_->prepare(segment);
  }

  /// Does a `share` of a pass on the GPU. False if that failed, and has been dropped.
  bool run_on_gpu(const GpuPass& pass, double share, const std::function<void()>& work) {
    const bool is_done =
        survives([&] { accelerator_.run(pass.candidate, pass.estimate, share, work); });
    if (is_done) used_gpu_ = true;
    return is_done;
  }

 private:
  /// If the pass is better off on the GPU, gives the GPU's back end to `make_program`.
  std::optional<GpuPass> offer(Candidate pass, const std::function<void(Backend&)>& make_program) {
    const std::optional<Verdict> verdict = accelerator_.weigh(pass, request_);
    if (!verdict) return std::nullopt;
    const Estimate& estimate = verdict->estimate;
    explain(
        estimate.cpu_ms,
        fmt::format("estimated {:.1f} ms on the CPU, and on a GPU {:.1f} ms after {:.0f} to start",
                    estimate.cpu_ms, estimate.gpu_ms(), verdict->start_ms));
    if (verdict->route == Verdict::Route::Cpu) return std::nullopt;
    survives([&] {
      accelerator_.prepare(pass, *verdict, request_.threads, [&](Backend& gpu) {
        make_program(gpu);
        const std::lock_guard lock(mutex_);
        gpu_name_ = gpu.name();
      });
    });
    return GpuPass{std::move(pass), estimate};
  }

  /// The server's back end, if one runs and the pass is better off there. Null otherwise.
  template <class Pass>
  Backend* server_for(const Pass& pass, bool frees_its_core) {
    std::optional<remote::ServerInfo> server = remote::find_server();
    if (!server || server->gpu_identity.empty()) return nullptr;
    const std::optional<Estimate> estimate = accelerator_.weigh_server(
        {Load(pass), opencl::kernel_set_of(pass), frees_its_core}, request_, server->gpu_identity);
    if (!estimate) return nullptr;
    explain(estimate->cpu_ms,
            fmt::format("estimated {:.1f} ms on the CPU, and {:.1f} ms on the GPU that is served",
                        estimate->cpu_ms, estimate->gpu_ms()));
    const std::lock_guard lock(mutex_);
    if (!served_)
      served_ =
          remote::open(std::move(*server), {[cpu = cpu_] { return cpu; }, false, request_.warn});
    return served_.get();
  }

  bool has_gpu() {
    if (accelerator_.may_exist()) return true;
    explain(0, "there is no GPU to use");
    return false;
  }

  bool survives(const std::function<void()>& work) {
    try {
      work();
      return true;
    } catch (const Error& error) {
      if (error.code() != ErrorCode::Device) throw;
      explain(INFINITY, accelerator_.drop_for(error, request_.warn));
      return false;
    }
  }

  // Keeps the reason for the largest piece of work.
  void explain(double weight_ms, const std::string& text) {
    const std::lock_guard lock(mutex_);
    if (weight_ms >= reason_ms_)
      std::tie(reason_ms_, reason_) = std::pair(weight_ms, "auto: " + text);
  }

  const DeviceRequest request_;
  const std::shared_ptr<Backend> cpu_;
  Accelerator& accelerator_ = Accelerator::of_this_process();
  std::atomic<bool> used_cpu_{false};
  std::atomic<bool> used_gpu_{false};
  mutable std::mutex mutex_;
  std::shared_ptr<Backend> served_;
  std::string gpu_name_;
  std::string reason_ = "auto: the work is too small for a GPU";
  double reason_ms_ = 0;
};

/// The GPU's program, and after a device error the CPU's, from the band that failed on.
class GuardedProgram final : public Program {
 public:
  GuardedProgram(AutomaticBackend& backend, const plan::Segment& segment, GpuPass pass,
                 std::unique_ptr<Program> gpu, int most_rows)
      : backend_(backend),
        segment_(segment),
        pass_(std::move(pass)),
        program_(std::move(gpu)),
        most_rows_(most_rows) {}

  void run(std::span<const Band> inputs, const Band& output, StepTimes* times) override {
    for (int top = output.rows.begin; top < output.rows.end; top += most_rows_) {
      const Band part = output.part(overlap({top, top + most_rows_}, output.rows));
      const auto compute = [&] { program_->run(inputs, part, times); };
      if (is_on_gpu_ &&
          backend_.run_on_gpu(pass_, 1.0 * part.rows.size() / segment_.layout().height, compute))
        continue;
      if (std::exchange(is_on_gpu_, false)) program_ = backend_.prepare_on_cpu(segment_);
      compute();
    }
  }

  std::string strategy() const override { return program_->strategy(); }

 private:
  AutomaticBackend& backend_;
  const plan::Segment& segment_;
  const GpuPass pass_;
  std::unique_ptr<Program> program_;
  const int most_rows_;  // that fit the GPU at once
  bool is_on_gpu_ = true;
};

/// The GPU's program, which after a device error gives the pass back as it would a flawed file.
class GuardedJpegProgram final : public JpegProgram {
 public:
  GuardedJpegProgram(AutomaticBackend& backend, GpuPass pass, std::unique_ptr<JpegProgram> gpu)
      : backend_(backend), pass_(std::move(pass)), gpu_(std::move(gpu)) {}

  bool run(JpegPassData& data) override {
    bool succeeded = false;
    return backend_.run_on_gpu(pass_, 1, [&] { succeeded = gpu_->run(data); }) && succeeded;
  }

  std::string strategy() const override { return gpu_->strategy(); }
  std::string device() const override { return gpu_->device(); }

 private:
  AutomaticBackend& backend_;
  const GpuPass pass_;
  const std::unique_ptr<JpegProgram> gpu_;
};

std::unique_ptr<Program> AutomaticBackend::prepare(const plan::Segment& segment) {
  if (exec::is_small(segment)) return prepare_on_cpu(segment);
  // An input that every band reads all over would be sent anew with each.
  const bool gathers = std::ranges::any_of(
      segment.steps, [](const plan::Step& step) { return plan::gathers(step.primitive); });
  if (Backend* server = gathers ? nullptr : server_for(segment, false))
    return server->prepare(segment);
  if (!has_gpu()) return prepare_on_cpu(segment);
  std::unique_ptr<Program> program;
  int most_rows = 0;
  std::optional<GpuPass> pass =
      offer({Load(segment), opencl::kernel_set_of(segment)}, [&](Backend& gpu) {
        program = gpu.prepare(segment);
        most_rows = exec::choose_band_rows(segment, gpu.band_sizes(), false);
      });
  if (!pass || !program) return prepare_on_cpu(segment);
  return std::make_unique<GuardedProgram>(*this, segment, std::move(*pass), std::move(program),
                                          most_rows);
}

std::unique_ptr<JpegProgram> AutomaticBackend::prepare_jpeg(const JpegPass& jpeg) {
  if (Backend* server = server_for(jpeg, request_.files_at_once > 0))
    return server->prepare_jpeg(jpeg);
  if (!has_gpu()) return nullptr;
  std::unique_ptr<JpegProgram> program;
  std::optional<GpuPass> pass =
      offer({Load(jpeg), opencl::kernel_set_of(jpeg), request_.files_at_once > 0},
            [&](Backend& gpu) { program = gpu.prepare_jpeg(jpeg); });
  if (!pass || !program) return nullptr;
  return std::make_unique<GuardedJpegProgram>(*this, std::move(*pass), std::move(program));
}

}  // namespace

ChosenDevice open_automatic(const DeviceRequest& request) {
  const auto backend = std::make_shared<AutomaticBackend>(request);
  return {backend, [backend] { return backend->reason(); }, backend->cpu()};
}

}  // namespace pixwind::choice
