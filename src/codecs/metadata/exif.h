#pragma once

#include <utility>

#include "codecs/common/bytes.h"
#include "pixwind/metadata.h"
#include "pixwind/view.h"

/// The EXIF block, and the facts that it shares with the rest of Metadata. A damaged block is never
/// an error: it is carried as it is, and says nothing.
namespace pixwind::codecs {

/// Stores `block`, less any "Exif" label, and takes the orientation and the resolution from it.
/// As in ImageMagick, EXIF's resolution overrides that of the file's own header.
void adopt_exif(ByteSpan block, Metadata& metadata);

/// Stores a header's resolution, unless it is one of the ways to say "unknown": 0, or a bare 1:1.
void set_resolution(Metadata& metadata, const Resolution& resolution);

/// As PNG and BMP hold it: whole pixels a metre or, with no unit, whole numbers.
Resolution per_metre(const Resolution& resolution);

/// A resolution as TIFF and EXIF hold it. `value` is positive and below 1e9.
std::pair<std::uint32_t, std::uint32_t> as_fraction(double value);
int unit_code(ResolutionUnit unit);

/// Gives EXIF the fields for the resolution, if there is one: WebP has no other place for it.
void add_resolution_to_exif(Metadata& metadata);

/// Makes EXIF and XMP agree with the picture's orientation, resolution and size. No other byte
/// moves, so maker notes, which hold offsets of their own, stay valid.
void update_exif_and_xmp(Metadata& metadata, const Layout& layout);

}  // namespace pixwind::codecs
