#include "ops/job/regions.h"

#include "ops/geometry/framing.h"

namespace pixwind::ops {

void within_region(Picture& picture, const Settings& settings, const Job& job,
                   const std::function<void()>& work) {
  if (!picture.region) return work();
  // The operator may read the picture for its statistics, and the rest is needed afterwards.
  picture.node = job.evaluator().hold(picture.node);
  const plan::NodePtr before = picture.node;
  const Size size = size_of(picture);
  work();
  if (!picture.region || picture.node == before) return;
  const Box box = *picture.region;
  if (size_of(picture) != size) {
    picture.region.reset();
    settings.files.warn(picture.name() +
                        ": an operator that changes its size took all of it, and ends the -region");
    return;
  }
  const int channels = common_channels(before->layout.channels, picture.layout().channels);
  const plan::NodePtr inside = window(solid(checked_size(box, settings.limits()), 1, kWhiteColour),
                                      {size.width, size.height, -box.x, -box.y});
  picture.set_computed(
      plan::point({with_channels(before, channels), with_channels(picture.node, channels), inside},
                  [](std::span<const plan::Pixel> in) {
                    plan::Pixel pixel = in[0];
                    for (std::size_t c = 0; c < pixel.size(); ++c)
                      pixel[c] = if_less(0, in[2][0], in[1][c], in[0][c]);
                    return pixel;
                  }));
}

}  // namespace pixwind::ops
