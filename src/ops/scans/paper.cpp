#include "ops/scans/paper.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "ops/filter/neighbourhoods.h"
#include "ops/scans/bilevel.h"
#include "ops/scans/components.h"
#include "ops/scans/grid.h"
#include "ops/scans/ink.h"
#include "plan/samples.h"

namespace pixwind::ops {
namespace {

using plan::NodePtr;
using plan::Pixel;

constexpr int kSmallestPicture = 12;    // cells a side: a third of an inch
constexpr double kDarkestPaper = 0.22;  // of the brightest; what is darker stays dark
constexpr double kLightestPanel = 0.6;
constexpr double kSolidInk = 0.3;         // a headline or a logo, and no stain
constexpr double kDimmestLetters = 0.75;  // on a panel

// One flat, dark tone and a light one, with little between: lettering, which dithering would spoil.
bool has_two_tones(const ImageView& samples, const Rect& cells, int paper) {
  const int dark = quantile(count_levels(samples, cells), 0.25);
  std::int64_t flat = 0;
  std::int64_t light = 0;
  for (int y = cells.y.begin; y < cells.y.end; ++y) {
    for (int x = cells.x.begin; x < cells.x.end; ++x) {
      const auto level = static_cast<int>(samples.row(y)[x]);
      flat += std::abs(level - dark) < 0.05 * paper ? 1 : 0;
      light += level > kDimmestLetters * paper ? 1 : 0;
    }
  }
  const bool is_dark = dark < kLightestPanel * paper;
  return is_dark && static_cast<double>(flat + light) > 0.9 * cells.area();
}

Rect in_pixels(const Rect& cells, int cell_px, const Layout& page) {
  return {overlap({cells.x.begin * cell_px, cells.x.end * cell_px}, {0, page.width}),
          overlap({cells.y.begin * cell_px, cells.y.end * cell_px}, {0, page.height})};
}

// The share of a rectangle's outline that is ink.
double inked_outline(const ImageView& bits, const Rect& rect) {
  int ink = 0;
  for (int x = rect.x.begin; x < rect.x.end; ++x) {
    for (const int y : {rect.y.begin, rect.y.end - 1}) ink += is_white(bits.row(y), x) ? 0 : 1;
  }
  for (int y = rect.y.begin; y < rect.y.end; ++y) {
    for (const int x : {rect.x.begin, rect.x.end - 1}) ink += is_white(bits.row(y), x) ? 0 : 1;
  }
  return ink / (2.0 * (rect.x.size() + rect.y.size()));
}

}  // namespace

Paper::Paper(const NodePtr& gray, int dpi, plan::Evaluator& evaluator,
             const std::optional<Ink>& unseen)
    : cell_px_(2 * std::max(1, (dpi + 37) / 75)) {
  // Closing wipes out the strokes, and keeps the edges of shadows where they are.
  const Rect strokes = centred_window(9, 9);
  const NodePtr lightest = extreme(every_nth(gray, cell_px_ / 2), Extreme::Greatest, strokes);
  const NodePtr smooth = box_mean(extreme(lightest, Extreme::Least, strokes), 3);
  grid_ =
      evaluator.fetch(every_nth(plan::levels_as(smooth, SampleType::U8), 2), "finding pictures");
  if (unseen) extend_over(evaluator.fetch(every_nth(unseen->bits, cell_px_), {}).view);

  const Rect all{{0, grid_.view.layout.width}, {0, grid_.view.layout.height}};
  level_ = std::max(1, quantile(count_levels(grid_.view, all), 0.95));
  const Band rough = find_rough_cells(evaluator);
  std::optional<Band> samples;
  for (const Rect& cells : find_pictures(rough.view)) {
    if (!samples) samples = evaluator.fetch(every_nth(gray, cell_px_), {});
    if (is_written_on(grown(cells, -5), rough.view, samples->view)) continue;
    paper_over(cells);
    if (has_two_tones(samples->view, cells, level_)) continue;
    pictures_.push_back(in_pixels(cells, cell_px_, gray->layout));
  }
  paper_over_panels(evaluator);
  if (const int darkest = darkest_paper(rough.view); darkest > 0) {
    evenness_ = std::min(1.0, 1.0 * darkest / level_);
  }
}

// Edges, black areas and the page's rim, where a scanner leaves its marks, are no shadow.
int Paper::darkest_paper(const ImageView& rough) const {
  const Layout& cells = rough.layout;
  Histogram counts{};
  for (int y = cells.height / 12; y < cells.height - cells.height / 12; ++y) {
    for (int x = cells.width / 12; x < cells.width - cells.width / 12; ++x) {
      if (is_white(rough.row(y), x) && at(x, y) > kDarkestPaper * level_) ++counts[at(x, y)];
    }
  }
  return quantile(counts, 0.02);
}

std::uint8_t& Paper::at(int x, int y) const {
  return reinterpret_cast<std::uint8_t*>(grid_.view.row(y))[x];
}

void Paper::extend_over(const ImageView& unseen) const {
  const Layout& cells = unseen.layout;
  Span rows;
  for (int y = 0; y < cells.height; ++y) {
    Span seen;
    for (int x = 0; x < cells.width; ++x) {
      if (is_white(unseen.row(y), x)) seen = hull(seen, {x, x + 1});
    }
    if (seen.empty()) continue;
    rows = hull(rows, {y, y + 1});
    for (int x = 0; x < cells.width; ++x) at(x, y) = at(std::clamp(x, seen.begin, seen.end - 1), y);
  }
  for (int y = 0; y < cells.height && !rows.empty(); ++y) {
    for (int x = 0; x < cells.width; ++x) at(x, y) = at(x, std::clamp(y, rows.begin, rows.end - 1));
  }
}

// Dark strokes on a smooth ground are writing, on paper that lies in a shadow.
bool Paper::is_written_on(const Rect& cells, const ImageView& rough,
                          const ImageView& samples) const {
  constexpr double kMostRough = 0.15;
  constexpr double kLeastInk = 0.02;
  double uneven = 0;
  double inked = 0;
  for (int y = cells.y.begin; y < cells.y.end; ++y) {
    for (int x = cells.x.begin; x < cells.x.end; ++x) {
      if (!is_white(rough.row(y), x)) ++uneven;
      if (level_at(samples, x, y) < kDimmestLetters * at(x, y)) ++inked;
    }
  }
  return uneven < kMostRough * cells.area() && inked > kLeastInk * cells.area();
}

bool Paper::varies_inside(const Rect& cells) const {
  const Histogram counts = count_levels(grid_.view, cells);
  return quantile(counts, 0.9) - quantile(counts, 0.1) > 0.15 * level_;
}

Band Paper::find_rough_cells(plan::Evaluator& evaluator) const {
  const NodePtr grid = plan::input(grid_);
  const NodePtr gentle = plan::point({grid, box_mean(grid, 7)}, [&](std::span<const Pixel> in) {
    const plan::Value allowed = 0.06 * max(in[1][0], kDarkestPaper * level_);
    return Pixel{if_less(allowed, abs(in[0][0] - in[1][0]), 0, plan::kWhite)};
  });
  return evaluator.fetch(Ink{plan::levels_as(gentle, SampleType::Bit)}.closed_safely(4, 4).bits,
                         {});
}

// Light changes gently, or along a single edge. A picture is rough all over, or has an edge all
// round and, unlike a tinted box of text, no one level inside.
std::vector<Rect> Paper::find_pictures(const ImageView& rough) const {
  const double page_cells = 1.0 * rough.layout.width * rough.layout.height;
  std::vector<Rect> found;
  for (const Components parts(rough); const Component& part : parts.all()) {
    if (std::min(part.width(), part.height()) < kSmallestPicture) continue;
    const bool is_framed = part.box.area() < 0.7 * page_cells &&
                           inked_outline(rough, grown(part.box, -2)) > 0.6 &&
                           varies_inside(grown(part.box, -5));
    if (is_framed || static_cast<double>(part.area) > 0.5 * part.box.area())
      found.push_back(part.box);
  }
  return found;
}

void Paper::paper_over(const Rect& cells) const {
  const bool has_left = cells.x.begin > 0;
  const bool has_right = cells.x.end < grid_.view.layout.width;
  for (int y = cells.y.begin; y < cells.y.end; ++y) {
    const int right = has_right ? at(cells.x.end, y) : has_left ? at(cells.x.begin - 1, y) : level_;
    const int left = has_left ? at(cells.x.begin - 1, y) : right;
    for (int i = 0; i < cells.x.size(); ++i) {
      at(cells.x.begin + i, y) = left + (right - left) * (i + 1) / (cells.x.size() + 1);
    }
  }
}

// A dark panel with light letters is no shadow, and brightening it would drown them. It has bright
// gaps that are too narrow for paper, and unlike a hand's shadow it keeps off the page's edges.
void Paper::paper_over_panels(plan::Evaluator& evaluator) const {
  const Ink dark{white_above(plan::input(grid_), static_cast<int>(kLightestPanel * level_))};
  const Band filled =
      evaluator.fetch(dark.closed_safely(kSmallestPicture, kSmallestPicture).bits, {});
  const Rect all{{0, filled.view.layout.width}, {0, filled.view.layout.height}};
  for (const Components parts(filled.view); const Component& part : parts.all()) {
    const Rect cells = grown(part.box, 2);
    if (overlap(cells.x, all.x) != cells.x || overlap(cells.y, all.y) != cells.y) continue;
    if (static_cast<double>(part.area) < 0.4 * part.box.area()) continue;
    std::int64_t bright = 0;
    for (int y = cells.y.begin; y < cells.y.end; ++y) {
      for (int x = cells.x.begin; x < cells.x.end; ++x) {
        if (!is_white(filled.view.row(y), x) && at(x, y) > kDimmestLetters * level_) ++bright;
      }
    }
    const bool has_letters = bright >= 2 * kSmallestPicture && 200 * bright >= part.area;
    const bool is_ink = quantile(count_levels(grid_.view, part.box), 0.25) < kSolidInk * level_;
    if (has_letters || is_ink) paper_over(cells);
  }
}

NodePtr Paper::gain(const Layout& page) const {
  const NodePtr gains = plan::point(plan::input(grid_), [&](const Pixel& paper) {
    return Pixel{kEvenLevel / max(paper[0], kDarkestPaper * level_)};
  });
  return spread_over(gains, cell_px_, page);
}

NodePtr Paper::evened(const NodePtr& picture) const {
  const Layout& page = picture->layout;
  return plan::point({picture, gain(page)}, [&](std::span<const Pixel> in) {
    Pixel result = in[0];
    for (int c = 0; c < page.colour_channels(); ++c)
      result[c] = min(result[c] * in[1][0], plan::kWhite);
    return result;
  });
}

std::vector<Rect> find_halftones(const NodePtr& held_bits, int dpi, plan::Evaluator& evaluator) {
  // Text always leaves a cell empty, between its words or its lines.
  const int cell_px = grid_step(dpi);
  const NodePtr inked = extreme(held_bits, Extreme::Least, {{0, cell_px}, {0, cell_px}});
  const Ink dense = Ink{every_nth(inked, cell_px)}.opened(kSmallestPicture, kSmallestPicture);
  const Band cells = evaluator.fetch(dense.bits, "finding pictures");

  std::vector<Rect> found;
  for (const Components parts(cells.view); const Component& part : parts.all()) {
    // The box around a dark border would be the whole page.
    if (static_cast<double>(part.area) < 0.3 * part.box.area()) continue;
    found.push_back(in_pixels(grown(part.box, 2), cell_px, held_bits->layout));
  }
  return found;
}

}  // namespace pixwind::ops
