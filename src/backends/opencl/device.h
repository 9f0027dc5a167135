#pragma once

#include <array>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "backends/opencl/api.h"
#include "backends/opencl/opencl.h"

namespace pixwind::opencl {

/// The text of kernels/<name>.cl, which the build embeds.
std::string_view kernel_source(std::string_view name);

class Device;

/// A buffer on loan from a device's pool.
class Memory : public DeviceMemory {
 public:
  Memory(Device& device, Owned<cl_mem> buffer, std::size_t capacity)
      : device_(device), buffer_(std::move(buffer)), capacity_(capacity) {}
  ~Memory() override;

  cl_mem get() const { return buffer_.get(); }

 private:
  Device& device_;
  Owned<cl_mem> buffer_;
  std::size_t capacity_;
};

/// A context with one in-order queue, the kernels built for it, and a pool of buffers. Since the
/// queue is in order, a buffer may go back to the pool as soon as its last use is enqueued.
/// Any number of threads may use a Device.
class Device {
 public:
  explicit Device(int index);

  const DeviceFacts& facts() const { return facts_; }

  /// The kernel `run` of kernels/<name>.cl, after prelude.cl and `definitions`. Each distinct
  /// text is compiled once. A failure carries the compiler's log.
  cl_kernel kernel(std::string_view name, const std::string& definitions);

  std::shared_ptr<Memory> allocate(std::size_t bytes);

  /// A buffer that holds a copy of `values`.
  template <class T>
  std::shared_ptr<Memory> table(const std::vector<T>& values) {
    return table(values.data(), values.size() * sizeof(T));
  }

  /// Rows of a picture, on this device.
  Band allocate(const Layout& picture, Span rows);

  /// The band if it is on the device, and otherwise an uploaded copy of its `rows`.
  Band with_rows(const Band& band, Span rows);

  /// These return when the copy is done. The band is a whole allocation, not a part of one.
  void download(const Band& from, const MutableImageView& to);
  void download(const Memory& from, void* to, std::size_t bytes);

  /// The values of a kernel's parameters, in order.
  class Arguments {
   public:
    template <class T>
    Arguments& add(const T& value) {
      static_assert(std::is_trivially_copyable_v<T>);
      // NOLINTNEXTLINE(bugprone-sizeof-expression): a buffer is passed as its handle, a pointer
      return add_bytes(&value, sizeof value);
    }
    Arguments& add(const std::shared_ptr<Memory>& memory) { return add(memory->get()); }

    /// What the prelude's INPUT() and OUTPUT() declare, for a band of `picture`.
    Arguments& add(const Band& band, const Layout& picture);

    Arguments& add_bytes(const void* data, std::size_t size);
    void append(const Arguments& more);

   private:
    friend class Device;
    std::vector<std::string> values_;
  };

  using Size = std::array<int, 2>;

  /// Enqueues `groups` work-groups, of `group` work-items each.
  void launch(cl_kernel kernel, const Arguments& arguments, Size groups, Size group);

  /// Waits for everything enqueued.
  void finish();

 private:
  friend class Memory;

  struct Built {
    Owned<cl_program> program;
    Owned<cl_kernel> kernel;
  };

  struct Idle {
    Owned<cl_mem> buffer;
    std::size_t capacity;
  };

  Built build(std::string_view name, const std::string& definitions) const;
  std::shared_ptr<Memory> table(const void* data, std::size_t bytes);
  void take_back(Idle idle);

  const DeviceFacts& facts_;
  cl_device_id id_;
  Owned<cl_context> context_;
  Owned<cl_command_queue> queue_;

  std::mutex build_mutex_;
  std::map<std::string, Built> kernels_;

  std::mutex launch_mutex_;  // a kernel's arguments are shared state

  std::mutex pool_mutex_;
  std::vector<Idle> idle_;  // oldest first
  std::size_t idle_bytes_ = 0;
};

}  // namespace pixwind::opencl
