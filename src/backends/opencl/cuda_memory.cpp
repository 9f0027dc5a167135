#include "backends/opencl/cuda_memory.h"

#include <list>

#include "base/fail.h"
#include "base/scope_exit.h"
#include "platform/system.h"

namespace pixwind::opencl {
namespace {

// What follows is the part of CUDA's driver interface that is used here, so that no toolkit is
// needed to build.
using CudaPointer = unsigned long long;
using Uuid = std::array<char, 16>;

struct CudaLocation {
  int type = 1;  // a device
  int device;
};

struct CudaAllocationProperties {
  int type = 1;          // pinned
  int handle_types = 1;  // a file descriptor
  CudaLocation location;
  void* win32_attributes = nullptr;
  std::uint64_t flags = 0;
};

struct CudaAccess {
  CudaLocation location;
  int flags = 3;  // reading and writing
};

constexpr std::size_t kCudaGranularityBytes = 2 << 20;

// From OpenCL's extensions cl_khr_device_uuid and cl_khr_external_memory_opaque_fd.
constexpr cl_device_info kDeviceUuid = 0x106a;
constexpr cl_ulong kImportDescriptor = 0x2060;
constexpr cl_ulong kImportDevices = 0x2051;
using CreateBufferWithProperties = cl_mem(cl_context, const cl_ulong*, cl_mem_flags, std::size_t,
                                          void*, cl_int*);

/// Calls a function of libcuda, with arguments of exactly its parameters' types, and returns its
/// status.
template <class... Arguments>
int try_cuda(const char* name, Arguments... arguments) {
  static void* const library = system::open_library("libcuda.so.1");
  void* const function = library != nullptr ? system::find_symbol(library, name) : nullptr;
  return function != nullptr ? reinterpret_cast<int (*)(Arguments...)>(function)(arguments...) : -1;
}

template <class... Arguments>
void cuda(const char* name, Arguments... arguments) {
  if (const int status = try_cuda(name, arguments...); status != 0) {
    fail(ErrorCode::Device, "CUDA could not share memory: {} gave status {}", name, status);
  }
}

/// One allocation. Making and destroying it needs CUDA's context to be current.
struct Allocation {
  explicit Allocation(std::size_t size) : bytes(size) {}
  Allocation(const Allocation&) = delete;
  Allocation& operator=(const Allocation&) = delete;

  ~Allocation() {
    buffer.reset();
    if (pointer == 0) return;
    try_cuda("cuMemUnmap", pointer, bytes);
    try_cuda("cuMemAddressFree", pointer, bytes);
  }

  const std::size_t bytes;
  CudaPointer pointer = 0;
  Owned<cl_mem> buffer;
};

class CudaPool final : public CudaMemory, public std::enable_shared_from_this<CudaPool> {
 public:
  CudaPool(const Device& device, int ordinal, CreateBufferWithProperties* import)
      : device_(device), ordinal_(ordinal), import_(import) {
    cuda("cuDevicePrimaryCtxRetain", &context_, ordinal);
  }

  Loan borrow(std::size_t bytes) override {
    constexpr std::size_t kMostIdle = 8;
    cuda("cuCtxPushCurrent_v2", context_);
    const ScopeExit leaving([] {
      void* popped = nullptr;
      try_cuda("cuCtxPopCurrent_v2", &popped);
    });

    auto taken =
        std::make_shared<std::list<Allocation>>();  // a list, so that giving it back cannot fail
    std::list<Allocation> surplus;
    bytes = round_up(bytes, kCudaGranularityBytes);
    {
      const std::lock_guard lock(mutex_);
      const auto fits = std::ranges::find_if(idle_, [&](const Allocation& idle) {
        return idle.bytes >= bytes && idle.bytes / 2 <= bytes;
      });
      if (fits != idle_.end()) taken->splice(taken->end(), idle_, fits);
      while (idle_.size() > kMostIdle) surplus.splice(surplus.end(), idle_, idle_.begin());
    }
    if (!taken->empty() || !surplus.empty()) cuda("cuCtxSynchronize");
    surplus.clear();
    if (taken->empty()) share(taken->emplace_back(bytes));

    const auto give_back = [pool = shared_from_this(), taken](void* /*pointer*/) {
      const std::lock_guard lock(pool->mutex_);
      pool->idle_.splice(pool->idle_.end(), *taken);
    };
    return {taken->front().buffer.get(),
            {{reinterpret_cast<void*>(taken->front().pointer), give_back}, ordinal_}};
  }

 private:
  void share(Allocation& allocation) const {
    constexpr unsigned long long kNoFlags = 0;
    const CudaAllocationProperties properties{.location = {.device = ordinal_}};
    unsigned long long handle = 0;
    cuda("cuMemCreate", &handle, allocation.bytes, &properties, kNoFlags);
    const ScopeExit releasing(
        [&] { try_cuda("cuMemRelease", handle); });  // the mapping keeps the memory
    cuda("cuMemAddressReserve", &allocation.pointer, allocation.bytes, std::size_t{0},
         CudaPointer{0}, kNoFlags);
    cuda("cuMemMap", allocation.pointer, allocation.bytes, std::size_t{0}, handle, kNoFlags);
    const CudaAccess access{properties.location};
    cuda("cuMemSetAccess", allocation.pointer, allocation.bytes, &access, std::size_t{1});

    int descriptor = -1;  // which OpenCL takes over
    cuda("cuMemExportToShareableHandle", &descriptor, handle, properties.handle_types, kNoFlags);
    const std::array<cl_ulong, 6> imported{kImportDescriptor, static_cast<cl_ulong>(descriptor),
                                           kImportDevices,
                                           reinterpret_cast<cl_ulong>(device_.id())};
    cl_int status = CL_SUCCESS;
    allocation.buffer.reset(import_(device_.context(), imported.data(), CL_MEM_READ_WRITE,
                                    allocation.bytes, nullptr, &status));
    check(status, "import CUDA's memory");
  }

  const Device& device_;
  const int ordinal_;
  CreateBufferWithProperties* const import_;
  void* context_ = nullptr;
  std::mutex mutex_;
  std::list<Allocation> idle_;  // oldest first
};

}  // namespace

std::shared_ptr<CudaMemory> CudaMemory::of(const Device& device) {
  auto* const import = reinterpret_cast<CreateBufferWithProperties*>(
      find_optional_function("clCreateBufferWithProperties"));
  Uuid wanted{};
  int count = 0;
  if (!device.facts().imports_descriptors || import == nullptr ||
      api().clGetDeviceInfo(device.id(), kDeviceUuid, wanted.size(), wanted.data(), nullptr) !=
          CL_SUCCESS ||
      try_cuda("cuInit", 0U) != 0 || try_cuda("cuDeviceGetCount", &count) != 0) {
    return nullptr;
  }
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    Uuid own{};
    if (try_cuda("cuDeviceGetUuid", &own, ordinal) == 0 && own == wanted)
      return std::make_shared<CudaPool>(device, ordinal, import);
  }
  return nullptr;
}

}  // namespace pixwind::opencl
