#include "ops/montage/sheet.h"

#include <algorithm>
#include <cmath>

#include "ops/compose/compose.h"
#include "ops/compose/shelves.h"
#include "ops/draw/painter.h"
#include "ops/filter/convolution.h"
#include "ops/geometry/framing.h"

namespace pixwind::ops {
namespace {

// ImageMagick's measures, in pixels.
constexpr int kLabelGap = 4;
constexpr int kShadowRoom = 4;
constexpr int kShadowOffset = 10;
constexpr double kShadowSigma = 5;
constexpr double kShadowOpacity = 0.3;

constexpr Colour kClearColour{0, 0, 0, 0};

Box grown(const Box& box, std::int64_t across, std::int64_t down) {
  return {box.width + 2 * across, box.height + 2 * down, box.x - across, box.y - down};
}

// A positive share mixes in white, and a negative one black.
Colour shaded(Colour colour, double share) {
  for (double* level : {&colour.red, &colour.green, &colour.blue}) {
    *level = *level * (1 - std::abs(share)) + std::max(share, 0.0) * 255;
  }
  return colour;
}

/// Lays out one sheet, joins its pictures, and draws on it.
class SheetMaker {
 public:
  SheetMaker(std::span<const Picture> pictures, const SheetPlan& plan, const Settings& settings,
             const Job& job)
      : pictures_(pictures), plan_(plan), settings_(settings), job_(job) {
    if (!settings_.gravity.is_set) settings_.gravity = parse_gravity("Center");
    set_texts();
    lay_out();
  }

  Picture make() {
    const bool is_layered = plan_.has_shadows || plan_.texture;
    Picture sheet = picture_of(joined_cells(is_layered ? kClearColour : settings_.background), 16);
    draw::Painter painter(sheet, job_.evaluator());
    if (plan_.frame) {
      for (const Box& cell : cells_) draw_frame(cell, painter);
    }
    if (is_layered) put_background_under(painter.flush());
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      if (labels_[i].lines.empty()) continue;
      const Box& cell = cells_[i];
      const std::int64_t below = plan_.frame ? kLabelGap + plan_.frame->inner_bevel
                                             : rim_.height + (plan_.has_shadows ? kShadowRoom : 0);
      const std::int64_t height = std::ssize(labels_[i].lines) * label_line_;
      write_centred(std::move(labels_[i]),
                    {cell.width, height, cell.x, cell.y + cell.height + below}, painter);
    }
    if (!title_.lines.empty()) {
      const Box box{size_.width, std::llround(title_.height()), 0, plan_.margin.height + kLabelGap};
      write_centred(std::move(title_), box, painter);
    }
    return std::move(painter.flush());
  }

 private:
  void set_texts() {
    std::optional<draw::Typesetter> typesetter;
    labels_.resize(pictures_.size());
    for (std::size_t i = 0; i < pictures_.size(); ++i) {
      const auto label = pictures_[i].properties.find("label");
      if (label == pictures_[i].properties.end() || label->second.empty()) continue;
      if (!typesetter) typesetter.emplace(settings_);
      labels_[i] = typesetter->set(label->second);
      label_line_ = std::llround(labels_[i].line_height()) + kLabelGap;
      label_room_ = std::max(label_room_, label_line_ * std::ssize(labels_[i].lines));
    }
    if (plan_.title.empty()) return;
    if (!typesetter) typesetter.emplace(settings_);
    top_ = 2 * (std::llround(typesetter->set(plan_.title).height()) + plan_.margin.height);
    typesetter->set_pointsize(2 *
                              drawing_of(settings_).pointsize.value_or(draw::kDefaultPointsize));
    title_ = typesetter->set(plan_.title);
  }

