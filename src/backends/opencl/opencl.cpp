#include "backends/opencl/opencl.h"

#include "backends/opencl/counter.h"
#include "backends/opencl/jpeg/program.h"
#include "backends/opencl/kernel_sets.h"
#include "backends/opencl/program.h"
#include "backends/opencl/self_test.h"
#include "backends/opencl/tensor_packing.h"
#include "base/fail.h"
#include "platform/per_process.h"

namespace pixwind::opencl {
namespace {

/// A device that has passed its self-test, with what all its users share.
struct OpenDevice {
  explicit OpenDevice(int index) : device(index), jpeg(device) { run_self_test(device); }

  Device device;
  JpegDispatcher jpeg;

  std::once_flag has_looked_for_cuda;
  std::shared_ptr<CudaMemory> cuda;
};

class OpenClBackend : public Backend {
 public:
  OpenClBackend(int index, std::shared_ptr<OpenDevice> opened, int threads)
      : id_(fmt::format("opencl:{}", index)), opened_(std::move(opened)), threads_(threads) {}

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
    std::unique_ptr<JpegProgram> program = make_jpeg_program(device_, opened_->jpeg, pass, id_);
    if (program && device_.facts().is_gpu) note_built(kernel_set_of(pass));
    return program;
  }

  TensorMemory pack_tensor(const Band& pictures, const TensorPacking& packing,
                           int /*threads*/) override {
    std::call_once(opened_->has_looked_for_cuda, [&] { opened_->cuda = CudaMemory::of(device_); });
    return opencl::pack_tensor(device_, opened_->cuda.get(), pictures, packing);
  }

 private:
  std::string id_;
  std::shared_ptr<OpenDevice> opened_;
  Device& device_ = opened_->device;
  int threads_;
};

struct OpenDevices {
  std::mutex mutex;
  std::map<int, std::shared_ptr<OpenDevice>> by_index;
};

std::shared_ptr<OpenDevice> open_device(int index) {
  if (was_forked()) {
    fail(ErrorCode::Device,
         "OpenCL cannot be used in a process that was forked after using it; take the device auto "
         "or cpu");
  }
  const int count = static_cast<int>(devices().size());
  if (count == 0) {
    fail(ErrorCode::Device, "no OpenCL device: {}", why_no_device());
  }
  if (index >= count) {
    fail(ErrorCode::Device, "no OpenCL device {}: the last is opencl:{}", index, count - 1);
  }
  if (const DeviceFacts& facts = devices()[index]; !facts.is_usable()) {
    fail(ErrorCode::Device, "{} ({}) cannot give the CPU's pixels: {}", facts.name, facts.platform,
         facts.unusable_because);
  }
  OpenDevices& opened = per_process<OpenDevices>();
  const std::lock_guard lock(opened.mutex);
  std::shared_ptr<OpenDevice>& device = opened.by_index[index];
  if (!device) device = std::make_shared<OpenDevice>(index);
  return device;
}

}  // namespace

std::shared_ptr<Backend> open(int index, int threads) {
  return std::make_shared<OpenClBackend>(index, open_device(index), threads);
}

void close(int index) {
  OpenDevices& opened = per_process<OpenDevices>();
  const std::lock_guard lock(opened.mutex);
  opened.by_index.erase(index);
}

void build_jpeg_kernels(int index) {
  const std::shared_ptr<OpenDevice> device = open_device(index);
  try {
    device->jpeg.decode_kernels().idct(jpeg::kBlockSide);
    device->jpeg.encode_kernels();
  } catch (const KernelTooLarge&) {
    // Such a device declines JPEG passes, so none will wait.
  }
}

int jpeg_passes_held_back(int index) {
  return open_device(index)->jpeg.held_back();
}

}  // namespace pixwind::opencl
