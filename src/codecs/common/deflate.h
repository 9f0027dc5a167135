#pragma once

#include <optional>

#include "codecs/codecs.h"
#include "codecs/common/bytes.h"

namespace pixwind::codecs {

/// Levels go from 0, which stores, to 9. Level 1 is ISA-L's: some twenty times as fast as zlib's 6,
/// for 3 to 20% more bytes. From 2 on, each piece of data gets the coder that suits it.
constexpr int kFastDeflate = 1;

/// About as small as zlib's level 6, which ImageMagick uses, in a fifth of the time.
constexpr int kUsualDeflate = 6;

/// The level that the tens digit of `-quality` asks for, or else the usual one.
int deflate_level(const FileSettings& settings);

/// The start of every zlib stream written here. Its end is the Adler-32 of the data, big-endian.
constexpr std::uint8_t kZlibHeader[] = {0x78, 0x01};

/// Appends `data` as deflate blocks that refer to nothing before them and end on a byte, so that
/// pieces made apart join into one stream. The stream ends with the `last` piece.
void deflate_piece(ByteSpan data, int level, bool last, Bytes& to);

/// Appends `data` as a whole zlib stream.
void zlib_compress(ByteSpan data, int level, Bytes& to);

/// Nothing if the stream is damaged. It stops as soon as the result is longer than `most_bytes`.
std::optional<Bytes> zlib_decompress(ByteSpan stream, std::int64_t most_bytes);

std::uint32_t adler_of(ByteSpan data);

/// The Adler-32 of two pieces in a row.
std::uint32_t join_adlers(std::uint32_t first, std::uint32_t second, std::size_t second_bytes);

/// The CRC-32 of `data`, going on from that of the bytes before it.
std::uint32_t crc_of(ByteSpan data, std::uint32_t before = 0);

}  // namespace pixwind::codecs
