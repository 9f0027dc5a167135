#include "codecs/common/deflate.h"

#define ZLIB_CONST
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <zlib.h>

#include <algorithm>
#include <new>

#include "codecs/common/owner.h"
#include "core/buffer.h"

namespace pixwind::codecs {
namespace {

// With no bytes before the data, ISA-L 2.30 hashes the address of its state, and its output then
// varies from run to run. So this many are stored as they are, and given to it as a dictionary.
constexpr std::size_t kPrimerBytes = 8;

void append_stored_block(ByteSpan data, bool last, Bytes& to) {
  to.push_back(last ? 1 : 0);
  append_integer(to, 2, Endian::Little, data.size());
  append_integer(to, 2, Endian::Little, data.size() ^ 0xffff);
  append(to, data);
}

/// These return the length of the result. Given room for it, they fail only for lack of memory.
std::size_t deflate_with_isal(ByteSpan primer, ByteSpan data, bool last,
                              std::span<std::uint8_t> room) {
  const Buffer state(sizeof(isal_zstream));
  const Buffer tables(ISAL_DEF_LVL1_DEFAULT);
  isal_zstream& stream = *state.as<isal_zstream>();
  isal_deflate_init(&stream);
  stream.level = 1;
  stream.level_buf = tables.as<std::uint8_t>();
  stream.level_buf_size = ISAL_DEF_LVL1_DEFAULT;
  stream.flush = last ? NO_FLUSH : FULL_FLUSH;
  stream.end_of_stream = last ? 1 : 0;
  stream.next_in = const_cast<std::uint8_t*>(data.data());
  stream.avail_in = data.size();
  stream.next_out = room.data();
  stream.avail_out = room.size();
  if (isal_deflate_set_dict(&stream, const_cast<std::uint8_t*>(primer.data()), primer.size()) !=
          COMP_OK ||
      isal_deflate(&stream) != COMP_OK || stream.avail_in > 0 || stream.avail_out == 0) {
    throw std::bad_alloc();
  }
  return room.size() - stream.avail_out;
}

std::size_t deflate_with_zlib(ByteSpan data, int level, bool last, std::span<std::uint8_t> room) {
  z_stream stream{};
  if (deflateInit2(&stream, level, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
  const Owner<z_stream, deflateEnd> owner(&stream);
  stream.next_in = data.data();
  stream.avail_in = data.size();
  stream.next_out = room.data();
  stream.avail_out = room.size();
  if (deflate(&stream, last ? Z_FINISH : Z_SYNC_FLUSH) != (last ? Z_STREAM_END : Z_OK)) {
    throw std::bad_alloc();
  }
  return room.size() - stream.avail_out;
}

}  // namespace

int deflate_level(const FileSettings& settings) {
  return std::clamp(settings.quality.value_or(0) / 10, kFastDeflate, 9);
}

void deflate_piece(ByteSpan data, int level, bool last, Bytes& to) {
  const Buffer buffer(data.size() + data.size() / 8 + 1024);
  const std::span room(buffer.as<std::uint8_t>(), buffer.capacity());
  if (level != kFastDeflate) {
    append(to, room.first(deflate_with_zlib(data, level, last, room)));
  } else if (data.size() <= kPrimerBytes) {
    append_stored_block(data, last, to);
  } else {
    const ByteSpan primer = data.first(kPrimerBytes);
    append_stored_block(primer, false, to);
    append(to, room.first(deflate_with_isal(primer, data.subspan(kPrimerBytes), last, room)));
  }
}

void zlib_compress(ByteSpan data, int level, Bytes& to) {
  append(to, kZlibHeader);
  deflate_piece(data, level, true, to);
  append_integer(to, 4, Endian::Big, adler_of(data));
}

std::optional<Bytes> zlib_decompress(ByteSpan stream, std::int64_t most_bytes) {
  z_stream state{};
  if (inflateInit(&state) != Z_OK) throw std::bad_alloc();
  const Owner<z_stream, inflateEnd> owner(&state);
  state.next_in = stream.data();
  state.avail_in = stream.size();
  Bytes result;
  for (int status = Z_OK; status != Z_STREAM_END && std::ssize(result) <= most_bytes;) {
    std::uint8_t block[16 << 10];
    state.next_out = block;
    state.avail_out = sizeof block;
    status = inflate(&state, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) return std::nullopt;
    append(result, {block, state.next_out});
  }
  return result;
}

std::uint32_t adler_of(ByteSpan data) {
  return isal_adler32(1, data.data(), data.size());
}

std::uint32_t join_adlers(std::uint32_t first, std::uint32_t second, std::size_t second_bytes) {
  return adler32_combine(first, second, static_cast<z_off_t>(second_bytes));
}

std::uint32_t crc_of(ByteSpan data, std::uint32_t before) {
  return crc32_gzip_refl(before, data.data(), data.size());
}

}  // namespace pixwind::codecs