  // Places past the last picture take as much room as it does.
  void lay_out() {
    rim_ = plan_.frame ? Size{plan_.frame->width, plan_.frame->height}
                       : Size{plan_.border, plan_.border};
    const Size gap{plan_.margin.width + rim_.width, plan_.margin.height + rim_.height};
    const std::int64_t shadow_room = plan_.has_shadows ? kShadowRoom : 0;
    Box whole{0, top_};
    std::size_t next = 0;
    for (int row = 0; row < plan_.rows; ++row) {
      const std::size_t count = std::min<std::size_t>(plan_.columns, pictures_.size() - next);
      std::int64_t x = 0;
      int height = 0;
      for (const Picture& picture : pictures_.subspan(next, count)) {
        const Size cell = plan_.cell.value_or(size_of(picture));
        height = std::max(height, cell.height);
        cells_.push_back({cell.width, height, x + gap.width, whole.height + gap.height});
        x += cell.width + 2 * gap.width;
      }
      next += count;
      x += (plan_.columns - static_cast<std::int64_t>(count)) *
           (cells_.back().width + 2 * gap.width);
      whole.width = std::max(whole.width, x + shadow_room);
      whole.height +=
          (plan_.cell ? plan_.cell->height : height) + 2 * gap.height + label_room_ + shadow_room;
      size_ = checked_size(whole, settings_.limits());
    }
  }

  // The picture in its cell, with any border, and `behind` under and around it as far as `slot`.
  plan::NodePtr slot_of(std::size_t index, const Box& slot, const Colour& behind,
                        int channels) const {
    Picture picture = pictures_[index];
    const Box& cell = cells_[index];
    const Size own = size_of(picture);
    Box place{own.width, own.height};
    place = settings_.gravity.place(place,
                                    {static_cast<int>(cell.width), static_cast<int>(cell.height)});
    if (plan_.frame) {  // there ImageMagick always centres, and rounds up
      place.x = (cell.width - own.width + 1) / 2;
      place.y = (cell.height - own.height + 1) / 2;
    }
    place.x += cell.x;
    place.y += cell.y;
    const auto extend = [&](const Box& box, const Colour& colour) {
      lay_on_canvas(picture, {box.width, box.height, box.x - place.x, box.y - place.y}, colour,
                    settings_);
      place = box;
    };
    if (plan_.frame) {
      extend(cell, settings_.border_colour);
    } else if (plan_.border > 0) {
      extend(grown(place, plan_.border, plan_.border), settings_.border_colour);
    }
    extend(slot, behind);
    return with_channels(clipped(picture.node), channels);
  }

  plan::NodePtr joined_cells(const Colour& behind) const {
    const int channels = behind.is_opaque() ? 3 : 4;
    const auto blank = [&](std::int64_t height) {
      return Shelf{solid({size_.width, static_cast<int>(height)}, channels, behind)};
    };
    std::vector<Shelf> shelves;
    if (top_ > 0) shelves.push_back(blank(top_));
    const auto start_of = [&](std::size_t i) {
      return Box{0, 0, cells_[i].x - rim_.width - plan_.margin.width,
                 cells_[i].y - rim_.height - plan_.margin.height};
    };
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      const std::size_t below = (i / plan_.columns + 1) * plan_.columns;
      Box slot = start_of(i);
      slot.width =
          (i + 1 < std::min(below, cells_.size()) ? start_of(i + 1).x : size_.width) - slot.x;
      slot.height = (below < cells_.size() ? start_of(below).y : size_.height) - slot.y;
      if (i % plan_.columns == 0) shelves.emplace_back();
      shelves.back().push_back(slot_of(i, slot, behind, channels));
    }
    return stacked(std::move(shelves), job_, settings_);
  }

