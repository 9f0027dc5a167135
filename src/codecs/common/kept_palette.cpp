#include "codecs/common/kept_palette.h"

#include <algorithm>
#include "codecs/common/packing.h"

namespace pixwind::codecs {

bool is_worth_holding(const WriteContext& to) {
  constexpr std::int64_t kMostBytes = 64 << 20;
  const Layout& layout = to.picture.layout;
  return layout.row_bytes() * layout.height <=
         std::min(kMostBytes, to.settings.limits.memory_bytes / 8);
}

bool may_keep_palette(const WriteContext& to) {
  const Layout& layout = to.picture.layout;
  return to.picture.metadata.palette_class && layout.channels >= 3 &&
         layout.type == SampleType::U8 && !to.picture.cmyk && is_worth_holding(to);
}

bool renumber(IndexedPicture& picture, std::span<const Rgba> palette) {
  Bytes numbers;
  for (const Rgba& colour : picture.colours) {
    const auto found = std::ranges::find(palette, colour);
    if (found == palette.end() || palette.size() > kByteIndexColours) return false;
    numbers.push_back(found - palette.begin());
  }
  for (std::uint8_t& index : picture.indices) index = numbers[index];
  picture.colours = std::vector(palette.begin(), palette.end());
  return true;
}

std::optional<IndexedPicture> index_as_stored(const ImageView& picture, const Origin& origin) {
  std::optional<IndexedPicture> indexed = index_exactly(picture);
  if (!indexed) return std::nullopt;
  renumber(*indexed, origin.palette);
  return Palette(indexed->colours, 8, false).channels() == picture.layout.channels
             ? std::move(indexed)
             : std::nullopt;
}

}  // namespace pixwind::codecs
