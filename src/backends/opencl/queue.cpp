#include "backends/opencl/queue.h"

#include <algorithm>
#include <thread>
#include <utility>

namespace pixwind::opencl {
namespace {

// A smaller transfer is not worth pinned memory, and a larger one is rare.
constexpr std::size_t kLeastStaged = 128 << 10;
constexpr std::size_t kMostStaged = 16 << 20;
constexpr std::size_t kMostStages = 4;

const Memory& memory_of(const Band& band) {
  return static_cast<const Memory&>(*band.device);
}

std::size_t offset_of(const Band& band) {
  return (band.rows.begin - band.device_first_row) * band.view.stride_bytes;
}

std::size_t bytes_of(const Band& band) {
  return band.rows.size() * band.view.stride_bytes;
}

// Moves rows straight from or to ordinary memory, with the fewest calls that their stride allows.
// `whole` and `rect` are the driver's plain and strided copy, for one direction.
template <class Whole, class Strided, class View>
cl_int transfer(Whole whole, Strided rect, cl_command_queue queue, const Band& band,
                const View& host) {
  cl_mem buffer = memory_of(band).get();
  const std::size_t row_bytes = host.layout.row_bytes();
  const std::size_t pitch = band.view.stride_bytes;
  const std::size_t start = offset_of(band);
  // A plain copy takes the gaps between rows along, and a caller's gaps are not ours to touch.
  if (row_bytes == pitch && host.stride_bytes == band.view.stride_bytes) {
    return whole(queue, buffer, CL_TRUE, start, bytes_of(band), host.data, 0, nullptr, nullptr);
  }
  if (host.stride_bytes >= host.layout.row_bytes()) {
    constexpr std::array<std::size_t, 3> kHostOrigin{};
    const std::array<std::size_t, 3> origin{0, start / pitch, 0};
    const std::array<std::size_t, 3> region{row_bytes, static_cast<std::size_t>(host.layout.height),
                                            1};
    return rect(queue, buffer, CL_TRUE, origin.data(), kHostOrigin.data(), region.data(), pitch, 0,
                host.stride_bytes, 0, host.data, 0, nullptr, nullptr);
  }
  cl_int status = CL_SUCCESS;
  for (int y = 0; y < host.layout.height && status == CL_SUCCESS; ++y) {
    status = whole(queue, buffer, CL_TRUE, start + y * pitch, row_bytes, host.row(y), 0, nullptr,
                   nullptr);
  }
  return status;
}

}  // namespace

Queue::Queue(Device& device) : device_(device) {
  cl_int status = CL_SUCCESS;
  queue_.reset(api().clCreateCommandQueue(device.context(), device.id(), 0, &status));
  check(status, "create a queue");
}

std::shared_ptr<Memory> Queue::scratch(std::size_t bytes) {
  return in_use_.emplace_back(device_.allocate(bytes));
}

std::shared_ptr<Memory> Queue::zeros(std::size_t bytes) {
  constexpr cl_uint kZero = 0;
  std::shared_ptr<Memory> memory = scratch(bytes);
  is_busy_ = true;
  check(api().clEnqueueFillBuffer(queue_.get(), memory->get(), &kZero, sizeof kZero, 0, bytes, 0,
                                  nullptr, nullptr),
        "clear a buffer");
  return memory;
}

std::shared_ptr<Memory> Queue::start_upload(std::span<const std::byte> pinned) {
  std::shared_ptr<Memory> memory = scratch(pinned.size());
  is_busy_ = true;
  check(api().clEnqueueWriteBuffer(queue_.get(), memory->get(), CL_FALSE, 0, pinned.size(),
                                   pinned.data(), 0, nullptr, nullptr),
        "upload a file");
  return memory;
}

void Queue::start_download(const Memory& from, void* pinned, std::size_t bytes) {
  is_busy_ = true;
  check(api().clEnqueueReadBuffer(queue_.get(), from.get(), CL_FALSE, 0, bytes, pinned, 0, nullptr,
                                  nullptr),
        "download a file");
}

Band Queue::allocate(const Layout& picture, Span rows) {
  const std::size_t bytes = padded_stride_bytes(picture) * rows.size();
  const auto spare = std::ranges::find_if(in_use_, [&](const std::shared_ptr<Memory>& memory) {
    return memory.use_count() == 1 && memory->capacity() >= bytes;
  });
  return band_in(spare != in_use_.end() ? *spare : scratch(bytes), picture, rows);
}

// Kernels use the padding of rows, and 16-byte accesses.
std::optional<Band> Queue::shared(const Band& band, Span rows, cl_mem_flags access) {
  const MutableImageView view = band.view_of(rows);
  const std::ptrdiff_t stride = padded_stride_bytes(view.layout);
  if (!device_.facts().shares_memory || view.stride_bytes != stride ||
      (!band.owner && stride != view.layout.row_bytes()) ||
      reinterpret_cast<std::uintptr_t>(view.data) % 16 != 0) {
    return std::nullopt;
  }
  // OpenCL leaves work on two buffers over the same memory undefined, so the second gets a copy.
  const std::span<const std::byte> bytes(view.data, stride * rows.size());
  const auto overlaps = [&](std::span<const std::byte> other) {
    return std::less()(other.data(), bytes.data() + bytes.size()) &&
           std::less()(bytes.data(), other.data() + other.size());
  };
  if (std::ranges::any_of(shared_, overlaps)) return std::nullopt;
  shared_.push_back(bytes);
  cl_int status = CL_SUCCESS;
  Owned<cl_mem> buffer(api().clCreateBuffer(device_.context(), access | CL_MEM_USE_HOST_PTR,
                                            bytes.size(), view.data, &status));
  check(status, "share the host's memory");
  return band_in(in_use_.emplace_back(std::make_shared<Memory>(device_, std::move(buffer), 0)),
                 view.layout, rows);
}

Band Queue::with_rows(const Band& band, Span rows) {
  if (band.device) return band;
  if (std::optional<Band> same = shared(band, rows, CL_MEM_READ_ONLY)) return *same;
  Band copy = allocate(band.view.layout, rows);
  upload(band.view_of(rows), copy);
  return copy;
}

Band Queue::in_place_of(const Band& band) {
  if (band.device) return band;
  if (std::optional<Band> same = shared(band, band.rows, CL_MEM_READ_WRITE)) return *same;
  return allocate(band.view.layout, band.rows);
}

void Queue::deliver(const Band& computed, const Band& band) {
  if (band.device) return;
  is_busy_ = true;
  cl_mem buffer = memory_of(computed).get();
  const std::size_t bytes = bytes_of(computed);
  cl_int status = CL_SUCCESS;
  if (memory_of(computed).capacity() == 0) {  // mapping makes the device's writes visible
    void* mapped = api().clEnqueueMapBuffer(queue_.get(), buffer, CL_TRUE, CL_MAP_READ, 0, bytes, 0,
                                            nullptr, nullptr, &status);
    if (status == CL_SUCCESS) {
      status = api().clEnqueueUnmapMemObject(queue_.get(), buffer, mapped, 0, nullptr, nullptr);
    }
  } else if (std::byte* stage = next_stage(bytes)) {
    status = api().clEnqueueReadBuffer(queue_.get(), buffer, CL_FALSE, offset_of(computed), bytes,
                                       stage, 0, nullptr, nullptr);
    deliveries_.push_back({{stage, band.view.layout, computed.view.stride_bytes}, band.view});
  } else {
    status = transfer(api().clEnqueueReadBuffer, api().clEnqueueReadBufferRect, queue_.get(),
                      computed, band.view);
  }
  check(status, "download pixels");
}

void Queue::upload(const ImageView& from, const Band& to) {
  is_busy_ = true;
  std::byte* stage = next_stage(bytes_of(to));
  if (stage != nullptr) copy_rows_past_cache(from, {stage, from.layout, to.view.stride_bytes});
  check(stage != nullptr
            ? api().clEnqueueWriteBuffer(queue_.get(), memory_of(to).get(), CL_FALSE, offset_of(to),
                                         bytes_of(to), stage, 0, nullptr, nullptr)
            : transfer(api().clEnqueueWriteBuffer, api().clEnqueueWriteBufferRect, queue_.get(), to,
                       from),
        "upload pixels");
}

void Queue::copy(const Band& from, const Band& to) {
  is_busy_ = true;
  check(
      api().clEnqueueCopyBuffer(queue_.get(), memory_of(from).get(), memory_of(to).get(),
                                offset_of(from), offset_of(to), bytes_of(to), 0, nullptr, nullptr),
      "copy pixels");
}

// Null where the transfer should go straight from or to ordinary memory.
std::byte* Queue::next_stage(std::size_t bytes) {
  if (device_.facts().shares_memory || bytes < kLeastStaged || bytes > kMostStaged ||
      stages_in_use_ == kMostStages) {
    return nullptr;
  }
  if (stages_in_use_ == stages_.size()) stages_.emplace_back(device_.context(), queue_.get());
  return stages_[stages_in_use_++].reserve(bytes);
}

void Queue::write(const void* from, const Memory& to, std::size_t bytes) {
  is_busy_ = true;  // the call may return once the host's memory is read, before the device has it
  check(api().clEnqueueWriteBuffer(queue_.get(), to.get(), CL_TRUE, 0, bytes, from, 0, nullptr,
                                   nullptr),
        "upload a table");
  finish();
}

void Queue::read(const Memory& from, void* to, std::size_t bytes) {
  check(api().clEnqueueReadBuffer(queue_.get(), from.get(), CL_TRUE, 0, bytes, to, 0, nullptr,
                                  nullptr),
        "download a table");
}

void Queue::launch(cl_kernel kernel, const Arguments& arguments, Size groups, Size group,
                   int first_item) {
  using Sizes = std::array<std::size_t, 2>;
  const Sizes offset{static_cast<std::size_t>(first_item), 0};
  const Sizes local{static_cast<std::size_t>(group[0]), static_cast<std::size_t>(group[1])};
  const Sizes global{groups[0] * local[0], groups[1] * local[1]};
  is_busy_ = true;
  const std::lock_guard lock(device_.launch_mutex());
  cl_uint index = 0;
  for (const std::string& value : arguments.values()) {
    check(api().clSetKernelArg(kernel, index++, value.size(), value.data()), "set an argument");
  }
  check(api().clEnqueueNDRangeKernel(queue_.get(), kernel, 2,
                                     first_item != 0 ? offset.data() : nullptr, global.data(),
                                     local.data(), 0, nullptr, nullptr),
        "launch a kernel");
}

void Queue::flush() {
  check(api().clFlush(queue_.get()), "start its work");
}

void Queue::finish() {
  if (is_busy_) check(api().clFinish(queue_.get()), "finish its work");
  is_busy_ = false;
  for (const Delivery& delivery : std::exchange(deliveries_, {}))
    copy_rows_past_cache(delivery.from, delivery.to);
  stages_in_use_ = 0;
  shared_.clear();
  std::erase_if(in_use_,
                [](const std::shared_ptr<Memory>& memory) { return memory.use_count() == 1; });
}

void Queue::finish_asleep() {
  // With the kernel's own slack, a thread wakes about ten times a millisecond.
  constexpr std::chrono::microseconds kNap(50);
  if (is_busy_) {
    cl_event marker = nullptr;
    check(api().clEnqueueMarkerWithWaitList(queue_.get(), 0, nullptr, &marker), "mark its work");
    const Owned<cl_event> owner(marker);
    flush();
    for (cl_int state = CL_QUEUED; state > CL_COMPLETE;) {
      std::this_thread::sleep_for(kNap);
      check(api().clGetEventInfo(marker, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state,
                                 nullptr),
            "follow its work");
    }
  }
  finish();
}

bool Queue::abandon() noexcept {
  const bool is_sound =
      !std::exchange(is_busy_, false) || api().clFinish(queue_.get()) == CL_SUCCESS;
  deliveries_.clear();
  stages_in_use_ = 0;
  shared_.clear();
  in_use_.clear();
  return is_sound;
}

}  // namespace pixwind::opencl
