#pragma once

#include <cstdint>
#include <span>

#include "values.h"

/// Memory that crosses between Python and the library, by the buffer protocol.
namespace pixwind::python {

/// A Python object's memory, which it may not free or move meanwhile. Make and destroy this with
/// the GIL held.
class Borrowed {
 public:
  /// `flags` are those of PyObject_GetBuffer.
  Borrowed(nb::handle owner, int flags);
  ~Borrowed() { PyBuffer_Release(&buffer_); }
  Borrowed(const Borrowed&) = delete;
  Borrowed& operator=(const Borrowed&) = delete;

  /// Of memory that was borrowed without strides.
  std::span<const std::uint8_t> bytes() const;

  /// Of memory that was borrowed with strides. Throws unless it has the rows of `layout`.
  MutableImageView view(const Layout& layout) const;

 private:
  Py_buffer buffer_{};
};

/// Adds Pixels, an Image that lends its bytes, and Lender, the base of a Python class that lends
/// the memory of its attribute `_array`. Before Python 3.12, only a native class can lend memory.
void add_lending_types(nb::module_& module);

}  // namespace pixwind::python
