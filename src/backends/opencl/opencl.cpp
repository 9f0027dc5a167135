#include "backends/opencl/opencl.h"

#include "backends/opencl/compiler.h"
#include "backends/opencl/counter.h"
#include "backends/opencl/jpeg/program.h"
#include "backends/opencl/kernel_sets.h"
#include "backends/opencl/program.h"
#include "base/fail.h"
#include "platform/per_process.h"

namespace pixwind::opencl {
namespace {

/// A device that has passed its self-test, with what all its users share.
struct OpenDevice {
  explicit OpenDevice(int index) : device(index), jpeg(device) { check_arithmetic(device); }

  Device device;
  JpegDispatcher jpeg;
};

class OpenClBackend : public Backend {
 public:
  OpenClBackend(int index, OpenDevice& opened, int threads)
      : id_(fmt::format("opencl:{}", index)),
        device_(opened.device),
        jpeg_(opened.jpeg),
        threads_(threads) {}

  std::string name() const override { return fmt::format("{} ({})", id_, device_.facts().name); }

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
    std::unique_ptr<Program> program = make_program(device_, segment, threads_);
    if (device_.facts().is_gpu) note_built(kernel_set_of(segment));
    return program;
  }

  bool may_take_jpeg() const override { return true; }

  std::unique_ptr<JpegProgram> prepare_jpeg(const JpegPass& pass) override {
    std::unique_ptr<JpegProgram> program = make_jpeg_program(device_, jpeg_, pass, id_);
    if (program && device_.facts().is_gpu) note_built(kernel_set_of(pass));
    return program;
  }

 private:
  std::string id_;
  Device& device_;
  JpegDispatcher& jpeg_;
  int threads_;
};

struct OpenDevices {
  std::mutex mutex;
  std::map<int, std::unique_ptr<OpenDevice>> by_index;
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
  std::unique_ptr<OpenDevice>& device = opened.by_index[index];
  if (!device) device = std::make_unique<OpenDevice>(index);
  return std::make_shared<OpenClBackend>(index, *device, threads);
}

int jpeg_passes_held_back(int index) {
  OpenDevices& opened = per_process<OpenDevices>();
  const std::lock_guard lock(opened.mutex);
  return opened.by_index.at(index)->jpeg.held_back();
}

}  // namespace pixwind::opencl
