#include "ops/draw/coverage.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/watch.h"
#include "ops/draw/libraries.h"

namespace pixwind::ops::draw {
namespace {

// Cairo's coordinates have 23 bits before the point, and it takes differences of them.
constexpr double kFarthestCoordinate = 4e6;
constexpr double kMostDashes = 1e5;

// Coverage is made in tiles of a fixed size, so that it does not depend on who reads how many rows.
// Cairo takes at most 32767 columns.
constexpr int kTileRows = 64;
constexpr int kTileColumns = 16384;

Rect common_part(const Rect& a, const Rect& b) {
  return {overlap(a.x, b.x), overlap(a.y, b.y)};
}

void check_dashes(const Path& path, const Pen& pen) {
  if (pen.dashes.empty()) return;
  const std::vector<Position>& positions = path.positions();
  double length = 0;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const Position run = positions[(i + 1) % positions.size()] - positions[i];
    length += std::hypot(run.x, run.y);
  }
  const double period = std::accumulate(pen.dashes.begin(), pen.dashes.end(), 0.0);
  if (length * static_cast<double>(pen.dashes.size()) > kMostDashes * period) {
    fail(ErrorCode::Limit, "a stroke has more than {} dashes", kMostDashes);
  }
}

void trace(const Path& path, cairo_t* context) {
  const Cairo& api = cairo();
  const Position* p = path.positions().data();
  for (const Path::Verb verb : path.verbs()) {
    if (verb == Path::Verb::Close) {
      api.cairo_close_path(context);
    } else if (verb == Path::Verb::Curve) {
      api.cairo_curve_to(context, p[0].x, p[0].y, p[1].x, p[1].y, p[2].x, p[2].y);
      p += 3;
    } else {
      (verb == Path::Verb::Move ? api.cairo_move_to : api.cairo_line_to)(context, p->x, p->y);
      ++p;
    }
  }
}

// How much of each pixel of `tile` the mark covers, out of 255.
void cover(const Mark& mark, const Rect& tile, std::uint8_t* coverage, int stride) {
  const Cairo& api = cairo();
  const std::unique_ptr<cairo_surface_t, void (*)(cairo_surface_t*)> surface(
      api.cairo_image_surface_create_for_data(coverage, CAIRO_FORMAT_A8, tile.x.size(),
                                              tile.y.size(), stride),
      api.cairo_surface_destroy);
  const std::unique_ptr<cairo_t, void (*)(cairo_t*)> owner(api.cairo_create(surface.get()),
                                                           api.cairo_destroy);
  cairo_t* const context = owner.get();
  const Transform& t = mark.transform;
  const cairo_matrix_t matrix{t.sx, t.rx, t.ry, t.sy, t.tx - tile.x.begin, t.ty - tile.y.begin};
  api.cairo_set_matrix(context, &matrix);
  api.cairo_set_antialias(context, mark.antialias ? CAIRO_ANTIALIAS_GRAY : CAIRO_ANTIALIAS_NONE);
  trace(*mark.path, context);
  if (mark.inside != Mark::Inside::None) {
    api.cairo_set_fill_rule(context, mark.inside == Mark::Inside::NonZero
                                         ? CAIRO_FILL_RULE_WINDING
                                         : CAIRO_FILL_RULE_EVEN_ODD);
    api.cairo_fill_preserve(context);
  }
  if (const std::optional<Pen>& pen = mark.pen) {
    api.cairo_set_line_width(context, pen->width);
    api.cairo_set_line_cap(context, static_cast<cairo_line_cap_t>(pen->cap));
    api.cairo_set_line_join(context, static_cast<cairo_line_join_t>(pen->join));
    api.cairo_set_miter_limit(context, pen->miter_limit);
    api.cairo_set_dash(context, pen->dashes.data(), static_cast<int>(pen->dashes.size()),
                       pen->dash_offset);
    api.cairo_stroke(context);
  }
  api.cairo_surface_flush(surface.get());
  if (const cairo_status_t status = api.cairo_status(context); status != CAIRO_STATUS_SUCCESS) {
    fail(ErrorCode::Limit, "cannot draw a shape: {}", api.cairo_status_to_string(status));
  }
}

// Lays a colour over a run of premultiplied pixels.
template <int kChannels>
void paint_run(const std::uint8_t* coverage, int count, const Colour& colour, std::uint16_t* out) {
  const auto wide = [](double level) {
    return static_cast<std::uint32_t>(std::lround(std::clamp(level, 0.0, 255.0) * 257));
  };
  std::array<std::uint32_t, 4> target{wide(colour.red), wide(colour.green), wide(colour.blue)};
  target[kChannels - 1] = 65535;
  const std::uint32_t opacity = wide(colour.alpha);
  for (int x = 0; x < count; ++x, out += kChannels) {
    if (coverage[x] == 0) continue;
    const std::uint32_t share = (opacity * coverage[x] + 127) / 255;
    for (int c = 0; c < kChannels; ++c) {
      out[c] = static_cast<std::uint16_t>(
          share == 65535 ? target[c]
                         : (target[c] * share + out[c] * (65535 - share) + 32767) / 65535);
    }
  }
}

/// The rows of a layer of marks.
class MarkRows : public RowSource {
 public:
  MarkRows(std::vector<Mark> marks, const Rect& area, int channels)
      : marks_(std::move(marks)),
        area_(area),
        info_{{area.x.size(), area.y.size(), channels, SampleType::U16}, 16},
        rows_{area.y.begin, area.y.begin},
        next_row_(area.y.begin) {
    for (const Mark& mark : marks_) reaches_.push_back(reach_of(mark, {area.x.end, area.y.end}));
  }

