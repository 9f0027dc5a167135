#include "ops/job/option.h"

namespace pixwind::ops {

void declare_strip(Options& options) {
  options.push_back({
      .name = "-strip",
      .summary = "Drop the colour profile, EXIF, XMP and comment",
      .details = "The resolution stays. The orientation is not written, but a later -auto-orient "
                 "still knows it.",
      .parse =
          [](Words) {
            return each_picture([](Picture& picture, const Settings&) {
              picture.metadata.icc.clear();
              picture.stripped = picture.without_other_profiles = true;
              picture.drop_descriptions();
            });
          },
  });
}

}  // namespace pixwind::ops
