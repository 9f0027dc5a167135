#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace pixwind::io {

/// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

  /// False, with errno set, if the system reports a write that failed late.
  bool close() noexcept;

 private:
  int number_ = -1;
};

/// True if anything has this name, be it a dangling link.
bool exists(const std::string& path);

/// A path fit for a one-line message: whole, with control characters replaced.
std::string printable(std::string_view path);

/// Throws ErrorCode::Io: "name: cannot <verb>: <errno's text>".
[[noreturn]] void fail_with_errno(std::string_view name, std::string_view verb);

}  // namespace pixwind::io
