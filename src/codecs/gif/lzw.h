#pragma once

#include "codecs/common/bytes.h"

/// The coded pixels of a GIF's frame.
namespace pixwind::codecs {

/// Codes grow to this many bits.
constexpr int kLongestLzwCode = 12;

/// Appends `data` in blocks that each start with their length, and the empty block that ends them.
void append_gif_blocks(ByteSpan data, Bytes& to);

/// The LZW codes of `indices`, each of which has at most `index_bits`, from 2 to 8. This takes a
/// third of the time of giflib's encoder, and threads can each code a frame.
Bytes lzw_encode(ByteSpan indices, int index_bits);

/// Rewrites codes that were made for indices of 9 to 11 bits as codes for 8, the most that giflib
/// takes. The result ends where they are damaged.
Bytes narrowed_lzw_codes(ByteSpan codes, int index_bits);

}  // namespace pixwind::codecs
