#include "ops/files/picture_type.h"

#include "codecs/palette/colours.h"
#include "ops/files/inks.h"
#include "ops/quantize/reduce.h"
#include "ops/tone/stretch.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {

void convert_to_type(const PictureType& type, Job& job) {
  if (type.channels == 0) return;
  job.for_each([type, &job](Picture& picture, const Settings& settings) {
    if (type.cmyk) return enter_cmyk(picture, settings);
    leave_cmyk(picture, settings, job);
    const Layout before = picture.layout();
    if (before.channels != type.channels) {
      picture.set_computed(with_channels(picture.node, type.channels));
      // A gray profile still says what the grays are, and is applied when the picture is written.
      if (picture.layout().colour_channels() < before.colour_channels()) {
        picture.metadata.icc.clear();
      }
    }
    picture.in_stored_space = false;
    picture.has_folded_colours = false;
    if (type.palette) reduce_colours(picture, codecs::kByteIndexColours, settings, job);
    if (!type.bilevel || picture.depth == 1) return;
    picture.mask = {};
    stretch_contrast(picture, job.evaluator(), {});
    // Not set_bilevel(): a palette stays one, and a result in memory keeps a byte for each pixel.
    picture.node = map_samples(picture.node, [](plan::Value level) {
      return if_less(32768 / plan::kU16PerLevel, level, plan::kWhite, 0);
    });
    picture.depth = 1;
  });
}

}  // namespace pixwind::ops
