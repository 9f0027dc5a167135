#include "ops/scans/contrast.h"

#include <algorithm>
#include <numeric>

#include "ops/filter/neighbourhoods.h"
#include "ops/scans/grid.h"
#include "ops/scans/otsu.h"
#include "plan/samples.h"

namespace pixwind::ops {
namespace {

// These were chosen by the F-measure on pages of the DIBCO contests, and by Tesseract's errors on
// receipts of the SROIE contest.
constexpr int kLeastPaperDpi = 300;  // a stated resolution is often too low for the pen's width
constexpr double kGrainSigma = 0.7;  // pixels: the blur that takes off a sensor's noise
constexpr int kLeastDepth = 24;      // levels; what is fainter is never made black
constexpr int kGrainsToInk = 6;
constexpr double kPalestWriting = 0.22;  // of the usual depth
constexpr double kPaleWriting = 0.65;
constexpr double kLeastSharpness = 0.95;  // of the usual ink's: the back of the sheet is blurred
constexpr int kFewestPaleCells = 5;       // among 25: a word, and no lone blot

// The extreme of the square around every `side`th pixel.
Band cell_extremes(const plan::NodePtr& picture, Extreme which, int side,
                   plan::Evaluator& evaluator) {
  return evaluator.fetch(every_nth(extreme(picture, which, centred_window(side, side)), side), {});
}

template <class Visit>
void each_cell(const Rect& cells, const Visit& visit) {
  for (int y = cells.y.begin; y < cells.y.end; ++y) {
    for (int x = cells.x.begin; x < cells.x.end; ++x) visit(x, y);
  }
}

Histogram levels_around(const ImageView& cells, int x, int y, int reach) {
  return count_levels(cells,
                      common_part(grown({{x, x + 1}, {y, y + 1}}, reach), whole_of(cells.layout)));
}

}  // namespace

Contrast::Contrast(const plan::NodePtr& gray, int dpi, const std::optional<Ink>& unseen,
                   plan::Evaluator& evaluator)
    : paper_(gray, std::max(dpi, kLeastPaperDpi), evaluator, unseen),
      soft_(softened(plan::levels_as(paper_.evened(gray), SampleType::U8), kGrainSigma)),
      cell_px_(std::max(dpi, 200) / 14) {
  soft_ = evaluator.compute(unseen ? painted(soft_, *unseen, kWhiteColour) : soft_);
  measure_levels(evaluator);
  find_pale_writing(evaluator);
  for (const Rect& picture : paper_.pictures()) {
    const Rect cells{{picture.x.begin / cell_px_, picture.x.end / cell_px_ + 2},
                     {picture.y.begin / cell_px_, picture.y.end / cell_px_ + 2}};
    each_cell(common_part(cells, whole_of(depths_.view.layout)),
              [&](int x, int y) { depths_.view.row(y)[x] = static_cast<std::byte>(white_); });
  }
}

void Contrast::measure_levels(plan::Evaluator& evaluator) {
  const Band samples = evaluator.fetch(every_nth(soft_, 3), {});
  const Rect all = whole_of(samples.view.layout);
  Histogram counts = count_levels(samples.view, all);
  for (const Rect& picture : paper_.pictures()) {
    const Rect part{{picture.x.begin / 3, picture.x.end / 3},
                    {picture.y.begin / 3, picture.y.end / 3}};
    const Histogram inside = count_levels(samples.view, part);
    for (int level = 0; level < 256; ++level)
      counts[level] -= std::min(counts[level], inside[level]);
  }
  counts[255] = 0;  // evened paper is never so light
  white_ = quantile(counts, 0.5, {2 * Paper::kEvenLevel / 3, 256});
  // Only the paper is lighter than its median. Of a normal spread, 68% lie within one deviation.
  grain_ = quantile(counts, 0.68, {white_, 256}) - white_;
  const int lightest_ink =
      std::min(otsu_threshold(counts), white_ - std::max(kLeastDepth / 2, 4 * grain_));
  const Span ink{0, std::max(lightest_ink, 0) + 1};
  const int surely_ink = std::max(0, white_ - std::max(kLeastDepth * 5 / 6, kGrainsToInk * grain_));
  has_ink_ = std::accumulate(counts.begin(), counts.begin() + surely_ink, 0.0) > cell_px_;
  depth_ = has_ink_ ? white_ - quantile(counts, 0.25, ink) : white_ / 2;
  depth_ = std::min(white_, std::max({depth_, kLeastDepth, kGrainsToInk * grain_}));
}

// Blank paper takes the usual depth, so that its creases and stains are not brought out.
void Contrast::find_pale_writing(plan::Evaluator& evaluator) {
  const Band writing = cell_extremes(soft_, Extreme::Least, cell_px_, evaluator);
  const ImageView& cells = writing.view;
  const Rect all = whole_of(cells.layout);
  depths_ = Band::allocate(cells.layout, all.y);
  const auto set = [](const Band& band, int x, int y, int level) {
    band.view.row(y)[x] = static_cast<std::byte>(level);
  };
  const auto deepest = [&](int x, int y, int reach) {
    int most = 0;
    each_cell(common_part(grown({{x, x + 1}, {y, y + 1}}, reach), all),
              [&](int i, int j) { most = std::max(most, level_at(cells, i, j)); });
    return most;
  };

  // From here on `writing` has each cell's depth, or 0 if it holds no writing.
  const double faintest =
      std::max({kPalestWriting * depth_, 1.0 * kLeastDepth, 1.0 * kGrainsToInk * grain_});
  each_cell(all, [&](int x, int y) {
    const int depth = white_ - level_at(cells, x, y);
    set(writing, x, y, depth >= faintest ? depth : 0);
    set(depths_, x, y, depth_);
  });
  const auto is_pale = [&](int x, int y) {
    return level_at(cells, x, y) > 0 && deepest(x, y, 1) < kPaleWriting * depth_;
  };
  std::vector<std::pair<int, int>> pale;
  each_cell(all, [&](int x, int y) {
    if (is_pale(x, y)) pale.emplace_back(x, y);
  });
  if (std::ssize(pale) < kFewestPaleCells) return;

  const Band edges = cell_extremes(edge_strength(soft_), Extreme::Greatest, cell_px_, evaluator);
  const auto sharpness = [&](int x, int y) {
    return 1.0 * level_at(edges.view, x, y) / level_at(cells, x, y);
  };
  std::vector<double> usual;
  each_cell(all, [&](int x, int y) {
    if (level_at(cells, x, y) >= kPaleWriting * depth_) usual.push_back(sharpness(x, y));
  });
  const double least_sharpness = kLeastSharpness * median_of(usual);
  for (const auto& [x, y] : pale) {
    if (sharpness(x, y) < least_sharpness) set(writing, x, y, 0);
  }
  for (const auto& [x, y] : pale) {
    const Histogram near = levels_around(cells, x, y, 2);
    if (std::accumulate(near.begin() + 1, near.end(), 0.0) < kFewestPaleCells)
      set(writing, x, y, 0);
  }

  const auto kept =
      static_cast<double>(std::ranges::count_if(pale, [&](const std::pair<int, int>& cell) {
        return level_at(cells, cell.first, cell.second) > 0;
      }));
  pale_share_ = kept / std::max(1.0, kept + static_cast<double>(usual.size()));
  each_cell(all, [&](int x, int y) {
    const int near = deepest(x, y, 1);
    if (near > 0 && near < kPaleWriting * depth_ && (is_pale(x, y) || level_at(cells, x, y) == 0)) {
      set(depths_, x, y, near);
    }
  });
}

plan::NodePtr Contrast::stretched(const plan::NodePtr& evened, int ink_level,
                                  double faded_out) const {
  const int white = white_ - grain_;
  const plan::NodePtr gains = plan::point(plan::input(depths_), [&](const plan::Pixel& depth) {
    return plan::Pixel{(255.0 - ink_level) / max(depth[0] - grain_, 1)};
  });
  const plan::NodePtr levels = plan::point(
      {evened, spread_over(gains, cell_px_, evened->layout)}, [&](std::span<const plan::Pixel> in) {
        const plan::Value level = fma(in[0][0] - white, in[1][0], plan::kWhite);
        return plan::Pixel{faded_out > 0 ? (level - ink_level) * (1 / (1 - faded_out)) + ink_level
                                         : level};
      });
  return plan::levels_as(levels, SampleType::U8);
}

}  // namespace pixwind::ops
