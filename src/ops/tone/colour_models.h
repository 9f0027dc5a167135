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

/// The spaces that need no model. The second and the fourth are linear light.
constexpr std::array<std::string_view, 4> kPlainSpaceNames{"Gray", "LinearGray", "sRGB", "RGB"};

std::span<const ColourModel> colour_models();
const ColourModel& colour_model(std::string_view name);

/// The pixels of a picture, converted to sRGB if it is in one of those spaces.
plan::NodePtr as_rgb(const Picture& picture);

/// Converts a picture that is in one of those spaces to sRGB, and leaves any other alone.
void leave_colour_model(Picture& picture);

/// kPlainSpaceNames, and then the names of colour_models().
std::vector<std::string_view> colour_space_names();

/// Says that the values are in the space with this place in that list, without converting them.
void relabel_colour_space(std::size_t space, Picture& picture);

/// Converts any picture to linear light, or to sRGB.
void set_linear(Picture& picture, bool linear);

/// Converts any picture to `space`.
void enter_colour_model(Picture& picture, const ColourModel& space);

}  // namespace pixwind::ops
