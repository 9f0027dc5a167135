#include <cmath>

#include "ops/arguments/arguments.h"
#include "ops/geometry/orientation.h"
#include "ops/geometry/rotation.h"
#include "ops/scans/bilevel.h"
#include "ops/scans/skew.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

Action parse_rotate(Words words) {
  const Numbers n = parse_numbers(words[0], "an angle in degrees", 1);
  const double degrees = std::fmod(in_range(n.get(0, 0), -1e9, 1e9, "the angle"), 360);
  return each_picture([=](Picture& picture, const Settings& settings) {
    const Size size = size_of(picture);
    if ((n.has('>') && size.width <= size.height) || (n.has('<') && size.width >= size.height)) {
      return;
    }
    if (std::fabs(std::remainder(degrees, 90)) < 1e-10) {
      constexpr std::array kQuarters{Turn::None, Turn::Clockwise, Turn::Half, Turn::Anticlockwise};
      return turn(picture, kQuarters[modulo(static_cast<int>(std::lround(degrees / 90)), 4)]);
    }
    const Canvas page = picture.page;
    rotate(picture, {size, degrees, size.width / 2.0, size.height / 2.0, settings.limits()},
           settings.background);
    picture.page.x += page.x;
    picture.page.y += page.y;
  });
}

// Black where any colour lies below `level`.
plan::NodePtr ink_below(const plan::NodePtr& picture, double level) {
  if (picture->layout.type == SampleType::U8 && level <= 255) {
    plan::Threshold threshold;
    std::fill_n(threshold.least.begin(), picture->layout.colour_channels(),
                static_cast<int>(std::ceil(std::max(level, 0.0))));
    return plan::threshold(picture, threshold);
  }
  const plan::NodePtr white = plan::point(picture, [&](const plan::Pixel& p) {
    const plan::Value darkest = p.size() < 3 ? p[0] : min(min(p[0], p[1]), p[2]);
    return plan::Pixel{if_less(darkest, level, 0, plan::kWhite)};
  });
  return plan::levels_as(white, SampleType::Bit);
}

void deskew(Picture& picture, double level, const Settings& settings, plan::Evaluator& evaluator) {
  picture.node = evaluator.hold(picture.node);
  const double degrees =
      find_skew(evaluator.fetch(ink_below(picture.node, level), "finding the skew").view)
          .value_or(0);
  picture.properties["deskew:angle"] = fmt::format("{:.6g}", degrees);
  picture.findings.push_back(fmt::format("-deskew: turned {:.2f} degrees clockwise", degrees));
  if (degrees == 0) return;
  const bool bilevel = picture.layout().type == SampleType::Bit;
  const int depth = picture.depth;
  rotate(picture, {size_of(picture), degrees, 0, 0, settings.limits()}, settings.background);
  if (bilevel && depth == 1 && picture.layout().channels == 1) {
    set_gray(picture, plan::levels_as(picture.node, SampleType::Bit), 1);
  }
}

Action parse_deskew(Words words) {
  const Numbers n = parse_numbers(words[0], "a threshold such as 40%", 1);
  const double given = in_range(n.get(0, 0), 0, 1e9, "the threshold");
  return each_picture([level = n.as_quantum(given) / plan::kU16PerLevel](
                          Picture& picture, const Settings& settings, plan::Evaluator& evaluator) {
    deskew(picture, level, settings, evaluator);
  });
}

}  // namespace

void declare_rotate(Options& options) {
  options.push_back({
      .name = "-rotate",
      .arguments = "DEGREES",
      .summary = "Turn clockwise",
      .details =
          "Quarter turns copy the pixels. Any other angle enlarges the picture, and fills the\n"
          "corners with -background. DEGREES> turns only a wide picture, DEGREES< a tall one.",
      .differences = "Later filters see the usual virtual pixels, where ImageMagick goes on "
                     "showing them -background.\n"
                     "It always uses the Robidoux filter, whatever -filter says.",
      .calls =
          [] {
            return Calls{{"{degrees}", {real("degrees", "Clockwise")}}};
          },
      .parse = parse_rotate,
  });
  options.push_back({
      .name = "-deskew",
      .arguments = "THRESHOLD",
      .summary = "Straighten a page that is turned by up to 15 degrees",
      .details =
          "Pixels darker than THRESHOLD count as text; 40% suits most scans. The page is\n"
          "enlarged, and its corners filled with -background. %[deskew:angle] gives the angle.",
      .differences = "The angle comes from pixwind's own finder, so it may differ by 0.1 degrees.\n"
                     "A page that is straight or has no text lines is left exactly as it is.\n"
                     "A 1-bit page stays one.",
      .calls =
          [] {
            return Calls{
                {"{percent}%",
                 {real("percent", "The level below which pixels are text; 40 suits most scans")}}};
          },
      .parse = parse_deskew,
  });
}

}  // namespace pixwind::ops
