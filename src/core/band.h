#pragma once

#include <functional>
#include <memory>

#include "base/integers.h"
#include "core/rows.h"

namespace pixwind {

/// Memory that only the back end that made it can read.
class DeviceMemory {
 public:
  virtual ~DeviceMemory() = default;
};

/// The stride of the library's own rows, on the host and on a device: whole groups of 16 pixels,
/// or of 128 bits, so that a device may use 16-byte accesses and a transfer is one plain copy.
constexpr std::ptrdiff_t padded_stride_bytes(const Layout& layout) {
  return layout.bytes_of(round_up(layout.width, layout.type == SampleType::Bit ? 128 : 16));
}

/// A run of a picture's rows, in host memory or on a device. Copies share the pixels.
struct Band {
  Span rows;
  MutableImageView view;  ///< Its row 0 is `rows.begin`. On a device, its data is null.
  std::shared_ptr<DeviceMemory> device;
  int device_first_row = 0;     ///< The picture's row at the start of `device`.
  std::shared_ptr<void> owner;  ///< Keeps host memory alive, unless it is the caller's.

  /// If its picture lies in a temporary file: takes that out of the process until it is next used.
  std::function<void()> page_out;

  /// Fresh host memory for some rows of a picture.
  static Band allocate(const Layout& picture, Span rows);

  /// A caller's whole picture. A band made from a read-only view must only be read.
  static Band borrow(const ImageView& picture);

  /// Some of the band's rows, sharing its memory.
  Band part(Span some) const;

  /// The host pixels of some of the band's rows.
  MutableImageView view_of(Span part) const {
    return view.rows(part.begin - rows.begin, part.size());
  }
};

/// Where a plan's pixels come from: a stream that can be read once, or a picture held whole. The
/// executor turns the first into the second when the plan needs it.
struct Source {
  std::unique_ptr<RowSource> stream;
  Band whole;
};

}  // namespace pixwind
