#pragma once

#include <span>
#include <string_view>

#include "ops/job/picture.h"

namespace pixwind::ops {

/// A space of three channels other than red, green and blue. As in ImageMagick, each channel is
/// scaled to run from black to white, with a signed one's zero in the middle.
struct ColourModel {
  using Conversion = plan::Pixel (*)(const plan::Pixel& levels);

  std::string_view name;
  Conversion from_srgb;
  Conversion to_srgb;
};

std::span<const ColourModel> colour_models();
const ColourModel& colour_model(std::string_view name);

/// Converts a picture that is in one of those spaces to sRGB, and leaves any other alone.
void leave_colour_model(Picture& picture);

/// Converts any picture to `space`.
void enter_colour_model(Picture& picture, const ColourModel& space);

}  // namespace pixwind::ops
