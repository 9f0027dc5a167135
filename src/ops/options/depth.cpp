#include "ops/arguments.h"
#include "ops/option.h"
#include "plan/samples.h"

namespace pixwind::ops {
namespace {

void quantise(Picture& picture, int depth) {
  const bool already = depth == 8 && picture.layout().type == SampleType::U8;
  if (depth >= 16 || already) return;
  const double top = (1 << depth) - 1;
  const Selection selection = picture.selection();
  picture.node = plan::point(picture.node, [&](plan::Pixel pixel) {
    for (int c = 0; c < selection.count; ++c) {
      if (!selection[c]) continue;
      const plan::Value steps = clamp(pixel[c], 0, plan::kWhite) * (top / plan::kWhite);
      pixel[c] = floor(steps + 0.5) * (plan::kWhite / top);
    }
    return pixel;
  });
}

Action parse_depth(Words words) {
  const int depth = parse_integer(words[0], 1, 32);
  if (depth > 16 && depth != 32) fail_usage("expected 1 to 16 bits, or 32 for floats");
  return [depth](Job& job) {
    job.settings.depth = depth;
    for (Picture& picture : job.pictures) {
      quantise(picture, depth);
      picture.depth = depth;
    }
  };
}

}  // namespace

void declare_depth(Options& options) {
  options.push_back({
      .name = "-depth",
      .arguments = "BITS",
      .kind = Kind::Both,
      .summary = "Set the bits of a sample in the output",
      .details = "BITS is 1 to 16, or 32 for floats. Below 16 it also rounds the pictures in the "
                 "list at once.\n"
                 "Without it, a picture keeps the depth of its file.",
      .parse = parse_depth,
  });
  options.push_back({
      .name = "+depth",
      .kind = Kind::Setting,
      .summary = "Write each picture with its own depth",
      .parse = [](Words) { return set([](Settings& settings) { settings.depth.reset(); }); },
  });
}

}  // namespace pixwind::ops
