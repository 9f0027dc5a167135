#include "ops/scans/local_threshold.h"

#include <algorithm>

#include "ops/filter/neighbourhoods.h"
#include "ops/scans/bilevel.h"
#include "ops/scans/components.h"
#include "ops/scans/contrast.h"
#include "ops/scans/grid.h"
#include "ops/scans/ink.h"
#include "ops/scans/otsu.h"
#include "ops/scans/text_lines.h"
#include "plan/samples.h"

namespace pixwind::ops {
namespace {

// These were chosen by the F-measure on pages of the DIBCO contests. Depths are shares of the usual
// one.
constexpr int kUsualDepth = 255 - Contrast::kLevelledInk;
constexpr double kOutline = 0.38;  // of the depth of the stroke's middle
constexpr double kShallowestStroke = 0.7;
constexpr double kShallowestSeed = 0.7;
constexpr double kPaleSharpness = 1.2;  // of the median along the outlines
constexpr std::size_t kFewestPaleLetters = 6;

// Pale letters have weak edges, which are still steep for their depth. So are those of some stains,
// but they do not stand in lines.
void spare_pale_words(const std::vector<Component>& pieces, const std::vector<bool>& sharp,
                      int text_height, std::vector<bool>& doomed) {
  std::vector<Rect> letters;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (doomed[i] && sharp[i] && 2 * pieces[i].height() >= text_height)
      letters.push_back(pieces[i].box);
  }
  for (const TextLines lines(letters, text_height); const TextLine& line : lines.all()) {
    if (line.size() < kFewestPaleLetters) continue;
    Rect box;
    for (const Rect& letter : line) box = hull(box, letter);
    box = grown(box, text_height / 2);
    auto piece = std::ranges::lower_bound(pieces, box.y.begin, {},
                                          [](const Component& each) { return each.box.y.begin; });
    for (; piece != pieces.end() && piece->box.y.begin < box.y.end; ++piece) {
      if (!common_part(piece->box, box).empty()) doomed[piece - pieces.begin()] = false;
    }
  }
}

}  // namespace

plan::NodePtr sharp_ink(const plan::NodePtr& levelled, int stroke_px, int text_height,
                        plan::Evaluator& evaluator) {
  using plan::kWhite;
  using plan::Pixel;
  const auto bits = [](const plan::NodePtr& levels) {
    return plan::levels_as(levels, SampleType::Bit);
  };
  const int reach = std::clamp(stroke_px, 2, 15);
  const plan::NodePtr darkest = evaluator.compute(
      extreme(levelled, Extreme::Least, centred_window(2 * reach + 1, 2 * reach + 1)));
  const plan::NodePtr middles = box_mean(darkest, reach | 1);
  const Ink strokes{
      evaluator.compute(bits(plan::point({levelled, middles}, [](std::span<const Pixel> in) {
        const plan::Value depth = max(kWhite - in[1][0], kShallowestStroke * kUsualDepth);
        return Pixel{if_less(kOutline * depth, kWhite - in[0][0], 0, kWhite)};
      })))};

  const plan::NodePtr edges = evaluator.compute(edge_strength(levelled));
  const Ink inner = strokes.eroded(3, 3);
  const auto median_on_outlines = [&](const plan::NodePtr& levels) {
    const plan::NodePtr outlines =
        painted(levels, Ink{negative(strokes.bits)} | inner, kWhiteColour);
    return quantile(byte_histograms(outlines, evaluator)[0], 0.5, {0, 255});
  };
  const double usual_edge = median_on_outlines(edges);
  const double usual_sharpness = usual_edge / (255 - median_on_outlines(darkest));
  const Band page = evaluator.fetch(strokes.bits, "connected components");
  const Components pieces(page.view);
  const auto having = [&](const std::function<plan::Value(plan::Value, plan::Value)>& least_edge) {
    const plan::NodePtr seeds =
        plan::point({levelled, darkest, edges}, [&](std::span<const Pixel> in) {
          return Pixel{
              if_less(in[2][0], least_edge(kWhite - in[0][0], kWhite - in[1][0]), kWhite, 0)};
        });
    return pieces.touched_by(evaluator.fetch(bits(seeds), {}).view);
  };
  std::vector<bool> doomed = having([&](plan::Value depth, plan::Value) {
    return if_less(depth, kShallowestSeed * kUsualDepth, kWhite, usual_edge);
  });
  doomed.flip();
  const std::vector<bool> sharp = having(
      [&](plan::Value, plan::Value middle) { return kPaleSharpness * usual_sharpness * middle; });
  spare_pale_words(pieces.all(), sharp, text_height, doomed);
  pieces.erase(doomed, page.view);
  return plan::input(page);
}

}  // namespace pixwind::ops