  // Light falls from the top left. The outer bevel rises, and the inner one sinks.
  void draw_frame(const Box& cell, draw::Painter& painter) const {
    const CellFrame& frame = *plan_.frame;
    const Colour& matte = settings_.matte_colour;
    draw::Style style;
    const auto paint = [&](std::int64_t left, std::int64_t top, std::int64_t right,
                           std::int64_t bottom, double share) {
      if (left >= right || top >= bottom) return;
      draw::Path path;
      path.add_rectangle({static_cast<double>(left), static_cast<double>(top)},
                         {static_cast<double>(right - 1), static_cast<double>(bottom - 1)});
      style.settings.fill = shaded(matte, share);
      painter.draw(std::move(path), style);
    };
    const auto ring = [&](const Box& outer, const Box& inner, std::array<double, 4> shares) {
      const std::int64_t right = outer.x + outer.width;
      const std::int64_t bottom = outer.y + outer.height;
      paint(outer.x, outer.y, right, inner.y, shares[0]);
      paint(outer.x, inner.y + inner.height, right, bottom, shares[3]);
      paint(outer.x, inner.y, inner.x, inner.y + inner.height, shares[1]);
      paint(inner.x + inner.width, inner.y, right, inner.y + inner.height, shares[2]);
    };
    constexpr std::array kRising{80 / 255.0, 125 / 255.0, -120 / 255.0, -145 / 255.0};
    constexpr std::array kSinking{kRising[3], kRising[2], kRising[1], kRising[0]};
    Box outer = grown(cell, frame.width, frame.height);
    outer.height += label_room_;
    ring(outer, cell, {});
    for (int i = 0; i < frame.outer_bevel; ++i)
      ring(grown(outer, -i, -i), grown(outer, -i - 1, -i - 1), kRising);
    for (int i = 0; i < frame.inner_bevel; ++i)
      ring(grown(cell, i + 1, i + 1), grown(cell, i, i), kSinking);
  }

  void put_background_under(Picture& sheet) const {
    sheet.node = job_.evaluator().compute(sheet.node);
    const Colour& colour = settings_.background;
    Picture below =
        picture_of(plan_.texture ? draw::tiled(plan_.texture->node, size_, {})
                                 : solid(size_, channels_for({1, 1, 3}, colour), colour),
                   16);
    if (plan_.has_shadows) {
      const Picture shape = picture_of(
          plan::point(
              sheet.node,
              [](const plan::Pixel& pixel) { return plan::Pixel{pixel.back() * kShadowOpacity}; }),
          16);
      const plan::NodePtr soft = Convolution(shape, {}).blurred({.sigma = kShadowSigma});
      const auto black = [](const plan::Pixel& pixel) { return plan::Pixel{0, pixel[0]}; };
      composite(below, picture_of(plan::point(soft, black), 16), kShadowOffset, kShadowOffset, {});
    }
    composite(below, sheet, 0, 0, {});
    sheet = std::move(below);
  }

  void write_centred(draw::TextBlock text, const Box& box, draw::Painter& painter) const {
    draw::Style style{settings_};
    style.settings.gravity = parse_gravity("Center");
    const draw::Position twice{static_cast<double>(2 * box.x + box.width - size_.width),
                               static_cast<double>(2 * box.y + box.height - size_.height)};
    painter.write(std::move(text), twice * 0.5, {}, style);
  }

  std::span<const Picture> pictures_;
  const SheetPlan& plan_;
  Settings settings_;
  const Job& job_;

  std::vector<draw::TextBlock> labels_;
  draw::TextBlock title_;
  std::int64_t label_line_ = 0;  // the height of a line of a label
  std::int64_t label_room_ = 0;  // under each row
  std::int64_t top_ = 0;         // the room for the title
  Size rim_;                     // the thickness of a border or a frame
  std::vector<Box> cells_;       // inside that
  Size size_;
};

}  // namespace

Picture make_sheet(std::span<const Picture> pictures, const SheetPlan& plan,
                   const Settings& settings, const Job& job) {
  Picture sheet = SheetMaker(pictures, plan, settings, job).make();
  sheet.stored = pictures[0].stored;
  sheet.in_stored_space = false;
  sheet.depth = std::max(8, std::ranges::max_element(pictures, {}, &Picture::depth)->depth);
  return sheet;
}

}  // namespace pixwind::ops
