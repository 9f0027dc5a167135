#include "codecs/png/canvas.h"

#include <algorithm>
#include <limits>

#include "codecs/png/chunks.h"

namespace pixwind::codecs {

bool read_png_page(std::string_view type, ByteSpan data, Metadata& metadata) {
  const auto number = [&](int at) {
    return static_cast<std::int32_t>(load_integer(&data[at], 4, Endian::Big));
  };
  if (type == "caNv") {
    if (data.size() != 16 || number(0) < 0 || number(4) < 0) return false;
    metadata.page = {number(0), number(4), number(8), number(12)};
    return true;
  }
  if (data.size() != 9) return false;
  const bool in_pixels = data[8] == 0;
  if (in_pixels && !metadata.page && (number(0) != 0 || number(4) != 0)) {
    metadata.page = {0, 0, number(0), number(4)};
  }
  return true;
}

void append_png_page(Bytes& to, const Metadata& metadata) {
  if (!metadata.page) return;
  constexpr std::int64_t kMost = std::numeric_limits<std::int32_t>::max();
  const auto [width, height, x, y] = *metadata.page;
  const std::size_t start = begin_png_chunk(to, "caNv");
  for (const std::int64_t value : {width, height, x, y}) {
    append_integer(to, 4, Endian::Big,
                   static_cast<std::uint32_t>(std::clamp(value, -kMost, kMost)));
  }
  end_png_chunk(to, start);
}

}  // namespace pixwind::codecs
