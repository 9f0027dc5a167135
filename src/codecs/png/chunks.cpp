#include "codecs/png/chunks.h"

#include "codecs/common/deflate.h"

namespace pixwind::codecs {

std::size_t begin_png_chunk(Bytes& to, std::string_view type) {
  append_integer(to, 4, Endian::Big, 0);
  append(to, bytes_of(type));
  return to.size() - 8;
}

void end_png_chunk(Bytes& to, std::size_t start) {
  store_integer(&to[start], 4, Endian::Big, to.size() - start - 8);
  append_integer(to, 4, Endian::Big, crc_of(ByteSpan(to).subspan(start + 4)));
}

void append_png_chunk(Bytes& to, std::string_view type, ByteSpan data) {
  const std::size_t start = begin_png_chunk(to, type);
  append(to, data);
  end_png_chunk(to, start);
}

}  // namespace pixwind::codecs
