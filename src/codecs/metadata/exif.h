#pragma once

#include "codecs/common/bytes.h"
#include "codecs/metadata/resolution.h"
#include "pixwind/view.h"

/// The EXIF block, and the facts that it shares with the rest of Metadata. A damaged block is never
/// an error: it is carried as it is, and says nothing. No edit moves a byte, so maker notes, which
/// hold offsets of their own, stay valid.
namespace pixwind::codecs {

/// Stores `block`, less any "Exif" label, and takes the orientation and the resolution from it.
/// As in ImageMagick, EXIF's resolution overrides that of the file's own header.
void adopt_exif(ByteSpan block, Metadata& metadata);

/// Gives EXIF the fields for the resolution, if there is one: WebP has no other place for it.
void add_resolution_to_exif(Metadata& metadata);

/// Makes EXIF agree with the picture's orientation, resolution and size.
void update_exif(Metadata& metadata, const Layout& layout);

/// Whether the block gives the picture a size of another shape than this one.
bool exif_has_other_shape(ByteSpan exif, const Layout& layout);

/// Wipes out the thumbnail, and the directory that points to it.
void remove_exif_thumbnail(Bytes& exif);

/// A text field of the first directory. Empty means absent; the old text is wiped out.
std::string exif_text(ByteSpan exif, int tag);
void set_exif_text(Bytes& exif, int tag, std::string_view text);

}  // namespace pixwind::codecs
