#pragma once

#include <array>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "backends/opencl/api.h"
#include "backends/opencl/opencl.h"
#include "core/bounded_cache.h"
#include "pixwind/error.h"

namespace pixwind::opencl {

/// The text of kernels/<name>.cl, which the build embeds.
std::string_view kernel_source(std::string_view name);

class Device;
class Queue;

/// A kernel needs larger work-groups, or more local memory, than the device gives it.
class KernelTooLarge : public Error {
 public:
  KernelTooLarge(const DeviceFacts& facts, std::string_view kernel, std::string_view need);
};

/// A buffer on loan from a device's pool or, with a capacity of 0, one over host memory.
class Memory : public DeviceMemory {
 public:
  Memory(Device& device, Owned<cl_mem> buffer, std::size_t capacity)
      : device_(device), buffer_(std::move(buffer)), capacity_(capacity) {}
  ~Memory() override;

  cl_mem get() const { return buffer_.get(); }
  std::size_t capacity() const { return capacity_; }

 private:
  Device& device_;
  Owned<cl_mem> buffer_;
  std::size_t capacity_;
};

/// Rows of a picture, from the start of `memory`.
Band band_in(std::shared_ptr<Memory> memory, const Layout& picture, Span rows);

/// The values of a kernel's parameters, in order.
class Arguments {
 public:
  template <class... Values>
  static Arguments of(const Values&... values) {
    Arguments all;
    (all.add(values), ...);
    return all;
  }

  template <class T>
  Arguments& add(const T& value) {
    static_assert(std::is_trivially_copyable_v<T>);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): a buffer is passed as its handle, a pointer
    return add_bytes(&value, sizeof value);
  }
  Arguments& add(const std::shared_ptr<Memory>& memory) { return add(memory->get()); }

  /// What the prelude's INPUT() and OUTPUT() declare, for a band of `picture`.
  Arguments& add(const Band& band, const Layout& picture, int first_column = 0);

  Arguments& add_bytes(const void* data, std::size_t size);
  void append(const Arguments& more);

  const std::vector<std::string>& values() const { return values_; }

 private:
  std::vector<std::string> values_;
};

/// A context, with the kernels built for it and pools of buffers and queues. A buffer may go back
/// to the pool only when the work that uses it is finished. Any number of threads may use a Device.
class Device {
 public:
  explicit Device(int index);
  ~Device();

  const DeviceFacts& facts() const { return facts_; }
  cl_context context() const { return context_.get(); }
  cl_device_id id() const { return id_; }

  /// The kernel `entry` of kernels/<name>.cl, after prelude.cl and `definitions`. Each distinct
  /// text is compiled once, and kept in the cache on disk. A failure carries the compiler's log.
  /// Throws KernelTooLarge unless the driver says that groups of `group_items` can run it: some
  /// drivers would launch it all the same, and give wrong pixels.
  cl_kernel kernel(std::string_view name, const std::string& definitions, int group_items,
                   const char* entry = "run");

  /// Returns what `build(most_items)` does, for the largest groups with which that does not throw
  /// KernelTooLarge. Smaller groups also take less local memory.
  template <class Build>
  auto with_fitting_groups(const Build& build) {
    for (int items = facts_.group_items;; items /= 2) {
      try {
        return build(items);
      } catch (const KernelTooLarge&) {
        if (items <= kLeastGroupItems) throw;
      }
    }
  }

  /// To be held from setting a kernel's arguments to enqueueing it. A driver takes one call at a
  /// time, so a thread with many launches to make holds it for them all, and spares the hand-overs.
  std::recursive_mutex& launch_mutex() { return launch_mutex_; }

  std::shared_ptr<Memory> allocate(std::size_t bytes);
  Band allocate(const Layout& picture, Span rows);

  /// A buffer that starts as a copy of `values`.
  template <class T>
  std::shared_ptr<Memory> copy_of(const std::vector<T>& values) {
    return copy_of(bytes_of(values));
  }

  /// The same, for kernels only to read. Equal tables share a buffer, which is kept for a while:
  /// the files of a batch mostly need the same weights, and an upload makes its thread wait.
  template <class T>
  std::shared_ptr<Memory> table(const std::vector<T>& values) {
    return table(bytes_of(values));
  }

  /// For one thread at a time. Letting go of it waits for its work.
  std::shared_ptr<Queue> borrow_queue();

 private:
  friend class Memory;

  struct Kernel {
    Owned<cl_kernel> handle;
    std::size_t most_items = 0;
    cl_ulong local_bytes = 0;
  };

  struct Built {
    Owned<cl_program> program;
    std::map<std::string, Kernel> kernels;
  };

  struct Idle {
    Owned<cl_mem> buffer;
    std::size_t capacity;
  };

  struct Table {
    std::string contents;
    std::shared_ptr<Memory> memory;
  };

  template <class T>
  static std::string_view bytes_of(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
  }
  std::shared_ptr<Memory> copy_of(std::string_view contents);
  std::shared_ptr<Memory> table(std::string_view contents);
  Kernel create_kernel(cl_program program, const char* entry) const;
  void take_back(Idle idle);

  const DeviceFacts& facts_;
  cl_device_id id_;
  Owned<cl_context> context_;

  std::mutex build_mutex_;
  std::map<std::string, Built> programs_;

  std::recursive_mutex launch_mutex_;

  std::mutex pool_mutex_;
  std::vector<Idle> idle_;  // oldest first
  std::size_t idle_bytes_ = 0;
  std::vector<std::unique_ptr<Queue>> idle_queues_;

  BoundedCache<std::size_t, Table, 64 << 20> tables_;  // by the hash of their contents
};

}  // namespace pixwind::opencl
