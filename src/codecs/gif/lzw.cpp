#include "codecs/gif/lzw.h"

#include <algorithm>
#include <bit>

#include "core/watch.h"

namespace pixwind::codecs {
namespace {

constexpr int kLzwCodes = 1 << kLongestLzwCode;

/// The width of the next code, which follows from the codes so far as the decoder's table grows.
class LzwWidth {
 public:
  explicit LzwWidth(int index_bits) : clear_code(1 << index_bits), next_(clear_code + 1) {}

  int bits() const {
    return std::min<int>(std::bit_width(static_cast<unsigned>(next_)), kLongestLzwCode);
  }
  void follow(int code) {
    next_ = code == clear_code ? clear_code + 1 : std::min(next_ + 1, kLzwCodes);
  }

  const int clear_code;

 private:
  int next_;
};

/// Packs codes from the lowest bit of a byte on.
class LzwPacker {
 public:
  explicit LzwPacker(int index_bits) : width_(index_bits) {}

  void put(int code) {
    waiting_ |= static_cast<std::uint64_t>(code) << waiting_bits_;
    waiting_bits_ += width_.bits();
    width_.follow(code);
    if (waiting_bits_ < 48) return;
    append_integer(bytes_, 6, Endian::Little, waiting_);
    waiting_ >>= 48;
    waiting_bits_ -= 48;
  }

  Bytes finish() {
    append_integer(bytes_, (waiting_bits_ + 7) / 8, Endian::Little, waiting_);
    return std::move(bytes_);
  }

 private:
  LzwWidth width_;
  Bytes bytes_;
  std::uint64_t waiting_ = 0;
  int waiting_bits_ = 0;
};

}  // namespace

void append_gif_blocks(ByteSpan data, Bytes& to) {
  while (!data.empty()) {
    const std::size_t size = std::min<std::size_t>(data.size(), 255);
    to.push_back(size);
    append(to, data.first(size));
    data = data.subspan(size);
  }
  to.push_back(0);
}

Bytes lzw_encode(ByteSpan indices, int index_bits) {
  // A slot holds a string's key, which is its prefix's code and its last index, above its own code.
  // The table is a quarter full at most, so nearly every search ends at its first slot.
  constexpr int kSlotBits = kLongestLzwCode + 2;
  constexpr std::uint32_t kLastSlot = (1 << kSlotBits) - 1;
  std::vector<std::uint32_t> slots(kLastSlot + 1);
  const int clear_code = 1 << index_bits;
  LzwPacker packer(index_bits);
  packer.put(clear_code);
  int next_code = clear_code + 2;
  std::uint32_t prefix = indices[0];
  for (const std::uint32_t index : indices.subspan(1)) {
    const std::uint32_t key = prefix << 8 | index;
    std::uint32_t at = (prefix << 2 ^ index * 0x9e3779b1 >> (32 - kSlotBits)) & kLastSlot;
    while (slots[at] != 0 && slots[at] >> kLongestLzwCode != key) at = (at + 1) & kLastSlot;
    if (slots[at] != 0) {
      prefix = slots[at] % kLzwCodes;
      continue;
    }
    packer.put(static_cast<int>(prefix));
    prefix = index;
    if (next_code < kLzwCodes) {
      slots[at] = key << kLongestLzwCode | next_code++;
      continue;
    }
    check_cancelled();
    packer.put(clear_code);
    std::ranges::fill(slots, 0);
    next_code = clear_code + 2;
  }
  packer.put(static_cast<int>(prefix));
  packer.put(clear_code + 1);
  return packer.finish();
}

Bytes narrowed_lzw_codes(ByteSpan codes, int index_bits) {
  LzwWidth width(index_bits);
  LzwPacker packer(8);
  std::uint32_t waiting = 0;
  int waiting_bits = 0;
  for (const std::uint32_t byte : codes) {
    waiting |= byte << waiting_bits;
    waiting_bits += 8;
    if (waiting_bits < width.bits()) continue;
    const int code = static_cast<int>(waiting % (1U << width.bits()));
    waiting >>= width.bits();
    waiting_bits -= width.bits();
    if (code > 255 && code < width.clear_code) break;  // no palette has such an index
    packer.put(code > 255 ? code - width.clear_code + 256 : code);
    width.follow(code);
  }
  return packer.finish();
}

}  // namespace pixwind::codecs
