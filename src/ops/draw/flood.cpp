#include "ops/draw/flood.h"

#include "core/watch.h"
#include "ops/describe/pixels.h"
#include "ops/draw/painter.h"
#include "ops/geometry/framing.h"
#include "ops/tone/adjustments.h"

namespace pixwind::ops::draw {
namespace {

using plan::Pixel;
using plan::Value;

// The values of a mask of bytes.
constexpr std::uint8_t kOpen = 1;
constexpr std::uint8_t kReached = 2;

// `alike` where the picture has the target's colour, and `unlike` elsewhere.
plan::NodePtr likeness(const plan::NodePtr& picture, const Colour& target, double fuzz, int alike,
                       int unlike) {
  const plan::NodePtr mask = plan::point(with_channels(picture, 4), [&](const Pixel& pixel) {
    const Value distance =
        squared_distance(pixel, {target.red, target.green, target.blue, target.alpha});
    return Pixel{if_less(squared_fuzz(fuzz), distance, unlike, alike)};
  });
  return plan::levels_as(mask, SampleType::U8);
}

// Turns the open pixels that are connected to the seed by their sides into reached ones.
void spread_from(int seed_x, int seed_y, const MutableImageView& mask) {
  const auto row_at = [&](int y) { return reinterpret_cast<std::uint8_t*>(mask.row(y)); };
  const int width = mask.layout.width;
  for (std::vector<std::pair<int, int>> seeds{{seed_x, seed_y}}; !seeds.empty();) {
    const auto [x, y] = seeds.back();
    seeds.pop_back();
    std::uint8_t* const row = row_at(y);
    if (row[x] != kOpen) continue;
    check_cancelled();
    Span run{x, x + 1};
    while (run.begin > 0 && row[run.begin - 1] == kOpen) --run.begin;
    while (run.end < width && row[run.end] == kOpen) ++run.end;
    std::fill(row + run.begin, row + run.end, kReached);
    for (const int next : {y - 1, y + 1}) {
      if (next < 0 || next >= mask.layout.height) continue;
      const std::uint8_t* const beside = row_at(next);
      for (int i = run.begin; i < run.end; ++i) {
        if (beside[i] == kOpen && (i == run.begin || beside[i - 1] != kOpen)) {
          seeds.emplace_back(i, next);
        }
      }
    }
  }
}

plan::NodePtr flooded_pixels(Picture& picture, Flood request, const Settings& settings,
                             plan::Evaluator& evaluator) {
  const Size size = size_of(picture);
  const Colour reached{kReached, kReached, kReached};
  if (request.method == Flood::Method::Reset) return solid(size, 1, reached);
  if (request.method == Flood::Method::Point) {
    return window(solid({1, 1}, 1, reached), {size.width, size.height, -request.x, -request.y});
  }
  picture.node = evaluator.hold(picture.node);
  if (request.method == Flood::Method::FillToBorder) {
    request.target = settings.border_colour;
    request.inverts = true;
  }
  const Colour target =
      request.target ? *request.target : colour_at(picture, request.x, request.y, evaluator);
  if (request.method == Flood::Method::Replace) {
    return likeness(picture.node, target, settings.fuzz, kReached, 0);
  }
  const Band mask =
      evaluator.fetch(likeness(picture.node, target, settings.fuzz, request.inverts ? 0 : kOpen,
                               request.inverts ? kOpen : 0),
                      "a flood fill");
  spread_from(static_cast<int>(request.x), static_cast<int>(request.y), mask.view);
  return plan::input(mask);
}

}  // namespace

void flood(Picture& picture, Flood request, const Settings& settings, plan::Evaluator& evaluator) {
  const Size size = size_of(picture);
  if (request.x < 0 || request.y < 0 || request.x >= size.width || request.y >= size.height) {
    settings.files.warn(fmt::format("{}: the point {},{} lies outside it, so nothing is filled",
                                    picture.name(), request.x, request.y));
    return;
  }
  const plan::NodePtr mask = flooded_pixels(picture, request, settings, evaluator);
  const DrawSettings& drawing = drawing_of(settings);
  const plan::NodePtr paint =
      drawing.tile ? tiled(drawing.tile->node, size, drawing.tile_offset)
                   : solid(size, channels_for({1, 1, 1}, settings.fill), settings.fill);
  const int channels =
      common_channels(picture.layout().channels, request.only_alpha ? 2 : paint->layout.channels);
  const plan::NodePtr before = with_channels(picture.node, channels);
  const Selection selection = picture.mask.select(before->layout);
  picture.set_computed(
      plan::point({before, with_channels(paint, channels), mask}, [&](std::span<const Pixel> in) {
        Pixel pixel = in[0];
        for (int c = request.only_alpha ? channels - 1 : 0; c < channels; ++c) {
          if (selection[c]) pixel[c] = if_less(kOpen, in[2][0], in[1][c], in[0][c]);
        }
        return pixel;
      }));
}

}  // namespace pixwind::ops::draw
