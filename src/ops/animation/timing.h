#pragma once

#include "ops/job/picture.h"

/// The delay, disposal and loop count of pictures.
namespace pixwind::ops {

/// The picture's part in an animation, which a still picture is first given.
inline Frame& frame_of(Metadata& metadata) {
  return metadata.frame ? *metadata.frame : metadata.frame.emplace();
}

/// Applies those of the settings that are given.
void apply_to_frame(Picture& picture, const AnimationSettings& settings);

/// What `-set KEY TEXT` asks for, where the key is delay, dispose or loop.
AnimationSettings parse_frame_property(std::string_view key, std::string_view text);

/// As `%D` prints them, in the order of Disposal.
constexpr std::array<std::string_view, 4> kDisposalNames{"Undefined", "None", "Background",
                                                         "Previous"};

}  // namespace pixwind::ops
