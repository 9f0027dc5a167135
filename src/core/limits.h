#pragma once

#include <cstdint>
#include <string_view>

#include "pixwind/view.h"

namespace pixwind {

/// No limit can raise a side past this: it keeps coordinates exact in a float, and a row's bytes
/// inside an int.
constexpr std::int64_t kLargestSide = (1 << 24) - 1;

/// Bounds that turn an absurd request into a quick error. The defaults lie above real use.
struct Limits {
  std::int64_t width = 1'000'000;
  std::int64_t height = 1'000'000;
  std::int64_t pixels = 4'000'000'000;
  std::int64_t kernel_cells = 1'000'000;
  std::int64_t pages = 100'000;            ///< Of one file.
  std::int64_t metadata_bytes = 64 << 20;  ///< Of one profile or text, once decompressed.

  /// For the pictures that all runs hold whole; more go to temporary files, of up to `disk_bytes`
  /// each. Also the most that a codec or a band may take.
  std::int64_t memory_bytes = default_memory_bytes();
  std::int64_t disk_bytes = std::int64_t{1} << 60;
  std::int64_t threads = 1 << 20;

  /// These throw ErrorCode::Limit. `what` is the subject of the message.
  void check_size(double picture_width, double picture_height, std::string_view what) const;
  void check_memory(std::int64_t bytes, std::string_view what) const;
  void check_pages(std::int64_t count, std::string_view what) const;
  void check_metadata(std::int64_t bytes, std::string_view what) const;

  /// Does `-limit resource amount`. The amount is a number with an optional prefix (k, M, G, T, or
  /// Ki, Mi, Gi, Ti) and unit (B, P), or "unlimited". Throws ErrorCode::Usage.
  void set(std::string_view resource, std::string_view amount);

  static std::int64_t default_memory_bytes();
};

/// Throws ErrorCode::Usage unless the layout describes a picture.
void check_layout(const Layout& layout);

}  // namespace pixwind
