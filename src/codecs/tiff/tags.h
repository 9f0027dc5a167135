#pragma once

#include "codecs/decoder.h"
#include "codecs/metadata/ifd.h"

/// The tags of a TIFF page that say something of its picture, beside how it is stored.
namespace pixwind::codecs {

/// Fills in a page's metadata, but for its origin, and notes what it holds that is not carried.
void read_tiff_metadata(const ReadContext& input, IfdReader& reader, const Ifd& directory,
                        Page& page);

void add_tiff_metadata(TiffDirectory& fields, const Metadata& metadata);

/// Whether the file is a camera's raw data in TIFF's form, as DNG, CR2, NEF, ARW and PEF files are.
/// libtiff would read its preview.
bool is_camera_raw(const io::InputFile& file);

}  // namespace pixwind::codecs
