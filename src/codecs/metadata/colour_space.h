#pragma once

#include <optional>
#include <string>
#include "codecs/common/bytes.h"
#include "pixwind/metadata.h"

/// What ICC profiles and colour tags say of a picture's colour space.
namespace pixwind::codecs {

/// Whether a gamma of about 1 is all that the metadata says: the samples are then linear light.
bool is_tagged_linear(const Metadata& metadata);

/// An ICC profile that means what the tags do, for 1 or 3 colour channels. It is empty if they mean
/// sRGB. Nothing if no such profile can say it, as for HDR.
std::optional<Bytes> profile_of_tags(const ColourTags& tags, int channels);

/// An RGB profile whose grays are those of a gray profile. Empty if that one has no tone curve.
Bytes rgb_twin_of(ByteSpan gray_profile);

/// Whether converting from a gray or RGB profile to sRGB would move no 8-bit sample by more than a
/// level or two, as with the many variants of sRGB's own. Throws ErrorCode::Format if it is
/// damaged.
bool is_like_srgb(ByteSpan profile);

/// A profile's "description", "manufacturer", "model" or "copyright", if it has that.
std::optional<std::string> icc_text(ByteSpan profile, std::string_view name);

}  // namespace pixwind::codecs
