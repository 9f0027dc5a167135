#include "core/limits.h"

#include "core/fail.h"
#include "core/system.h"

namespace pixwind {

void Limits::check_size(double picture_width, double picture_height, std::string_view what) const {
  const auto check = [&](double value, std::int64_t limit, std::string_view name) {
    if (!(value <= static_cast<double>(limit))) {
      fail(ErrorCode::Limit, "{}: {:.12g}x{:.12g} is past the {} limit of {} pixels", what,
           picture_width, picture_height, name, limit);
    }
  };
  check(picture_width, width, "width");
  check(picture_height, height, "height");
  check(picture_width * picture_height, pixels, "area");
}

void Limits::check_memory(std::int64_t bytes, std::string_view what) const {
  if (bytes > memory_bytes) {
    fail(ErrorCode::Limit, "{}: needs {} bytes at once, past the memory limit of {}", what, bytes,
         memory_bytes);
  }
}

std::int64_t Limits::default_memory_bytes() {
  static const std::int64_t bytes = system::physical_memory_bytes() / 4 * 3;
  return bytes;
}

void check_layout(const Layout& layout) {
  if (layout.width < 1 || layout.height < 1 || layout.width > kLargestSide ||
      layout.height > kLargestSide) {
    fail_usage("a picture's sides must be 1 to {} pixels, not {}x{}", kLargestSide, layout.width,
               layout.height);
  }
  if (layout.channels < 1 || layout.channels > 4) {
    fail_usage("a picture must have 1 to 4 channels, not {}", layout.channels);
  }
}

}  // namespace pixwind
