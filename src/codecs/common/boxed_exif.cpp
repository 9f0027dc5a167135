#include "codecs/common/boxed_exif.h"

#include <utility>

#include "codecs/metadata/exif.h"

namespace pixwind::codecs {

void adopt_offset_exif(ByteSpan block, Metadata& metadata) {
  if (block.size() < 4) return;
  const std::size_t offset = 4 + load_integer(block.data(), 4, Endian::Big);
  if (offset < block.size()) adopt_exif(block.subspan(offset), metadata);
}

void mark_as_upright(PictureInfo& picture) {
  if (std::exchange(picture.metadata.orientation, 1) <= 1) return;
  update_exif(picture.metadata, picture.layout);
}

}  // namespace pixwind::codecs
