#pragma once

#include <array>
#include <csetjmp>
#include <cstdio>
#include <exception>
#include <utility>

namespace pixwind::codecs {

/// The border with a C library that reports errors by longjmp. It keeps each kind of unwinding on
/// its own side: no jump skips a destructor, and no exception passes through the library.
class Trap {
 public:
  /// Runs `calls`, which may create nothing that has a destructor. Returns false if the library
  /// failed, for the reason in message(); rethrows what a callback threw.
  template <class Calls>
  [[nodiscard]] bool run(const Calls& calls) {
    if (setjmp(landing_) == 0) {
      calls();
      return true;
    }
    if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
    return false;
  }

  /// For the library's error callback: ends run().
  [[noreturn]] void escape(const char* message) {
    std::snprintf(message_.data(), message_.size(), "%s", message);
    std::longjmp(landing_, 1);
  }

  /// For the library's other callbacks: runs `work`, and ends run() if it throws.
  template <class Work>
  void shield(const Work& work) {
    try {
      work();
      return;
    } catch (...) {
      thrown_ = std::current_exception();
    }
    std::longjmp(landing_, 1);
  }

  const char* message() const { return message_.data(); }

 private:
  std::jmp_buf landing_;
  std::array<char, 256> message_{};
  std::exception_ptr thrown_;
};

}  // namespace pixwind::codecs
