#include "backends/opencl/device.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "backends/opencl/compiler.h"
#include "backends/opencl/discovery.h"
#include "backends/opencl/queue.h"
#include "base/fail.h"

namespace pixwind::opencl {
namespace {

constexpr std::size_t kLeastGpuBufferBytes = 32 << 10;
constexpr std::size_t kMostIdleBuffers = 1024;
constexpr std::size_t kMostIdleQueues = 32;

}  // namespace

KernelTooLarge::KernelTooLarge(const DeviceFacts& facts, std::string_view kernel,
                               std::string_view need)
    : Error(ErrorCode::Device,
            fmt::format("{} cannot run {}.cl, which needs {}", facts.name, kernel, need)) {}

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

cl_kernel Device::kernel(std::string_view name, const std::string& definitions, int group_items,
                         const char* entry) {
  const auto check_items = [&](std::size_t most) {
    if (std::cmp_less_equal(group_items, most)) return;
    throw KernelTooLarge(facts_, name,
                         fmt::format("work-groups of {} items, not {}", group_items, most));
  };
  check_items(facts_.group_items);
  const std::string key = fmt::format("{}\n{}", name, definitions);
  const std::lock_guard lock(build_mutex_);
  Built& built = programs_[key];
  if (!built.program) built.program = compile(*this, name, definitions);
  Kernel& kernel = built.kernels[entry];
  if (!kernel.handle) kernel = create_kernel(built.program.get(), entry);
  check_items(kernel.most_items);
  if (std::cmp_greater(kernel.local_bytes, facts_.local_memory_bytes)) {
    throw KernelTooLarge(facts_, name,
                         fmt::format("{} bytes of local memory, not {}", kernel.local_bytes,
                                     facts_.local_memory_bytes));
  }
  return kernel.handle.get();
}

Device::Kernel Device::create_kernel(cl_program program, const char* entry) const {
  cl_int status = CL_SUCCESS;
  Kernel kernel{Owned<cl_kernel>(api().clCreateKernel(program, entry, &status))};
  check(status, "create a kernel");
  const auto ask = [&](cl_kernel_work_group_info key, auto& value) {
    check(api().clGetKernelWorkGroupInfo(kernel.handle.get(), id_, key, sizeof value, &value,
                                         nullptr),
          "tell a kernel's limits");
  };
  ask(CL_KERNEL_WORK_GROUP_SIZE, kernel.most_items);
  ask(CL_KERNEL_LOCAL_MEM_SIZE, kernel.local_bytes);
  return kernel;
}

std::shared_ptr<Memory> Device::allocate(std::size_t bytes) {
  bytes = std::max<std::size_t>(bytes, 16);  // no buffer may be empty
  // A GPU's driver is slow to allocate, so sizes go in classes, and pictures that differ share
  // them.
  const std::size_t rounded = std::bit_ceil(std::max(bytes, kLeastGpuBufferBytes));
  if (facts_.is_gpu && std::cmp_less_equal(rounded, facts_.largest_allocation_bytes / 16))
    bytes = rounded;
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

std::shared_ptr<Memory> Device::copy_of(std::string_view contents) {
  std::shared_ptr<Memory> memory = allocate(contents.size());
  if (!contents.empty()) borrow_queue()->write(contents.data(), *memory, contents.size());
  return memory;
}

std::shared_ptr<Memory> Device::table(std::string_view contents) {
  const std::size_t hash = std::hash<std::string_view>()(contents);
  if (const auto kept = tables_.find(hash); kept && kept->contents == contents) return kept->memory;
  std::shared_ptr<Memory> memory = copy_of(contents);
  tables_.keep(hash, {std::string(contents), memory}, memory->capacity());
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
