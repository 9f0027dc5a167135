#include "ops/scans/preparing.h"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "ops/filter/neighbourhoods.h"
#include "ops/geometry/resizing.h"
#include "plan/samples.h"

namespace pixwind::ops {

using plan::NodePtr;
using plan::Pixel;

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
