#include "codecs/common/deflate.h"

#define ZLIB_CONST
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <libdeflate.h>
#include <zlib.h>

#include <algorithm>
#include <new>

#include "codecs/common/owner.h"
#include "codecs/common/run_deflate.h"
#include "core/buffer.h"

namespace pixwind::codecs {
namespace {

// With no bytes before the data, ISA-L 2.30 hashes the address of its state, and its output then
// varies from run to run. So this many are stored as they are, and given to it as a dictionary.
constexpr std::size_t kPrimerBytes = 8;

void append_stored_blocks(ByteSpan data, bool last, Bytes& to) {
  constexpr std::size_t kLargestBlock = 0xffff;
  do {
    const ByteSpan block = data.first(std::min(data.size(), kLargestBlock));
    data = data.subspan(block.size());
    to.push_back(last && data.empty() ? 1 : 0);
    append_integer(to, 2, Endian::Little, block.size());
    append_integer(to, 2, Endian::Little, block.size() ^ 0xffff);
    append(to, block);
  } while (!data.empty());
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

/// libdeflate always ends its stream. This unmarks the last block of the first `size` bytes, which
/// only inflating can find, and adds an empty block that ends on a byte. Returns the new size.
std::size_t reopen_stream(std::span<std::uint8_t> room, std::size_t size) {
  constexpr int kUnusedBits = 63;  // these three are the parts of zlib's data_type
  constexpr int kInLastBlock = 64;
  constexpr int kAtBlockEnd = 128;
  z_stream stream{};
  if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
  const Owner<z_stream, inflateEnd> owner(&stream);
  stream.next_in = room.data();
  stream.avail_in = size;
  const Buffer scratch(64 << 10);
  std::size_t block_start = 0;  // in bits
  std::size_t end = 0;
  while (end == 0) {
    stream.next_out = scratch.as<std::uint8_t>();
    stream.avail_out = 64 << 10;
    if (inflate(&stream, Z_BLOCK) != Z_OK) throw std::bad_alloc();
    if ((stream.data_type & kAtBlockEnd) == 0) continue;
    ((stream.data_type & kInLastBlock) != 0 ? end : block_start) =
        8 * stream.total_in - (stream.data_type & kUnusedBits);
  }
  room[block_start / 8] &= ~(1 << block_start % 8);
  // A stored block starts with three bits of 0, and has its length and that inverted on the next
  // byte.
  const std::size_t length_at = (end + 3 + 7) / 8;
  std::fill(&room[size], &room[length_at + 2], 0);
  std::fill_n(&room[length_at + 2], 2, 0xff);
  return length_at + 4;
}

std::size_t deflate_with_libdeflate(ByteSpan data, int level, bool last,
                                    std::span<std::uint8_t> room) {
  constexpr std::size_t kReopeningBytes = 5;
  const Owner<libdeflate_compressor, libdeflate_free_compressor> compressor(
      libdeflate_alloc_compressor(level));
  const std::size_t size =
      compressor ? libdeflate_deflate_compress(compressor.get(), data.data(), data.size(),
                                               room.data(), room.size() - kReopeningBytes)
                 : 0;
  if (size == 0) throw std::bad_alloc();
  return last ? size : reopen_stream(room, size);
}

/// Whether a search for repeats would be worth its time, by a trial on the middle of the data. In a
/// photograph's noise, repeats are accidents that cost more than they save.
bool search_beats_runs(ByteSpan data, int level, std::span<std::uint8_t> room) {
  constexpr std::size_t kTrialBytes = 24 << 10;
  constexpr double kLeastGain = 1.02;
  const std::size_t size = std::min(data.size(), kTrialBytes);
  const ByteSpan trial = data.subspan((data.size() - size) / 2, size);
  Bytes runs;
  deflate_runs(trial, true, runs);
  return static_cast<double>(runs.size()) >
         kLeastGain * static_cast<double>(deflate_with_libdeflate(trial, level, true, room));
}

}  // namespace

int deflate_level(const FileSettings& settings) {
  return settings.quality > 0 ? std::clamp(settings.quality.value_or(0) / 10, kFastDeflate, 9)
                              : kUsualDeflate;
}

void deflate_piece(ByteSpan data, int level, bool last, Bytes& to) {
  if (level == 0 || data.size() <= kPrimerBytes) return append_stored_blocks(data, last, to);
  const Buffer buffer(data.size() + data.size() / 8 + 1024);
  const std::span room(buffer.as<std::uint8_t>(), buffer.capacity());
  const std::size_t start = to.size();
  const ByteSpan primer = data.first(kPrimerBytes);
  append_stored_blocks(primer, false, to);
  append(to, room.first(deflate_with_isal(primer, data.subspan(kPrimerBytes), last, room)));
  if (level == kFastDeflate) return;

  const auto keep_if_smaller = [&](ByteSpan coded) {
    if (coded.size() >= to.size() - start) return;
    to.resize(start);
    append(to, coded);
  };
  const std::size_t fast = to.size() - start;
  Bytes runs;
  deflate_runs(data, last, runs);
  keep_if_smaller(runs);
  // The bounds keep photographs, screenshots and plots within 5% of zlib's level 6.
  const bool has_repeats = fast < runs.size() - runs.size() / 16;
  const bool is_flat =
      fast < data.size() / 16;  // and so goes through a deeper search almost as fast
  const auto search = [&](int effort) {
    keep_if_smaller(room.first(deflate_with_libdeflate(data, effort, last, room)));
  };
  if (is_flat) return search(std::max(level, 8));
  if (level > kUsualDeflate + 1 || has_repeats) return search(level);
  // What a search finds in a photograph is short and near, so a shallow one finds nearly all.
  const int shallow = std::min(level, 3);
  if (search_beats_runs(data, shallow, room)) search(shallow);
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
