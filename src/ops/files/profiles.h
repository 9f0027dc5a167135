#pragma once

#include "codecs/format.h"
#include "ops/job/job.h"

/// ICC profiles: assigning them, converting between them, and fitting them to a file's format.
namespace pixwind::ops {

/// Whether Little CMS can convert from it.
bool is_usable_profile(codecs::IccProfile profile);

/// Converts the pixels from the picture's own profile, or from sRGB, and gives it the new one.
void convert_to_profile(Picture& picture, const std::vector<std::uint8_t>& profile,
                        const Settings& settings, const Job& job);

/// What `-profile` does: labels a picture that has no profile, and converts one that has.
void apply_profile(Picture& picture, const std::vector<std::uint8_t>& profile,
                   const Settings& settings, const Job& job);

/// Makes sure that a picture looks right in a file of `format`, which the word `variant` chose.
/// What that cannot hold, be it CMYK, a profile or colour tags, is applied or put in another way.
/// `name` is for messages.
void fit_colours(Picture& picture, const codecs::Format& format, std::string_view variant,
                 const std::string& name, const Settings& settings, Job& job);

}  // namespace pixwind::ops
