#include "backends/opencl/device.h"

#include <algorithm>

#include "backends/opencl/compiler.h"
#include "backends/opencl/discovery.h"
#include "backends/opencl/queue.h"
#include "base/fail.h"

namespace pixwind::opencl {
namespace {

constexpr std::size_t kMostIdleBuffers = 256;
constexpr std::size_t kMostIdleQueues = 32;

}  // namespace

Memory::~Memory() {
  if (capacity_ > 0) device_.take_back({std::move(buffer_), capacity_});
}

Band band_in(std::shared_ptr<Memory> memory, const Layout& picture, Span rows) {
  const Layout layout{picture.width, rows.size(), picture.channels, picture.type};
  return {.rows = rows,
          .view = {nullptr, layout, padded_stride_bytes(picture)},
          .device = std::move(memory),
          .device_first_row = rows.begin};
}

Arguments& Arguments::add(const Band& band, const Layout& picture, int first_column) {
  const std::array<cl_int, 8> shape{picture.width,         picture.height,
                                    picture.channels,      static_cast<int>(band.view.stride_bytes),
                                    band.rows.begin,       band.rows.end,
                                    band.device_first_row, first_column};
  return add(static_cast<const Memory&>(*band.device).get()).add(shape);
}

Arguments& Arguments::add_bytes(const void* data, std::size_t size) {
  values_.emplace_back(static_cast<const char*>(data), size);
  return *this;
}

void Arguments::append(const Arguments& more) {
  values_.insert(values_.end(), more.values_.begin(), more.values_.end());
}

Device::Device(int index) : facts_(devices().at(index)), id_(device_id(index)) {
  cl_int status = CL_SUCCESS;
  context_.reset(api().clCreateContext(nullptr, 1, &id_, nullptr, nullptr, &status));
  check(status, "create a context");
  // So that taking something back never allocates.
  idle_.reserve(kMostIdleBuffers + 1);
  idle_queues_.reserve(kMostIdleQueues);
}

Device::~Device() = default;

cl_kernel Device::kernel(std::string_view name, const std::string& definitions) {
  const std::string key = fmt::format("{}\n{}", name, definitions);
  const std::lock_guard lock(build_mutex_);
  if (const auto found = kernels_.find(key); found != kernels_.end())
    return found->second.kernel.get();
  Built built{compile(*this, name, definitions)};
  cl_int status = CL_SUCCESS;
  built.kernel.reset(api().clCreateKernel(built.program.get(), "run", &status));
  check(status, "create a kernel");
  return kernels_.emplace(key, std::move(built)).first->second.kernel.get();
}

std::shared_ptr<Memory> Device::allocate(std::size_t bytes) {
  bytes = std::max<std::size_t>(bytes, 16);  // no buffer may be empty
  {
    const std::lock_guard lock(pool_mutex_);
    const auto fits = [&](const Idle& i) { return i.capacity >= bytes && i.capacity / 2 <= bytes; };
    if (const auto found = std::find_if(idle_.begin(), idle_.end(), fits); found != idle_.end()) {
      auto memory = std::make_shared<Memory>(*this, std::move(found->buffer), found->capacity);
      idle_bytes_ -= found->capacity;
      idle_.erase(found);
      return memory;
    }
  }
  cl_int status = CL_SUCCESS;
  Owned<cl_mem> buffer(api().clCreateBuffer(context(), CL_MEM_READ_WRITE, bytes, nullptr, &status));
  check(status, fmt::format("allocate {} bytes", bytes));
  return std::make_shared<Memory>(*this, std::move(buffer), bytes);
}

Band Device::allocate(const Layout& picture, Span rows) {
  return band_in(allocate(padded_stride_bytes(picture) * rows.size()), picture, rows);
}

void Device::take_back(Idle idle) {
  const std::lock_guard lock(pool_mutex_);
  idle_bytes_ += idle.capacity;
  idle_.push_back(std::move(idle));
  const auto most_bytes = static_cast<std::size_t>(facts_.memory_bytes / 16);
  while (idle_bytes_ > most_bytes || idle_.size() > kMostIdleBuffers) {
    idle_bytes_ -= idle_.front().capacity;
    idle_.erase(idle_.begin());
  }
}

std::shared_ptr<Memory> Device::table(const void* data, std::size_t bytes) {
  std::shared_ptr<Memory> memory = allocate(bytes);
  if (bytes > 0) borrow_queue()->write(data, *memory, bytes);
  return memory;
}

std::shared_ptr<Queue> Device::borrow_queue() {
  std::unique_ptr<Queue> queue;
  if (const std::lock_guard lock(pool_mutex_); !idle_queues_.empty()) {
    queue = std::move(idle_queues_.back());
    idle_queues_.pop_back();
  }
  if (!queue) queue = std::make_unique<Queue>(*this);
  return {queue.release(), [this](Queue* borrowed) {
            std::unique_ptr<Queue> owned(borrowed);
            const bool is_sound = owned->abandon();
            const std::lock_guard lock(pool_mutex_);
            if (is_sound && idle_queues_.size() < kMostIdleQueues)
              idle_queues_.push_back(std::move(owned));
          }};
}

}  // namespace pixwind::opencl
