#include "ops/arguments/size.h"

#include <algorithm>
#include <cmath>

#include "base/fail.h"

namespace pixwind::ops {
namespace {

// Doubles, so that an absurd request reaches the limit check whole.
struct Sides {
  double width;
  double height;
};

double nearest_whole(double value) {
  return std::floor(value + 0.5);
}

Sides scaled(Sides from, double scale) {
  return {std::max(1.0, nearest_whole(scale * from.width)),
          std::max(1.0, nearest_whole(scale * from.height))};
}

Sides by_percent(const Numbers& n, Sides from) {
  const double x = n.get(0, 100);
  return {nearest_whole(x * from.width / 100), nearest_whole(n.get(1, x) * from.height / 100)};
}

Sides by_ratio(const Numbers& n, Sides from) {
  const double ratio = n.get(0, 1) / n.get(1, 1);
  if (ratio >= from.width / from.height) return {from.width, nearest_whole(from.width / ratio)};
  return {nearest_whole(from.height * ratio), from.height};
}

Sides by_pixels(const Numbers& n, Sides from) {
  const bool has_width = n.values[0].has_value();
  const bool has_height = n.values[1].has_value();
  Sides to{nearest_whole(n.get(0, from.width)), nearest_whole(n.get(1, from.height))};
  if (!n.has('!') && (to.width != from.width || to.height != from.height)) {
    if (n.has('^') && has_width != has_height)
      to.width = to.height = has_width ? to.width : to.height;
    const double x = to.width / from.width;
    const double y = to.height / from.height;
    const double fitted = has_width && has_height ? std::min(x, y) : has_width ? x : y;
    to = scaled(from, n.has('^') ? std::max(x, y) : fitted);
  }
  if (n.has('>')) to = {std::min(to.width, from.width), std::min(to.height, from.height)};
  if (n.has('<')) to = {std::max(to.width, from.width), std::max(to.height, from.height)};
  return to;
}

// The numbers are first taken as sides, and the area then bounds that size.
Sides by_area(const Numbers& n, Sides from) {
  const Sides fitted = by_pixels(n, from);
  const double scale = std::sqrt((n.get(0, 0) + 1e-6) / (from.width * from.height));
  const bool bounds = scale * from.width < fitted.width || scale * from.height < fitted.height;
  return bounds ? scaled(from, scale) : fitted;
}

// `50%+5+5` is, to ImageMagick, no size at all.
std::string_view without_lone_percent(std::string_view text) {
  const std::size_t percent = text.find("%+");
  const bool lone =
      percent != std::string_view::npos && text.find_first_of("xX,") == std::string_view::npos;
  return lone ? text.substr(percent + 1) : text;
}

}  // namespace

const std::string_view SizeRequest::kHelp =
    "SIZE is one of:\n"
    "  WxH      the largest size inside W by H that keeps the shape; also W, or xH\n"
    "  WxH^     the smallest size that covers W by H\n"
    "  WxH!     exactly W by H\n"
    "  WxH>     only shrink; WxH< only enlarges\n"
    "  P%       a percentage; PxQ% for width and height apart\n"
    "  N@       about N pixels in all\n"
    "  P:Q      squeezed to that shape";

SizeRequest::SizeRequest(std::string_view text)
    : numbers_(parse_numbers(without_lone_percent(text), "a size such as 800x600, 800, x600 or 50%",
                             4)) {
  if (numbers_.get(0, 0) < 0 || numbers_.get(1, 0) < 0) fail_usage("a size cannot be negative");
  if (numbers_.has(':') && numbers_.get(0, 0) * numbers_.get(1, 0) == 0) {
    fail_usage("both sides of a ratio must be positive");
  }
}

Size SizeRequest::resolve(Size from, const Limits& limits) const {
  const auto rule = numbers_.has('%')   ? by_percent
                    : numbers_.has(':') ? by_ratio
                    : numbers_.has('@') ? by_area
                                        : by_pixels;
  const Sides to = rule(numbers_, {1.0 * from.width, 1.0 * from.height});
  if (to.width < 1 || to.height < 1) {
    fail(ErrorCode::Limit, "{}x{} would become {}x{}, which has no pixels", from.width, from.height,
         to.width, to.height);
  }
  limits.check_size(to.width, to.height, "the result");
  return {static_cast<int>(to.width), static_cast<int>(to.height)};
}

}  // namespace pixwind::ops
