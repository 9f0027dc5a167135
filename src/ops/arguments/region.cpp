#include "ops/arguments/region.h"

#include <algorithm>
#include <cmath>

#include "base/fail.h"
#include "base/text.h"

namespace pixwind::ops {
namespace {

// Far outside any picture, and small enough that sums of a few cannot overflow.
constexpr double kFarthest = 2147483647;

std::int64_t bounded(double value) {
  return static_cast<std::int64_t>(std::clamp(value, -kFarthest, kFarthest));
}

std::int64_t whole_side(double side) {
  return bounded(std::floor(side + 0.5));
}

std::int64_t whole_offset(double offset) {
  return bounded(std::ceil(offset - 0.5));
}

std::optional<double> take_unsigned(std::string_view& text) {
  if (text.starts_with('+') || text.starts_with('-')) return std::nullopt;
  return take_number(text);
}

// Programs that print a "+" before a signed number give "+-3".
std::optional<std::int64_t> take_offset(std::string_view& text) {
  const std::size_t signs = text.find_first_not_of("+-");
  if (signs == 0 || signs > 2) return std::nullopt;
  std::string_view rest = text.substr(signs);
  const std::optional<double> distance = take_number(rest);
  if (!distance) return std::nullopt;
  const bool negative = std::count(text.begin(), text.begin() + signs, '-') == 1;
  text = rest;
  return whole_offset(negative ? -*distance : *distance);
}

std::int64_t from_side(Gravity::Side side, std::int64_t offset, std::int64_t length, int area) {
  if (side == Gravity::Side::Start) return offset;
  return side == Gravity::Side::End ? area - length - offset : (area - length + 2 * offset) / 2;
}

}  // namespace

Box Gravity::place(Box box, Size area) const {
  box.x = from_side(across, box.x, box.width != 0 ? box.width : area.width, area.width);
  box.y = from_side(down, box.y, box.height != 0 ? box.height : area.height, area.height);
  return box;
}

Gravity parse_gravity(std::string_view text) {
  const std::size_t index = parse_keyword(text, kGravityNames, "gravity");
  if (index >= 9) return {};
  return {static_cast<Gravity::Side>(index % 3), static_cast<Gravity::Side>(index / 3), true};
}

Region::Region(std::string_view text) {
  std::string bare;
  for (const char c : to_lower(text)) {
    if (std::string_view("%!<>^@#:x").find(c) != std::string_view::npos) flags += c;
    if (std::string_view("%!<>^@# \t").find(c) == std::string_view::npos) bare += c;
  }
  std::string_view rest = bare;
  width = take_unsigned(rest);
  if (rest.starts_with('x') || rest.starts_with(':')) {
    rest.remove_prefix(1);
    height = take_unsigned(rest);
  }
  x = take_offset(rest);
  y = take_offset(rest);
  const bool lone_width = width && has_offset() && !has('x') && !has(':');
  if (!rest.empty() || (!has_size() && !has_offset()) || (lone_width && !has('%'))) {
    fail_usage("expected a region such as 640x480+10+20");
  }
  if (lone_width) width.reset();  // to ImageMagick, `50%+5+5` has no size
  if (has(':') && !(width > 0 && height > 0)) fail_usage("both sides of a ratio must be positive");
}

Box Region::literal() const {
  return {whole_side(width.value_or(0)), whole_side(height.value_or(0)), x.value_or(0),
          y.value_or(0)};
}

Box Region::resolve(Size size, const Canvas& page, const Gravity& gravity) const {
  Box box = literal();
  if (has(':')) {
    const double ratio = width.value_or(1) / height.value_or(1);
    // The order of the arithmetic decides which way a half goes, and is ImageMagick's.
    const double own = 1.0 * size.width / size.height;
    const bool keeps_width = (ratio >= own) != has('#');
    box.width = keeps_width ? size.width : whole_side(size.width * ratio / own);
    box.height = keeps_width ? whole_side(size.height * own / ratio) : size.height;
  } else if (has('%') && has_size()) {
    const double across = width.value_or(100);
    box.width = whole_side(across * size.width / 100);
    box.height = whole_side(height.value_or(across) * size.height / 100);
  } else {
    if (!width) box.width = page.width != 0 ? page.width : size.width;
    if (!height) box.height = page.height != 0 ? page.height : size.height;
  }
  const bool around = box.width > size.width && box.height > size.height;
  const bool inside = box.width < size.width && box.height < size.height;
  if ((has('>') && around) || (has('<') && inside)) box = {size.width, size.height, box.x, box.y};
  return gravity.place(box, size);
}

Canvas rescaled_page(const Canvas& page, Size from, Size to) {
  const double across = 1.0 * to.width / from.width;
  const double down = 1.0 * to.height / from.height;
  const bool alike = std::fabs(across - down) < 2;
  const auto times = [](double scale, std::int64_t value) {
    return scale * static_cast<double>(value);
  };
  return {whole_side(times(across, page.width)), whole_side(times(down, page.height)),
          whole_offset(times(alike ? std::min(across, down) : across, page.x)),
          whole_offset(times(alike ? std::min(across, down) : down, page.y))};
}

Canvas repaged(Canvas page, Size size, const Region& region) {
  const Box box = region.literal();
  if (region.width) {
    page.width = box.width;
    page.height = region.height ? box.height : box.width;
  }
  if (region.has('!')) return {page.width, page.height, page.x + box.x, page.y + box.y};
  if (region.x) page.x = box.x;
  if (region.y) page.y = box.y;
  if (page.width == 0 && box.x > 0) page.width = size.width + box.x;
  if (page.height == 0 && box.y > 0) page.height = size.height + box.y;
  return page;
}

}  // namespace pixwind::ops
