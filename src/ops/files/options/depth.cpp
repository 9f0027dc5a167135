#include <algorithm>

#include "ops/arguments/arguments.h"
#include "ops/quantize/reduce.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

plan::NodePtr rounded_to_steps(const Picture& picture, double steps) {
  return map_selected(picture, [&](plan::Value level, int) {
    return floor(clamp(level, 0, plan::kWhite) * (steps / plan::kWhite) + 0.5) *
           (plan::kWhite / steps);
  });
}

void quantise(Picture& picture, int depth) {
  const bool already = picture.layout().type == SampleType::Bit ||
                       (depth == 8 && picture.layout().type == SampleType::U8);
  if (depth < 16 && !already) picture.node = rounded_to_steps(picture, (1 << depth) - 1);
}

Action parse_posterize(Words words) {
  return [levels = parse_integer(words[0], 2, 65536)](Job& job) {
    job.for_each([levels, &job](Picture& picture, const Settings& settings) {
      dither_to_levels(picture, levels, settings, job);
      picture.set_recoloured(rounded_to_steps(picture, levels - 1));
    });
  };
}

void clip(Picture& picture, const Settings& /*settings*/) {
  if (picture.layout().type != SampleType::F32) return;
  picture.node =
      map_selected(picture, [](plan::Value level, int) { return clamp(level, 0, plan::kWhite); });
}

Action parse_depth(Words words) {
  const int asked = parse_integer(words[0], 1, 64);
  const int depth = asked < 32 ? std::min(asked, 16) : 32;
  return [asked, depth](Job& job) {
    // Scripts often give the bits of a whole pixel, such as 24.
    if (asked != depth)
      job.settings.files.warn(
          fmt::format("-depth {}: a sample gets {} bits at most", asked, depth));
    job.settings.depth = depth;
    job.for_each([depth](Picture& picture, const Settings&) {
      quantise(picture, depth);
      picture.depth = depth;
    });
  };
}

}  // namespace

void declare_depth(Options& options) {
  options.push_back({
      .name = "-posterize",
      .arguments = "LEVELS",
      .summary = "Round each channel to a few evenly spaced levels",
      .details = "Up to 16 levels are dithered, unless +dither is given.",
      .calls =
          [] {
            return Calls{{"{levels}", {integer("levels", "Of each channel")}}};
          },
      .parse = parse_posterize,
  });
  options.push_back({
      .name = "-clamp",
      .summary = "Clip the samples to black and white",
      .details = "Between operators, values may lie beyond them.",
      .parse = [](Words) { return each_picture(clip); },
  });
  options.push_back({
      .name = "-depth",
      .arguments = "BITS",
      .kind = Kind::Both,
      .summary = "Set the bits of a sample in the output",
      .details = "BITS is 1 to 16, or 32 for floats. Below 16 it also rounds the pictures in the "
                 "list at once.\n"
                 "Without it, a picture keeps the depth of its file.",
      .differences =
          "A picture of fewer than 8 bits has 8 once an operator has computed new values.\n"
          "17 to 31 bits are taken as 16, and 33 to 64 as 32, with a warning.",
      .calls =
          [] {
            return Calls{{"{bits}", {integer("bits", "1 to 16, or 32 for floats")}}};
          },
      .parse = parse_depth,
  });
  options.push_back(resetting("+depth", "Write each picture with its own depth", &Settings::depth));
}

}  // namespace pixwind::ops
