#pragma once

#include <cstddef>
#include <memory>

namespace pixwind {

/// Uninitialised memory, aligned for any vector. Large blocks come from, and return to, a pool for
/// the whole process: writing to fresh pages costs several times a copy.
class Buffer {
 public:
  static constexpr std::size_t kAlignment = 64;

  Buffer() = default;
  explicit Buffer(std::size_t bytes);

  std::byte* data() const { return block_.get(); }
  std::size_t capacity() const { return block_ ? block_.get_deleter().capacity : 0; }

  template <class T>
  T* as() const {
    return reinterpret_cast<T*>(data());
  }

  /// Makes room for at least `bytes`. Growing loses the contents.
  void reserve(std::size_t bytes) {
    if (bytes > capacity()) *this = Buffer(bytes);
  }

 private:
  struct Release {
    std::size_t capacity;
    void operator()(std::byte* block) const noexcept;
  };

  std::unique_ptr<std::byte, Release> block_;
};

}  // namespace pixwind
