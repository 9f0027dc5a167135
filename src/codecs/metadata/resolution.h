#pragma once

#include <utility>
#include "pixwind/metadata.h"

/// A resolution in the forms that files hold it.
namespace pixwind::codecs {

/// Stores a header's resolution, unless it is one of the ways to say "unknown": 0, or a bare 1:1.
void set_resolution(Metadata& metadata, const Resolution& resolution);

/// As PNG and BMP hold it: whole pixels a metre or, with no unit, whole numbers.
Resolution per_metre(const Resolution& resolution);

/// A resolution as TIFF and EXIF hold it. `value` is positive and below 1e9.
std::pair<std::uint32_t, std::uint32_t> as_fraction(double value);
int unit_code(ResolutionUnit unit);
ResolutionUnit unit_of_code(std::uint64_t code);

}  // namespace pixwind::codecs
