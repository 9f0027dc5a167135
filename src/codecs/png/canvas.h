#pragma once

#include "codecs/common/bytes.h"
#include "pixwind/metadata.h"

/// A picture's page in a PNG: ImageMagick's own chunk `caNv`, and the standard `oFFs`.
namespace pixwind::codecs {

/// Takes a chunk of either type. Returns false if it is damaged.
bool read_png_page(std::string_view type, ByteSpan data, Metadata& metadata);

/// Appends nothing if there is no page.
void append_png_page(Bytes& to, const Metadata& metadata);

}  // namespace pixwind::codecs
