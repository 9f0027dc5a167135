#pragma once

#include <memory>

namespace pixwind::codecs {

template <auto release>
struct Releaser {
  template <class T>
  void operator()(T* handle) const {
    release(handle);
  }
};

/// Owns a C library's handle, which `release` frees.
template <class T, auto release>
using Owner = std::unique_ptr<T, Releaser<release>>;

}  // namespace pixwind::codecs
