#include "ops/draw/painter.h"

#include <algorithm>
#include <cmath>

#include "ops/geometry/framing.h"
#include "ops/tone/tone.h"

namespace pixwind::ops::draw {
namespace {

using Side = Gravity::Side;

// ImageMagick's shapes take in the pixels on their outline, and fade out within one more. These are
// the widths that this adds, measured on circles. Along a row or a column it adds a whole pixel.
constexpr double kFillFringe = 2.0 / 3;
constexpr double kThinStrokeFringe = 0.15;
constexpr double kWidestThinStroke = 2;

Transform to_pixel_centres(const Transform& transform) {
  return Transform::shift({0.5, 0.5}) * transform;
}

double share_of_side(Side side) {
  return side == Side::Start ? 0 : side == Side::Middle ? 0.5 : 1;
}

// Where a line's baseline starts. The terms that are not turned with the text are ImageMagick's.
Position baseline_start(const TextBlock& text, std::size_t index, Position offset,
                        const Transform& turn, const Style& style, Size size) {
  const double step = std::floor(text.line_height() + text.spacing + 0.5);
  const double width = text.lines[index].width;
  const double below_first = static_cast<double>(index) * step;
  const Gravity& gravity = style.settings.gravity;
  if (style.anchor || !gravity.is_set) {
    const double share = static_cast<int>(style.anchor.value_or(Style::Anchor::Start)) / 2.0;
    return offset + turn.linear({-share * width, below_first});
  }
  const double across = share_of_side(gravity.across);
  const double first_to_last = static_cast<double>(text.lines.size() - 1) * step;
  const double middle = text.ascent + text.descent;
  Position start = turn.linear({-across * width, below_first});
  start.x += across * size.width + (gravity.across == Side::End ? -offset.x : offset.x);
  if (gravity.across == Side::End) start.x -= 1;
  switch (gravity.down) {
    case Side::Start:
      return start +
             Position{turn.ry * middle, offset.y + (turn.sy - 1) * text.ascent + text.lines[0].top};
    case Side::Middle:
      return start + turn.linear({0, (middle - first_to_last) / 2}) +
             Position{0, offset.y + size.height / 2.0};
    default:
      return start + turn.linear({0, -first_to_last}) +
             Position{0, size.height - offset.y + text.descent};
  }
}

std::shared_ptr<const Path> rectangle_path(Position corner, Position opposite) {
  const auto path = std::make_shared<Path>();
  path->add_rectangle(corner, opposite);
  return path;
}

std::shared_ptr<const Path> decoration_path(const TextBlock& text, double width,
                                            Style::Decoration decoration) {
  const double thickness = std::max(1.0, std::round(text.line_height() / 16));
  const double top = decoration == Style::Decoration::Underline  ? std::round(text.underline)
                     : decoration == Style::Decoration::Overline ? -text.ascent
                                                                 : -std::round(text.ascent / 3);
  return rectangle_path({0, top}, {width, top + thickness});
}

}  // namespace

void Painter::draw(Path path, const Style& style) {
  const DrawSettings& drawing = drawing_of(style.settings);
  const Transform transform = to_pixel_centres(drawing.transform);
  const auto shared = std::make_shared<const Path>(std::move(path));
  fill_with_outline(shared, transform, style);
  double pixels = drawing.pen.width * transform.expansion();
  const bool is_thin = pixels <= kWidestThinStroke;
  if (shared->has_upright_line(transform)) {
    pixels = is_thin ? std::max(pixels, 1.0) : 2 * std::floor(pixels / 2) + 1;
  } else {
    pixels += is_thin ? kThinStrokeFringe : kFillFringe;
  }
  stroke(shared, transform, pixels, style);
}

void Painter::draw_point(Position at, const Style& style) {
  const Position exact = drawing_of(style.settings).transform(at);
  const Position corner{std::ceil(exact.x - 0.5), std::ceil(exact.y - 0.5)};
  fill({.path = rectangle_path(corner, corner + Position{1, 1}), .inside = Mark::Inside::NonZero},
       style);
}

void Painter::write(TextBlock text, Position offset, const Transform& turn, const Style& style) {
  const DrawSettings& drawing = drawing_of(style.settings);
  Style under{style.settings};
  under.settings.fill = drawing.undercolour;
  change_drawing(under.settings).tile.reset();
  for (std::size_t i = 0; i < text.lines.size(); ++i) {
    TextLine& line = text.lines[i];
    if (line.width == 0) continue;
    const Position start = baseline_start(text, i, offset, turn, style, size_of(picture_));
    Transform place = turn;
    place.tx = std::ceil(start.x - 0.5);
    place.ty = std::ceil(start.y - 0.5);
    fill_with_outline(rectangle_path({0, -text.ascent}, {line.width, -text.descent}),
                      to_pixel_centres(place), under);
    const auto outline = std::make_shared<const Path>(std::move(line.outline));
    fill({outline, place, {}, Mark::Inside::NonZero}, style);
    if (style.decoration != Style::Decoration::None) {
      fill({decoration_path(text, line.width, style.decoration), place, {}, Mark::Inside::NonZero},
           style);
    }
    if (drawing.stroke.alpha <= 0) continue;
    // ImageMagick draws stroked text once more as a shape, which shows where the fill is not
    // opaque.
    Style rounded = style;
    rounded.fill_rule = Mark::Inside::NonZero;
    fill_with_outline(outline, to_pixel_centres(place), rounded, false);
    change_drawing(rounded.settings).pen.join = Pen::Join::Round;
    stroke(outline, to_pixel_centres(place),
           drawing.pen.width * place.expansion() + kThinStrokeFringe, rounded);
  }
}

void Painter::fill_with_outline(const std::shared_ptr<const Path>& path, const Transform& transform,
                                const Style& style, bool may_be_crisp) {
  const bool is_line = path->positions().size() == 2;
  const bool is_crisp =
      is_line || path->has_upright_line(transform) || !drawing_of(style.settings).antialias;
  const Pen outline{.width = (is_crisp && may_be_crisp ? 1 : kFillFringe) / transform.expansion(),
                    .cap = Pen::Cap::Square,
                    .miter_limit = 1.5};
  fill({path, transform, {}, style.fill_rule, outline}, style);
}

void Painter::fill(Mark mark, const Style& style) {
  const DrawSettings& drawing = drawing_of(style.settings);
  mark.colour = drawing.tile ? kWhiteColour : style.settings.fill;
  mark.colour.alpha *= style.fill_opacity;
  mark.antialias = drawing.antialias;
  if (!drawing.tile) return add(std::move(mark));

  flush();
  add(std::move(mark));
  if (marks_.empty()) return;
  const plan::NodePtr pattern = tiled(drawing.tile->node, size_of(picture_), drawing.tile_offset);
  const std::vector inputs{with_channels(pattern, common_channels(pattern->layout.channels, 2)),
                           take_layer(true)};
  lay_on_picture(plan::point(inputs, [](std::span<const plan::Pixel> in) {
    const plan::Value share = to_unit(in[0].back()) * to_unit(in[1].back());
    plan::Pixel pixel;
    for (std::size_t c = 0; c + 1 < in[0].size(); ++c) pixel.push_back(in[0][c] * share);
    pixel.push_back(share * plan::kWhite);
    return pixel;
  }));
}

void Painter::stroke(const std::shared_ptr<const Path>& path, const Transform& transform,
                     double pixels, const Style& style) {
  const DrawSettings& drawing = drawing_of(style.settings);
  if (drawing.pen.width <= 0) return;
  Pen pen = drawing.pen;
  pen.width = pixels / transform.expansion();
  // A thin line takes in the pixels at both of its ends.
  if (pixels <= kWidestThinStroke && pen.cap == Pen::Cap::Butt && pen.dashes.empty()) {
    pen.cap = Pen::Cap::Square;
  }
  Colour colour = drawing.stroke;
  colour.alpha *= style.stroke_opacity;
  add({path, transform, colour, Mark::Inside::None, std::move(pen), drawing.antialias});
}

void Painter::add(Mark mark) {
  if (mark.colour.alpha <= 0) return;
  const Rect reach = reach_of(mark, size_of(picture_));
  if (reach.empty()) return;
  area_ = hull(area_, reach);
  marks_.push_back(std::move(mark));
}

Picture& Painter::flush() {
  const auto is_gray = [](const Mark& mark) { return mark.colour.is_gray(); };
  if (!marks_.empty()) lay_on_picture(take_layer(std::ranges::all_of(marks_, is_gray)));
  return picture_;
}

plan::NodePtr Painter::take_layer(bool is_gray) {
  const Rect area = std::exchange(area_, {});
  const Size size = size_of(picture_);
  return window(layer_of_marks(std::exchange(marks_, {}), area, is_gray),
                {size.width, size.height, -area.x.begin, -area.y.begin});
}

void Painter::lay_on_picture(const plan::NodePtr& layer) {
  const int colours =
      std::max(picture_.layout().colour_channels(), layer->layout.colour_channels());
  const bool has_alpha = picture_.layout().has_alpha();
  const plan::NodePtr below = with_channels(picture_.node, colours + (has_alpha ? 1 : 0));
  const plan::NodePtr over = plan::point({below, layer}, [&](std::span<const plan::Pixel> in) {
    const plan::Value cover = in[1].back() / plan::kWhite;
    const plan::Value rest = has_alpha ? to_unit(in[0].back()) * (1 - cover) : 1 - cover;
    plan::Pixel pixel = in[0];
    for (int c = 0; c < colours; ++c) {
      const plan::Value sum = fma(in[0][c], rest, in[1][in[1].size() == 2 ? 0 : c]);
      pixel[c] = has_alpha ? if_less(0, cover, sum / (cover + rest), in[0][c]) : sum;
    }
    if (has_alpha) pixel.back() = fma(in[0].back(), 1 - cover, in[1].back());
    return pixel;
  });
  picture_.set_computed(mix_channels(picture_.mask.select(below->layout), over, below));
}

plan::NodePtr tiled(const plan::NodePtr& tile, Size size, const Box& start) {
  const auto repeated = [](int count, std::int64_t first, int period) {
    std::vector<int> indices(count);
    for (int i = 0; i < count; ++i)
      indices[i] = modulo(static_cast<int>(first % period) + i, period);
    return indices;
  };
  return plan::remap(tile, {repeated(size.width, start.x, tile->layout.width),
                            repeated(size.height, start.y, tile->layout.height)});
}

}  // namespace pixwind::ops::draw
