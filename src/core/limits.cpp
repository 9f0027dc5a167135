#include "core/limits.h"

#include <algorithm>
#include <cmath>

#include "base/fail.h"
#include "base/text.h"
#include "platform/system.h"

namespace pixwind {
namespace {

// Far above any machine, and far enough below the end of int64 that sums of sizes cannot overflow.
constexpr double kNoLimit = 0x1p60;

std::optional<double> parse_limit_amount(std::string_view amount) {
  const std::string lower = to_lower(trim(amount));
  if (lower == "unlimited") return kNoLimit;
  std::string_view rest = lower;
  std::optional<double> value = take_number(rest);
  if (!value || *value < 0) return std::nullopt;
  const std::size_t prefix = rest.empty() ? rest.npos : std::string_view("kmgt").find(rest[0]);
  if (prefix != rest.npos) {
    const bool binary = rest.substr(1).starts_with('i');
    *value *= std::pow(binary ? 1024.0 : 1000.0, static_cast<double>(prefix + 1));
    rest.remove_prefix(binary ? 2 : 1);
  }
  if (!rest.empty() && rest != "b" && rest != "p") return std::nullopt;
  return std::min(*value, kNoLimit);
}

}  // namespace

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

void Limits::check_pages(std::int64_t count, std::string_view what) const {
  if (count > pages) fail(ErrorCode::Limit, "{}: is past the limit of {} pages", what, pages);
}

void Limits::check_metadata(std::int64_t bytes, std::string_view what) const {
  if (bytes > metadata_bytes) {
    fail(ErrorCode::Limit, "{}: is past the metadata limit of {} bytes", what, metadata_bytes);
  }
}

void Limits::set(std::string_view resource, std::string_view amount) {
  const std::string name = to_lower(resource);
  // ImageMagick's other resources steer its pixel cache. Scripts set them, so they are accepted.
  for (const char* ignored : {"file", "map", "throttle"}) {
    if (name == ignored) return;
  }
  std::int64_t* const limit = name == "width"                            ? &width
                              : name == "height"                         ? &height
                              : name == "area" || name == "pixels"       ? &pixels
                              : name == "pages" || name == "list-length" ? &pages
                              : name == "kernel"                         ? &kernel_cells
                              : name == "metadata"                       ? &metadata_bytes
                              : name == "memory"                         ? &memory_bytes
                              : name == "disk"                           ? &disk_bytes
                              : name == "thread"                         ? &threads
                                                                         : nullptr;
  if (limit == nullptr) {
    fail_usage(
        "expected width, height, area, pages, kernel, metadata, memory, disk, thread or time, not "
        "{}",
        quoted_text(resource));
  }
  const std::optional<double> value = parse_limit_amount(amount);
  if (!value) fail_usage("expected an amount such as 500MP or 2GiB, not {}", quoted_text(amount));
  *limit = static_cast<std::int64_t>(*value);
  width = std::min(width, kLargestSide);
  height = std::min(height, kLargestSide);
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
  if (layout.type == SampleType::Bit && layout.channels != 1) {
    fail_usage("a picture of packed bits must have 1 channel, not {}", layout.channels);
  }
}

}  // namespace pixwind
