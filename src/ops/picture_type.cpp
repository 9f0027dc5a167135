#include "ops/picture_type.h"

#include "ops/stretch.h"
#include "ops/tone.h"

namespace pixwind::ops {

void convert_to_type(const PictureType& type, Job& job) {
  if (type.channels == 0) return;
  job.for_each([type, &job](Picture& picture, const Settings&) {
    const Layout before = picture.layout();
    if (before.channels != type.channels) {
      picture.set_computed(with_channels(picture.node, type.channels));
      if (picture.layout().colour_channels() != before.colour_channels()) {
        picture.metadata.icc.clear();
      }
    }
    picture.in_stored_space = false;
    if (!type.bilevel || picture.depth == 1) return;
    picture.mask = {};
    stretch_contrast(picture, job.evaluator(), {});
    picture.node = plan::point(picture.node, [](const plan::Pixel& gray) {
      return plan::Pixel{if_less(32768 / plan::kU16PerLevel, gray[0], plan::kWhite, 0)};
    });
    picture.depth = 1;
  });
}

}  // namespace pixwind::ops
