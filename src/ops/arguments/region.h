#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "ops/arguments/size.h"
#include "pixwind/metadata.h"

namespace pixwind::ops {

/// A rectangle that may lie partly or wholly outside a picture.
struct Box {
  std::int64_t width = 0;
  std::int64_t height = 0;
  std::int64_t x = 0;
  std::int64_t y = 0;
};

/// The side or corner that offsets count from.
struct Gravity {
  enum class Side { Start, Middle, End };

  Side across = Side::Start;
  Side down = Side::Start;
  bool is_set = false;

  /// `box`, with its offset counted from the top left corner of `area` instead.
  Box place(Box box, Size area) const;
};

constexpr std::array<std::string_view, 11> kGravityNames{"NorthWest", "North", "NorthEast", "West",
                                                         "Center",    "East",  "SouthWest", "South",
                                                         "SouthEast", "None",  "Forget"};

Gravity parse_gravity(std::string_view text);

/// The argument `WxH+X+Y` of `-crop` and its kin, any part of which may be missing.
struct Region {
  explicit Region(std::string_view text);

  bool has(char flag) const { return flags.find(flag) != std::string::npos; }
  bool has_size() const { return width || height; }
  bool has_offset() const { return x.has_value(); }

  /// The numbers as they are, with 0 for a missing one.
  Box literal() const;

  /// In pixels, on a picture of `size`. A missing side is the page's; a side of 0 stays 0.
  Box resolve(Size size, const Canvas& page, const Gravity& gravity) const;

  std::optional<double> width;
  std::optional<double> height;
  std::optional<std::int64_t> x;
  std::optional<std::int64_t> y;
  std::string flags;  ///< Those of `%!<>^@#:x` that appear.
};

/// The page of a picture whose size changed.
Canvas rescaled_page(const Canvas& page, Size from, Size to);

/// The page after `-repage`.
Canvas repaged(Canvas page, Size size, const Region& region);

}  // namespace pixwind::ops
