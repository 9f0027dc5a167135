#include "ops/files/inks.h"
#include "ops/geometry/framing.h"
#include "ops/tone/colour_models.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

using plan::Pixel;
using plan::Value;

void keep_channel(int channel, Picture& picture, const Settings& /*settings*/) {
  picture.unfold_colours();
  picture.set_computed(
      plan::point(picture.node, [&](const Pixel& pixel) { return Pixel{pixel[channel]}; }));
  picture.metadata.icc.clear();
  picture.in_stored_space = false;
  picture.linear = false;
  picture.space = nullptr;
  picture.mask = {};
}

void keep_ink(int ink, Picture& picture, const Settings& settings) {
  const std::shared_ptr<const Inks> inks = std::move(picture.inks);
  picture.node = ink < 3 ? inks->colours : inks->black;
  keep_channel(ink % 3, picture, settings);
}

std::vector<Job::Change> channels_apart(Picture picture, const Settings& /*settings*/) {
  picture.unfold_colours();
  const bool is_cmyk = inks_of(picture) != nullptr;
  const Selection selection = picture.selection();
  std::vector<Job::Change> changes;
  for (int c = 0; c < selection.count; ++c) {
    if (selection[c]) changes.emplace_back(std::bind_front(is_cmyk ? keep_ink : keep_channel, c));
  }
  if (is_cmyk && !picture.mask.is_explicit) changes.emplace_back(std::bind_front(keep_ink, 3));
  if (changes.empty()) {
    // To ImageMagick, a channel that the picture lacks is black.
    changes.emplace_back([](Picture& whole, const Settings& settings) {
      whole.unfold_colours();
      whole.node = solid(size_of(whole), 1, {});
      keep_channel(0, whole, settings);
    });
  }
  return changes;
}

Picture combine_list(std::vector<Picture>& pictures, const Settings& /*settings*/) {
  Picture& result = pictures[0];
  std::vector<plan::NodePtr> grays;
  grays.reserve(pictures.size());
  for (const Picture& picture : pictures)
    grays.push_back(edge_padded(picture.node, size_of(result)));
  result.set_computed(plan::point(grays, [](std::span<const Pixel> in) {
    Pixel pixel;
    for (const Pixel& gray : in) pixel.push_back(luma(gray));
    if (pixel.size() == 2) pixel.push_back(Value(pixel[0]));
    return pixel;
  }));
  result.in_stored_space = false;
  return std::move(result);
}

void combine_all(Job& job) {
  if (job.size() > 4) fail_usage("takes 4 pictures at most, but the list has {}", job.size());
  job.merge_last(job.size(), combine_list);
}

Action parse_combine_as(Words words) {
  return [space = parse_keyword(words[0], colour_space_names(), "colour space")](Job& job) {
    combine_all(job);
    job.for_each(
        [space](Picture& picture, const Settings&) { relabel_colour_space(space, picture); });
  };
}

}  // namespace

void declare_separate(Options& options) {
  options.push_back({
      .name = "-separate",
      .summary = "Make a gray picture of each channel",
      .details = "-channel chooses which. If the picture has none of them, the result is black.",
      .parse = [](Words) { return [](Job& job) { job.split_each(channels_apart); }; },
  });
  options.push_back({
      .name = "-combine",
      .summary = "Make the pictures the red, green, blue and alpha of one",
      .parse = [](Words) { return combine_all; },
  });
  options.push_back({
      .name = "+combine",
      .arguments = "SPACE",
      .summary = "Make the pictures the channels of one in a colour space, such as HSL",
      .call_name = "combine_as",
      .parse = parse_combine_as,
  });
}

}  // namespace pixwind::ops
