#include "ops/distort/distortion.h"

#include <algorithm>
#include <cmath>

#include "base/fail.h"
#include "ops/geometry/framing.h"
#include "plan/samples.h"

namespace pixwind::ops {
namespace {

using plan::NodePtr;
using plan::Pixel;
using plan::Position;
using plan::Value;

Box viewport(Box box, const Defines& defines) {
  const std::optional<std::string_view> text = defines.text("distort:viewport");
  if (!text) return box;
  const Region region(*text);
  const Box given = region.literal();
  return {region.width ? given.width : box.width, region.height ? given.height : box.height,
          region.x.value_or(box.x), region.y.value_or(box.y)};
}

// `pixel` where `share` is 1, and `matte` where it is 0.
Pixel faded_into(const Pixel& pixel, const std::array<float, 4>& matte, Value share) {
  const bool has_alpha = pixel.size() % 2 == 0;
  const Value own = has_alpha ? pixel.back() * share : share;
  const Value total = has_alpha ? fma(1 - share, matte[pixel.size() - 1], own) : 1;
  Pixel result;
  for (std::size_t c = 0; c < pixel.size(); ++c) {
    const Value weight = has_alpha && c + 1 == pixel.size() ? share : own / max(total, 1e-10);
    result.push_back(
        if_less(share, 1, if_less(0, share, fma(weight, pixel[c] - matte[c], matte[c]), matte[c]),
                pixel[c]));
  }
  return result;
}

}  // namespace

void DistortionRequest::require(bool is_valid, std::string_view form) {
  if (!is_valid) fail_usage("expected {}", form);
}

Box box_around(std::span<const std::array<double, 2>> places) {
  const auto extent = [&](int axis) {
    const auto [least, most] =
        std::ranges::minmax(places, {}, [&](const auto& place) { return place[axis]; });
    const double first = std::floor(least[axis] - 0.5);
    if (!(first > -1e9 && most[axis] < 1e9)) fail(ErrorCode::Limit, "the result would have no end");
    return std::pair<std::int64_t, std::int64_t>(first, std::ceil(most[axis] - first + 0.5));
  };
  Box box;
  std::tie(box.x, box.width) = extent(0);
  std::tie(box.y, box.height) = extent(1);
  return box;
}

void distort(Picture& picture, const Distortion& distortion, const Settings& settings) {
  const Size from = size_of(picture);
  Box box = viewport(distortion.box.value_or(Box{from.width, from.height}), settings.defines());
  const std::optional<double> scale = settings.defines().number("distort:scale", 0.1, 1000);
  for (std::int64_t* number : {&box.width, &box.height, &box.x, &box.y}) {
    if (scale)
      *number = static_cast<std::int64_t>(std::trunc(*scale * static_cast<double>(*number) + 0.5));
  }
  const Size size = checked_size(box, settings.limits());

  const double step = 1 / scale.value_or(1);
  const auto on_canvas = [&](const Position& at) {
    return Position{(at.x + (static_cast<double>(box.x) + 0.5)) * step,
                    (at.y + (static_cast<double>(box.y) + 0.5)) * step};
  };
  bool all_shows = !distortion.inside || distortion.inside_is_linear;
  for (int corner = 0; corner < 4 && distortion.inside && all_shows; ++corner) {
    const Position at{corner % 2 == 0 ? 0 : size.width, corner < 2 ? 0 : size.height};
    all_shows = distortion.inside(on_canvas(at)).constant() > step;
  }
  const Canvas origin = distortion.box ? picture.page : Canvas{};
  const auto footprint = [&](const Position& at) {
    const auto [centre, j] = distortion.source(on_canvas(at));
    Footprint found{{centre.x - (static_cast<double>(origin.x) + 0.5),
                     centre.y - (static_cast<double>(origin.y) + 0.5)},
                    {j.du_dx * step, j.du_dy * step, j.dv_dx * step, j.dv_dy * step}};
    if (all_shows) return found;
    // What will be painted over needs no taps to speak of.
    for (Value* rate : {&found.jacobian.du_dx, &found.jacobian.du_dy, &found.jacobian.dv_dx,
                        &found.jacobian.dv_dy}) {
      *rate = if_less(distortion.inside(on_canvas(at)), -step, 0, *rate);
    }
    return found;
  };

  const int channels = common_channels(channels_for(picture.layout(), settings.background),
                                       channels_for(picture.layout(), settings.matte_colour));
  // Only the virtual pixels bring colour or alpha into the average, which is quicker without them.
  const Border border = settings.border();
  const int needed = border.uses_fill() ? channels : picture.layout().channels;
  NodePtr result = with_channels(
      averaged(with_channels(picture.node, needed), size, footprint, border, settings), channels);
  if (!all_shows) {
    const auto matte = settings.matte_colour.samples(result->layout);
    result = plan::point(result, [&](const Pixel& pixel) {
      return faded_into(pixel, matte,
                        distortion.inside(on_canvas(position_of(pixel[0]))) / step + 0.5);
    });
  }
  picture.set_computed(result);
  picture.page = rescaled_page(picture.page, from, size);
  picture.page.x = box.x;
  picture.page.y = box.y;
}

// What lies outside the picture has no weight, so the edges keep their colour and their alpha.
void distort_to_size(Picture& picture, Size size, const Settings& settings) {
  const Layout layout = picture.layout();
  const double across = 1.0 * layout.width / size.width;
  const double down = 1.0 * layout.height / size.height;
  const auto resized = [&](const NodePtr& with_alpha) {
    const auto footprint = [&](const Position& at) {
      return Footprint{{fma(at.x, across, across / 2 - 0.5), fma(at.y, down, down / 2 - 0.5)},
                       {across, 0, 0, down}};
    };
    return averaged(with_alpha, size, footprint, {Beyond::Fill, Beyond::Fill, {0, 0, 0, 0}},
                    settings);
  };
  const NodePtr colours = resized(with_channels(picture.node, layout.colour_channels() + 1));
  picture.page = {};
  if (!layout.has_alpha()) return picture.set_computed(with_channels(colours, layout.channels));
  const NodePtr alpha = resized(plan::point(picture.node, [](const Pixel& p) {
    return Pixel{p.back(), plan::kWhite};
  }));
  picture.set_computed(plan::point({colours, alpha}, [](std::span<const Pixel> in) {
    Pixel pixel = in[0];
    pixel.back() = in[1][0];
    return pixel;
  }));
}

}  // namespace pixwind::ops