  const PictureInfo& info() const override { return info_; }

  void read(const MutableImageView& rows) override {
    for (int y = 0; y < rows.layout.height; ++y, ++next_row_) {
      if (next_row_ == rows_.end) paint_next_rows();
      std::memcpy(rows.row(y), pixel(area_.x.begin, next_row_), info_.layout.row_bytes());
    }
  }

 private:
  std::uint16_t* pixel(int x, int y) {
    const std::size_t row = y - rows_.begin;
    return &samples_[(row * area_.x.size() + (x - area_.x.begin)) * info_.layout.channels];
  }

  void paint_next_rows() {
    rows_ = {rows_.end, std::min(rows_.end + kTileRows, area_.y.end)};
    samples_.assign(std::size_t{1} * rows_.size() * area_.x.size() * info_.layout.channels, 0);
    for (std::size_t i = 0; i < marks_.size(); ++i) {
      const Rect part = common_part(reaches_[i], {area_.x, rows_});
      for (int x = part.x.begin; !part.empty() && x < part.x.end; x += kTileColumns) {
        check_cancelled();
        paint(marks_[i], {{x, std::min(x + kTileColumns, part.x.end)}, part.y});
      }
    }
  }

  void paint(const Mark& mark, const Rect& tile) {
    const int stride = round_up(tile.x.size(), 4);
    coverage_.assign(std::size_t{1} * stride * tile.y.size(), 0);
    cover(mark, tile, coverage_.data(), stride);
    const auto paint_row = info_.layout.channels == 2 ? paint_run<2> : paint_run<4>;
    for (int y = 0; y < tile.y.size(); ++y) {
      paint_row(&coverage_[std::size_t{1} * y * stride], tile.x.size(), mark.colour,
                pixel(tile.x.begin, tile.y.begin + y));
    }
  }

  std::vector<Mark> marks_;
  std::vector<Rect> reaches_;
  Rect area_;
  PictureInfo info_;
  Span rows_;  // of the picture, that `samples_` holds
  int next_row_;
  std::vector<std::uint16_t> samples_;
  std::vector<std::uint8_t> coverage_;
};

}  // namespace

Rect reach_of(const Mark& mark, Size size) {
  const Transform& t = mark.transform;
  if (mark.path->empty() || t.expansion() < 1e-9) return {};
  double margin = 1;
  if (const std::optional<Pen>& pen = mark.pen) {
    check_dashes(*mark.path, *pen);
    const double spike = pen->join == Pen::Join::Miter ? std::max(pen->miter_limit, 1.5) : 1.5;
    margin += spike * pen->width / 2 * std::max(std::hypot(t.sx, t.ry), std::hypot(t.rx, t.sy));
  }
  Position least{kFarthestCoordinate, kFarthestCoordinate};
  Position most = least * -1;
  for (const Position position : mark.path->positions()) {
    const Position p = t(position);
    if (!(std::abs(p.x) + std::abs(p.y) + margin < kFarthestCoordinate)) {
      fail(ErrorCode::Limit, "a shape reaches more than {} pixels from the picture's corner",
           kFarthestCoordinate);
    }
    least = {std::min(least.x, p.x), std::min(least.y, p.y)};
    most = {std::max(most.x, p.x), std::max(most.y, p.y)};
  }
  const auto span = [&](double low, double high) {
    return Span{static_cast<int>(std::floor(low - margin)),
                static_cast<int>(std::ceil(high + margin))};
  };
  return common_part({span(least.x, most.x), span(least.y, most.y)},
                     {{0, size.width}, {0, size.height}});
}

plan::NodePtr layer_of_marks(std::vector<Mark> marks, const Rect& area, bool is_gray) {
  cairo();  // so that its absence is reported before any output is begun
  return picture_of(std::make_unique<MarkRows>(std::move(marks), area, is_gray ? 2 : 4)).node;
}

}  // namespace pixwind::ops::draw
