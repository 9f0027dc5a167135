#include "codecs/png_rows.h"

#include <fmt/core.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>

#include "codecs/deflate.h"
#include "codecs/png_filters.h"

namespace pixwind::codecs {

PngRows::PngRows(const Input& input, std::int64_t first_chunk, int height, std::size_t row_bytes,
                 std::size_t pixel_bytes)
    : input_(input),
      reader_(input.file),
      inflater_(sizeof(inflate_state)),
      row_bytes_(row_bytes),
      pixel_bytes_(pixel_bytes),
      rows_to_inflate_(height),
      row_(row_bytes + kPngRowSlack),
      above_(row_) {
  reader_.seek(first_chunk);
  // The chunks' CRCs cover every byte, so the stream's own checksum is not computed.
  const int method = next_compressed(1)[0];
  const int flags = next_compressed(1)[0];
  if ((method & 0x8f) != 8 || (flags & 0x20) != 0 || (method << 8 | flags) % 31 != 0) {
    refuse("its compressed data is damaged");
  }
  isal_inflate_init(inflater_.as<inflate_state>());
}

const std::uint8_t* PngRows::next() {
  if (filtered_.empty()) inflate_batch();
  const auto filter = static_cast<PngFilter>(filtered_[0]);
  if (filter > PngFilter::Paeth) refuse("a row has an unknown filter");
  row_.swap(above_);
  undo_png_filter(filter, {&filtered_[1], above_.data(), row_bytes_, pixel_bytes_}, row_.data());
  filtered_ = filtered_.subspan(row_bytes_ + 1);
  return row_.data();
}

void PngRows::inflate_batch() {
  // Every call to the inflater copies its window of 32 kB, so it is asked for much more than that.
  constexpr std::size_t kBatchBytes = 256 << 10;
  const int rows = std::min<int>(rows_to_inflate_, kBatchBytes / (row_bytes_ + 1) + 1);
  const std::size_t bytes = rows * (row_bytes_ + 1);
  batch_.resize(bytes + kPngRowSlack);
  inflate_state& state = *inflater_.as<inflate_state>();
  state.next_out = batch_.data();
  state.avail_out = bytes;
  for (;;) {
    if (isal_inflate(&state) != ISAL_DECOMP_OK) refuse("its compressed data is damaged");
    if (state.avail_out == 0) break;
    if (state.block_state == ISAL_BLOCK_FINISH || state.avail_in > 0) refuse("it has too few rows");
    const ByteSpan more = next_compressed(1 << 20);
    state.next_in = const_cast<std::uint8_t*>(more.data());
    state.avail_in = more.size();
  }
  filtered_ = ByteSpan(batch_).first(bytes);
  rows_to_inflate_ -= rows;
  if (rows_to_inflate_ == 0) finish_chunk();
}

/// Never empty.
ByteSpan PngRows::next_compressed(std::size_t most) {
  constexpr std::string_view kType = "IDAT";
  while (chunk_left_ == 0) {
    finish_chunk();
    chunk_left_ = read_word();
    if (read_word() != load_integer(bytes_of(kType).data(), 4, Endian::Big))
      refuse("it has too few rows");
    chunk_crc_ = crc_of(bytes_of(kType));
  }
  const ByteSpan bytes = reader_.next(std::min(most, chunk_left_));
  if (bytes.empty()) refuse("it ends too soon");
  chunk_left_ -= bytes.size();
  chunk_crc_ = crc_of(bytes, chunk_crc_.value_or(0));
  return bytes;
}

void PngRows::finish_chunk() {
  while (chunk_left_ > 0) next_compressed(chunk_left_);
  if (chunk_crc_ && read_word() != chunk_crc_) refuse("its pixels fail their checksum");
  chunk_crc_.reset();
}

std::uint32_t PngRows::read_word() {
  std::uint8_t bytes[4];
  if (reader_.read_some(bytes, 4) != 4) refuse("it ends too soon");
  return load_integer(bytes, 4, Endian::Big);
}

void PngRows::refuse(std::string_view cause) const {
  input_.refuse(fmt::format("cannot decode this PNG: {}", cause));
}

}  // namespace pixwind::codecs
