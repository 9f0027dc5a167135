#pragma once

#include "codecs/format.h"

/// Keeping a picture's metadata true as the picture changes.
namespace pixwind::codecs {

/// Removes the thumbnails and other renderings that EXIF, XMP and Photoshop's resources hold. After
/// an edit they would show what it removed.
void remove_previews(Metadata& metadata);

/// Makes the parts of a picture's metadata agree with the picture and with each other, for a file
/// of `format`. `variant` is the word that chose that.
void reconcile_metadata(PictureInfo& picture, const Format& format, std::string_view variant,
                        const FileSettings& settings);

}  // namespace pixwind::codecs
