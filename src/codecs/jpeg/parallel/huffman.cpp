#include "codecs/jpeg/parallel/huffman.h"

#include <algorithm>

#include "codecs/common/bytes.h"

namespace pixwind::codecs {

int copy_jpeg_scan(io::Reader& reader, std::uint8_t* bytes, std::size_t& size, std::size_t full) {
  while (size < full) {
    if (const ByteSpan plain = reader.next_until(0xff, full - size); !plain.empty()) {
      std::memcpy(bytes + size, plain.data(), plain.size());
      size += plain.size();
      continue;
    }
    reader.get();
    int code = reader.get();
    if (code != 0) {
      while (code == 0xff) code = reader.get();
      return code == 0 ? -1 : code;
    }
    bytes[size++] = 0xff;
  }
  return 0;
}

JpegCodes::JpegCodes(const JHUFF_TBL& table) {
  huffman_table_of(table).for_each_code([&](int byte, jpeg::HuffmanCode code) {
    const int size = byte % 16;
    const JpegSymbol symbol{static_cast<std::uint8_t>(code.length + size),
                            static_cast<std::uint8_t>(byte / 16),
                            static_cast<std::uint16_t>((1 << size) - 1)};
    const std::uint32_t span = 1U << (16 - code.length);  // the ways in which 16 bits can start so
    if (code.length <= kShortBits) {
      std::fill_n(&short_[code.bits << (kShortBits - code.length)], span >> (16 - kShortBits),
                  symbol);
      first_long_ = (code.bits + 1) * span;
    } else {
      long_.insert(long_.end(), span, symbol);
    }
  });
}

}  // namespace pixwind::codecs
