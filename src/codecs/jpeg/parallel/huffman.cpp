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

bool JpegCodes::is_valid(const JHUFF_TBL& table, bool is_dc) {
  std::uint32_t end = 0;  // of the codes, padded to 16 bits; none may be all ones
  int count = 0;
  for (int length = 1; length <= 16; ++length) {
    end += table.bits[length] << (16 - length);
    count += table.bits[length];
  }
  return end < 1 << 16 && count <= 256 &&
         (!is_dc ||
          std::all_of(table.huffval, table.huffval + count, [](int v) { return v < 16; }));
}

JpegCodes::JpegCodes(const JHUFF_TBL& table) {
  const std::uint8_t* next = table.huffval;
  std::uint32_t code = 0;  // padded to 16 bits
  for (int length = 1; length <= 16; ++length) {
    const std::uint32_t span = 1U << (16 - length);
    for (int i = 0; i < table.bits[length]; ++i, ++next, code += span) {
      const int size = *next & 15;
      const JpegSymbol symbol{static_cast<std::uint8_t>(length + size),
                              static_cast<std::uint8_t>(*next >> 4),
                              static_cast<std::uint16_t>((1 << size) - 1)};
      if (length <= kShortBits) {
        std::fill_n(&short_[code >> (16 - kShortBits)], span >> (16 - kShortBits), symbol);
        first_long_ = code + span;
      } else {
        long_.insert(long_.end(), span, symbol);
      }
    }
  }
}

}  // namespace pixwind::codecs
