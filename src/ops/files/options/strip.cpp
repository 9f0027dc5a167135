#include "ops/job/option.h"

namespace pixwind::ops {

void declare_strip(Options& options) {
  options.push_back({
      .name = "-strip",
      .summary = "Drop all profiles, texts and colour tags",
      .details = "The resolution stays. The orientation is not written, but a later -auto-orient "
                 "still knows it.",
      .parse =
          [](Words) {
            return each_picture([](Picture& picture, const Settings&) {
              picture.metadata.icc.clear();
              picture.metadata.texts.clear();
              picture.metadata.colour_tags = {};
              picture.stripped = true;
              picture.drop_descriptions();
            });
          },
  });
}

}  // namespace pixwind::ops
