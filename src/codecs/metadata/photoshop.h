#pragma once

#include <optional>
#include "codecs/common/bytes.h"
#include "pixwind/metadata.h"

/// Photoshop's image resources ("8BIM"), and the IPTC records that travel among them.
namespace pixwind::codecs {

/// Takes a run of resources. IPTC, and any EXIF, XMP or ICC profile that the picture lacks, go to
/// their own places, and the rest becomes the profile "8bim". False if the run is damaged; the
/// resources before the damage are kept.
bool adopt_photoshop(ByteSpan resources, Metadata& metadata);

/// Takes IPTC records, bare or wrapped in resources.
void adopt_iptc(ByteSpan records, Metadata& metadata);

/// The resources as a file holds them: with the IPTC, and with the picture's own resolution.
Bytes photoshop_resources(const Metadata& metadata);

void remove_photoshop_thumbnails(Metadata& metadata);

/// The number of an IPTC field: 2:116 is the copyright notice.
struct IptcTag {
  int record = 0;
  int dataset = 0;

  bool operator==(const IptcTag&) const = default;
};

/// The field's value, or its several with semicolons between, as ImageMagick gives them.
std::optional<std::string> iptc_text(const Metadata& metadata, IptcTag tag);

/// Replaces the field by `text`, which is UTF-8, or removes it if that is empty.
void set_iptc_text(Metadata& metadata, IptcTag tag, std::string_view text);

}  // namespace pixwind::codecs
