#include "buffers.h"

#include <array>

namespace pixwind::python {
namespace {

int lend_pixels(PyObject* self, Py_buffer* buffer, int flags) {
  const MutableImageView view =
      nb::inst_ready(self) ? nb::inst_ptr<Image>(self)->mutable_view() : MutableImageView();
  return PyBuffer_FillInfo(buffer, self, view.data, view.stride_bytes * view.layout.height, 0,
                           flags);
}

int lend_array(PyObject* self, Py_buffer* buffer, int flags) {
  buffer->obj = nullptr;
  const nb::object array = nb::steal(PyObject_GetAttrString(self, "_array"));
  if (!array.is_valid() || Py_EnterRecursiveCall(" while lending a picture") != 0) return -1;
  const int status = PyObject_GetBuffer(array.ptr(), buffer, flags);
  Py_LeaveRecursiveCall();
  return status;
}

}  // namespace

Borrowed::Borrowed(nb::handle owner, int flags) {
  if (PyObject_GetBuffer(owner.ptr(), &buffer_, flags) != 0) throw nb::python_error();
}

std::span<const std::uint8_t> Borrowed::bytes() const {
  return {static_cast<const std::uint8_t*>(buffer_.buf), static_cast<std::size_t>(buffer_.len)};
}

MutableImageView Borrowed::view(const Layout& layout) const {
  bool fits = buffer_.ndim >= 2 && buffer_.shape[0] == layout.height;
  Py_ssize_t row_bytes = buffer_.itemsize;
  for (int axis = buffer_.ndim - 1; axis > 0; --axis) {
    fits = fits && (buffer_.shape[axis] == 1 || buffer_.strides[axis] == row_bytes);
    row_bytes *= buffer_.shape[axis];
  }
  // To a view, a stride of 0 means packed rows.
  if (!fits || row_bytes != layout.row_bytes() || (layout.height > 1 && buffer_.strides[0] == 0)) {
    throw Error(ErrorCode::Usage, "the array's memory does not hold the picture's rows");
  }
  return {buffer_.buf, layout, layout.height > 1 ? buffer_.strides[0] : 0};
}

void add_lending_types(nb::module_& module) {
  static std::array<PyType_Slot, 2> pixel_slots{
      {{Py_bf_getbuffer, reinterpret_cast<void*>(lend_pixels)}}};
  nb::class_<Image>(module, "Pixels", nb::type_slots(pixel_slots.data()))
      .def("layout", [](const Image& image) { return to_python(image.layout()); })
      .def("metadata", [](const Image& image) { return to_python(image.metadata()); });

  static std::array<PyType_Slot, 2> lender_slots{
      {{Py_bf_getbuffer, reinterpret_cast<void*>(lend_array)}}};
  static PyType_Spec lender{"pixwind._core.Lender", sizeof(PyObject), 0,
                            Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, lender_slots.data()};
  const nb::object type = nb::steal(PyType_FromSpec(&lender));
  if (!type.is_valid()) throw nb::python_error();
  module.attr("Lender") = type;
}

}  // namespace pixwind::python
