#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <string>

#include "pixwind/pixwind.h"

/// The library's text is bytes that need not be UTF-8, like a file's name. They cross as
/// os.fsdecode and os.fsencode take them.
template <>
struct nanobind::detail::type_caster<std::string> {
  NB_TYPE_CASTER(std::string, const_name("str"))

  bool from_python(handle text, uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    const object encoded = steal(PyUnicode_EncodeFSDefault(text.ptr()));
    if (!encoded.is_valid()) {
      PyErr_Clear();
      return false;
    }
    value.assign(PyBytes_AsString(encoded.ptr()), PyBytes_Size(encoded.ptr()));
    return true;
  }

  static handle from_cpp(const std::string& text, rv_policy /*policy*/,
                         cleanup_list* /*cleanup*/) noexcept {
    return PyUnicode_DecodeFSDefaultAndSize(text.data(), std::ssize(text));
  }
};

/// The library's plain values as tuples, whose fields _core.pyi lists.
namespace pixwind::python {

namespace nb = nanobind;

nb::tuple to_python(const Layout& layout);
nb::tuple to_python(const Metadata& metadata);
nb::tuple to_python(const DeviceInfo& device);
nb::tuple to_python(const OptionInfo& option);
nb::tuple to_python(const Report& report);

template <class Value>
nb::list to_python(const std::vector<Value>& values) {
  nb::list list;
  for (const Value& value : values) list.append(to_python(value));
  return list;
}

Layout layout_from(nb::handle fields);

/// None gives no metadata.
Metadata metadata_from(nb::handle fields);

}  // namespace pixwind::python
