#include "ops/scans/clean/preparing.h"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "ops/filter/neighbourhoods.h"
#include "ops/geometry/resizing.h"
#include "plan/samples.h"

namespace pixwind::ops {

using plan::NodePtr;
using plan::Pixel;

namespace {

constexpr int kFaintestColour = 36;  // levels; yellowed paper and lamplight vary by less

plan::Value chroma_of(const Pixel& p) {
  return max(max(p[0], p[1]), p[2]) - min(min(p[0], p[1]), p[2]);
}

// The colours with the paper's tint taken out, and its luma kept.
plan::NodePtr on_gray_paper(const plan::NodePtr& colours, const Colour& paper) {
  return plan::point(colours, [&](const plan::Pixel& p) {
    const plan::Value level = luma({paper.red, paper.green, paper.blue});
    return plan::Pixel{p[0] * (level / std::max(paper.red, 1.0)),
                       p[1] * (level / std::max(paper.green, 1.0)),
                       p[2] * (level / std::max(paper.blue, 1.0))};
  });
}

// Whether an area as large as a letter has channels that lie more than `levels` apart.
bool has_chroma(const NodePtr& colours, int levels, int dpi, plan::Evaluator& evaluator) {
  const NodePtr vivid = plan::point(colours, [&](const Pixel& p) {
    return Pixel{if_less(levels, chroma_of(p), plan::kWhite, 0)};
  });
  return std::cmp_greater(evaluator.tally(plan::levels_as(vivid, SampleType::U8)).counts[255],
                          dpi * dpi / 400);
}

}  // namespace

std::optional<std::string> square_pixels(Picture& picture, const Limits& limits) {
  std::optional<Resolution>& resolution = picture.metadata.resolution;
  if (!resolution || !(resolution->x > 0 && resolution->y > 0)) return std::nullopt;
  const double ratio = resolution->x / resolution->y;
  const double stretch = std::max(ratio, 1 / ratio);
  if (stretch < 1.25 || stretch > 4.5) return std::nullopt;
  // A fax of 204x98 is taken as two to one.
  const double factor =
      std::fabs(stretch / std::round(stretch) - 1) < 0.07 ? std::round(stretch) : stretch;
  Size size = size_of(picture);
  int& side = ratio > 1 ? size.height : size.width;
  side = static_cast<int>(std::lround(side * factor));
  limits.check_size(size.width, size.height, "the page with square pixels");
  const Resolution before = *resolution;
  sample(picture, size);
  (ratio > 1 ? resolution->y : resolution->x) *= factor;
  return fmt::format("squared the pixels, from {:g}x{:g} to {:g}x{:g}", before.x, before.y,
                     resolution->x, resolution->y);
}

bool has_colour(const NodePtr& colours, int dpi, plan::Evaluator& evaluator) {
  constexpr int kFaintestTint = 12;  // levels; JPEG leaves less than that around black letters
  return has_chroma(colours, kFaintestTint, dpi, evaluator);
}

bool has_coloured_marks(const NodePtr& colours, const Colour& paper, int dpi,
                        plan::Evaluator& evaluator) {
  return has_chroma(on_gray_paper(colours, paper), kFaintestColour, dpi, evaluator);
}

NodePtr coloured_like(const NodePtr& gray, const NodePtr& colours, const Colour& paper) {
  const NodePtr result =
      plan::point({gray, on_gray_paper(colours, paper)}, [](std::span<const Pixel> in) {
        // The lighter a pixel is, the more of a faint tint counts as the paper's own.
        const plan::Value lightness = in[0][0] * (1 / plan::kWhite);
        const plan::Value faint = fma(lightness * lightness, kFaintestColour * 2.0 / 3, 1);
        const plan::Value share = clamp(chroma_of(in[1]) / faint - 1, 0, 1);
        Pixel pixel;
        for (const plan::Value& level : in[1])
          pixel.push_back(fma(level - luma(in[1]), share, in[0][0]));
        return pixel;
      });
  return plan::levels_as(result, SampleType::U8);
}

NodePtr with_dark_ink(const NodePtr& colours, const NodePtr& gray, int dpi,
                      plan::Evaluator& evaluator) {
  constexpr int kVividInk = 60;  // levels from its gray down to its darkest channel
  const NodePtr darkest = plan::levels_as(
      plan::point(colours, [](const Pixel& p) { return Pixel{min(min(p[0], p[1]), p[2])}; }),
      SampleType::U8);
  const auto darkens_a_letter = [&](const NodePtr& levels) {
    const NodePtr vivid = plan::point({gray, levels}, [](std::span<const Pixel> in) {
      return Pixel{if_less(kVividInk, in[0][0] - in[1][0], plan::kWhite, 0)};
    });
    const auto pixels = evaluator.tally(plan::levels_as(vivid, SampleType::U8)).counts[255];
    return std::cmp_greater(pixels, dpi * dpi / 400);
  };
  if (!darkens_a_letter(darkest)) return nullptr;

  // Closing wipes out dark strokes, and opening then the light letters of a coloured panel.
  const Rect stroke = centred_window(dpi / 15 | 1, dpi / 15 | 1);
  const Rect line = centred_window(dpi / 3 | 1, dpi / 3 | 1);
  const auto paper = [&](const NodePtr& levels) {
    const NodePtr closed =
        extreme(extreme(levels, Extreme::Greatest, stroke), Extreme::Least, stroke);
    return extreme(extreme(closed, Extreme::Least, line), Extreme::Greatest, line);
  };
  const NodePtr darkened =
      plan::point({gray, paper(gray), darkest, paper(darkest)}, [](std::span<const Pixel> in) {
        return Pixel{min(in[0][0], in[1][0] - (in[3][0] - in[2][0]))};
      });
  const NodePtr levels = evaluator.compute(plan::levels_as(darkened, SampleType::U8));
  return darkens_a_letter(levels) ? levels : nullptr;
}

}  // namespace pixwind::ops
