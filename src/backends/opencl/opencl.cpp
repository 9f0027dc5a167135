#include "backends/opencl/opencl.h"

#include "backends/opencl/compiler.h"
#include "backends/opencl/counter.h"
#include "backends/opencl/program.h"
#include "base/fail.h"
#include "platform/per_process.h"

namespace pixwind::opencl {
namespace {

class OpenClBackend : public Backend {
 public:
  OpenClBackend(int index, Device& device, int threads)
      : index_(index), device_(device), threads_(threads) {}

  std::string name() const override {
    return fmt::format("opencl:{} ({})", index_, device_.facts().name);
  }

  BandSizes band_sizes() const override { return {16 << 20, largest_band_bytes(device_.facts())}; }

  Band allocate(const Layout& picture, Span rows) override {
    const bool fits = padded_stride_bytes(picture) * rows.size() <= band_sizes().step_bytes;
    return fits && !device_.facts().shares_memory ? device_.allocate(picture, rows)
                                                  : Band::allocate(picture, rows);
  }

  std::unique_ptr<Counter> start_tally(const Layout& picture) override {
    return make_counter(device_, picture);
  }

  std::unique_ptr<Program> prepare(const plan::Segment& segment) override {
    return make_program(device_, segment, threads_);
  }

 private:
  int index_;
  Device& device_;
  int threads_;
};

struct OpenDevices {
  std::mutex mutex;
  std::map<int, std::unique_ptr<Device>> by_index;
};

}  // namespace

std::shared_ptr<Backend> open(int index, int threads) {
  if (was_forked()) {
    fail(ErrorCode::Device,
         "OpenCL cannot be used in a process that was forked after using it; take the device auto "
         "or cpu");
  }
  const int count = static_cast<int>(devices().size());
  if (count == 0) {
    fail(ErrorCode::Device, "no OpenCL device: {}",
         has_loader() ? "no driver reports one" : "libOpenCL.so.1 is not installed");
  }
  if (index >= count) {
    fail(ErrorCode::Device, "no OpenCL device {}: the last is opencl:{}", index, count - 1);
  }
  if (!devices()[index].exact) {
    fail(ErrorCode::Device, "{} does not round division correctly, so its pixels would differ",
         devices()[index].name);
  }
  OpenDevices& opened = per_process<OpenDevices>();
  const std::lock_guard lock(opened.mutex);
  std::unique_ptr<Device>& device = opened.by_index[index];
  if (!device) {
    auto fresh = std::make_unique<Device>(index);
    check_arithmetic(*fresh);
    device = std::move(fresh);
  }
  return std::make_shared<OpenClBackend>(index, *device, threads);
}

}  // namespace pixwind::opencl
