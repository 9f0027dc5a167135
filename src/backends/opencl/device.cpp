#include "backends/opencl/device.h"

#include <algorithm>

#include "backends/opencl/discovery.h"
#include "core/fail.h"
#include "core/text.h"

namespace pixwind::opencl {
namespace {

constexpr std::size_t kMostIdleBuffers = 64;

cl_mem buffer_of(const Band& band) {
  return static_cast<const Memory&>(*band.device).get();
}

// Moves rows with the fewest calls that their stride allows. `whole` and `rect` are the driver's
// plain and strided copy, for one direction.
template <class Whole, class Strided, class View>
cl_int transfer(Whole whole, Strided rect, cl_command_queue queue, const Band& band,
                const View& host) {
  const std::size_t row_bytes = host.layout.row_bytes();
  const std::size_t rows = host.layout.height;
  const std::size_t pitch = band.view.stride_bytes;
  // A plain copy takes the gaps between rows along, and a caller's gaps are not ours to touch.
  if (row_bytes == pitch && host.stride_bytes == band.view.stride_bytes) {
    return whole(queue, buffer_of(band), CL_TRUE, 0, rows * pitch, host.data, 0, nullptr, nullptr);
  }
  if (host.stride_bytes >= host.layout.row_bytes()) {
    constexpr std::array<std::size_t, 3> kOrigin{};
    const std::array<std::size_t, 3> region{row_bytes, rows, 1};
    return rect(queue, buffer_of(band), CL_TRUE, kOrigin.data(), kOrigin.data(), region.data(),
                pitch, 0, host.stride_bytes, 0, host.data, 0, nullptr, nullptr);
  }
  cl_int status = CL_SUCCESS;
  for (int y = 0; y < host.layout.height && status == CL_SUCCESS; ++y) {
    status = whole(queue, buffer_of(band), CL_TRUE, y * pitch, row_bytes, host.row(y), 0, nullptr,
                   nullptr);
  }
  return status;
}

}  // namespace

Memory::~Memory() {
  device_.take_back({std::move(buffer_), capacity_});
}

Device::Device(int index) : facts_(devices().at(index)), id_(device_id(index)) {
  cl_int status = CL_SUCCESS;
  context_.reset(api().clCreateContext(nullptr, 1, &id_, nullptr, nullptr, &status));
  check(status, "create a context");
  queue_.reset(api().clCreateCommandQueue(context_.get(), id_, 0, &status));
  check(status, "create a queue");
  idle_.reserve(kMostIdleBuffers + 1);  // so that take_back() never allocates
}

cl_kernel Device::kernel(std::string_view name, const std::string& definitions) {
  const std::string key = fmt::format("{}\n{}", name, definitions);
  const std::lock_guard lock(build_mutex_);
  auto found = kernels_.find(key);
  if (found == kernels_.end()) found = kernels_.emplace(key, build(name, definitions)).first;
  return found->second.kernel.get();
}

Device::Built Device::build(std::string_view name, const std::string& definitions) const {
  const std::string source =
      fmt::format("#define ON_GPU {:d}\n#line 1 \"prelude.cl\"\n{}\n{}\n#line 1 \"{}.cl\"\n{}",
                  facts_.is_gpu, kernel_source("prelude"), definitions, name, kernel_source(name));
  const char* text = source.c_str();
  cl_int status = CL_SUCCESS;
  Built built;
  built.program.reset(api().clCreateProgramWithSource(context_.get(), 1, &text, nullptr, &status));
  check(status, "create a program");
  // -w: some drivers print their warnings on stderr.
  status = api().clBuildProgram(built.program.get(), 1, &id_,
                                "-cl-std=CL1.2 -cl-fp32-correctly-rounded-divide-sqrt -w", nullptr,
                                nullptr);
  if (status != CL_SUCCESS) {
    std::size_t size = 0;
    api().clGetProgramBuildInfo(built.program.get(), id_, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
    std::vector<char> log(size + 1);
    api().clGetProgramBuildInfo(built.program.get(), id_, CL_PROGRAM_BUILD_LOG, size, log.data(),
                                nullptr);
    fail(ErrorCode::Device, "OpenCL could not build {}.cl for {} (status {}):\n{}", name,
         facts_.name, status, trim(log.data()));
  }
  built.kernel.reset(api().clCreateKernel(built.program.get(), "run", &status));
  check(status, "create a kernel");
  return built;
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
  Owned<cl_mem> buffer(
      api().clCreateBuffer(context_.get(), CL_MEM_READ_WRITE, bytes, nullptr, &status));
  check(status, fmt::format("allocate {} bytes", bytes));
  return std::make_shared<Memory>(*this, std::move(buffer), bytes);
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
  if (bytes == 0) return memory;
  check(api().clEnqueueWriteBuffer(queue_.get(), memory->get(), CL_TRUE, 0, bytes, data, 0, nullptr,
                                   nullptr),
        "upload a table");
  return memory;
}

Band Device::allocate(const Layout& picture, Span rows) {
  const std::ptrdiff_t stride = padded_stride_bytes(picture);
  const Layout layout{picture.width, rows.size(), picture.channels, picture.type};
  return {.rows = rows,
          .view = {nullptr, layout, stride},
          .device = allocate(stride * rows.size()),
          .device_first_row = rows.begin};
}

Band Device::with_rows(const Band& band, Span rows) {
  if (band.device) return band;
  const ImageView from = band.view_of(rows);
  Band to = allocate(from.layout, rows);
  check(
      transfer(api().clEnqueueWriteBuffer, api().clEnqueueWriteBufferRect, queue_.get(), to, from),
      "upload pixels");
  return to;
}

void Device::download(const Band& from, const MutableImageView& to) {
  check(transfer(api().clEnqueueReadBuffer, api().clEnqueueReadBufferRect, queue_.get(), from, to),
        "download pixels");
}

void Device::download(const Memory& from, void* to, std::size_t bytes) {
  check(api().clEnqueueReadBuffer(queue_.get(), from.get(), CL_TRUE, 0, bytes, to, 0, nullptr,
                                  nullptr),
        "download a table");
}

Device::Arguments& Device::Arguments::add(const Band& band, const Layout& picture) {
  const std::array<cl_int, 7> shape{picture.width,        picture.height,
                                    picture.channels,     static_cast<int>(band.view.stride_bytes),
                                    band.rows.begin,      band.rows.end,
                                    band.device_first_row};
  return add(buffer_of(band)).add(shape);
}

Device::Arguments& Device::Arguments::add_bytes(const void* data, std::size_t size) {
  values_.emplace_back(static_cast<const char*>(data), size);
  return *this;
}

void Device::Arguments::append(const Arguments& more) {
  values_.insert(values_.end(), more.values_.begin(), more.values_.end());
}

void Device::launch(cl_kernel kernel, const Arguments& arguments, Size groups, Size group) {
  const std::array<std::size_t, 2> local{static_cast<std::size_t>(group[0]),
                                         static_cast<std::size_t>(group[1])};
  const std::array<std::size_t, 2> global{groups[0] * local[0], groups[1] * local[1]};
  const std::lock_guard lock(launch_mutex_);
  cl_uint index = 0;
  for (const std::string& value : arguments.values_) {
    check(api().clSetKernelArg(kernel, index++, value.size(), value.data()), "set an argument");
  }
  check(api().clEnqueueNDRangeKernel(queue_.get(), kernel, 2, nullptr, global.data(), local.data(),
                                     0, nullptr, nullptr),
        "launch a kernel");
}

void Device::finish() {
  check(api().clFinish(queue_.get()), "finish its work");
}

}  // namespace pixwind::opencl
