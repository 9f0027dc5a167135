#include "codecs/png/rows.h"

#include <fmt/core.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>

#include "base/integers.h"
#include "codecs/common/deflate.h"
#include "codecs/png/filters.h"
#include "core/parallel.h"

namespace pixwind::codecs {
namespace {

// Every call to the inflater copies its window of 32 kB, so it is asked for much more than that.
constexpr std::size_t kPngBatchBytes = 256 << 10;

}  // namespace

PngData::PngData(const ReadContext& input, std::int64_t first_chunk)
    : input_(input), reader_(input.file) {
  reader_.seek(first_chunk);
}

bool PngData::has_more() {
  while (chunk_left_ == 0) {
    finish_chunk();
    if (!start_chunk()) return false;
  }
  return true;
}

ByteSpan PngData::next(std::size_t most) {
  if (!has_more()) refuse("it has too few rows");
  const ByteSpan bytes = reader_.next(std::min(most, chunk_left_));
  if (bytes.empty()) refuse("it ends too soon");
  chunk_left_ -= bytes.size();
  chunk_crc_ = crc_of(bytes, chunk_crc_.value_or(0));
  return bytes;
}

void PngData::finish_chunk() {
  while (chunk_left_ > 0) next(chunk_left_);
  if (chunk_crc_ && read_word() != chunk_crc_) refuse("its pixels fail their checksum");
  chunk_crc_.reset();
}

bool PngData::is_sound() {
  try {
    while (start_chunk()) finish_chunk();
    return true;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::Format) throw;
    return false;
  }
}

void PngData::refuse(std::string_view cause) const {
  input_.refuse(fmt::format("cannot decode this PNG: {}", cause));
}

/// False if the next chunk is of another kind.
bool PngData::start_chunk() {
  const ByteSpan type = bytes_of("IDAT");
  const std::uint32_t length = read_word();
  if (read_word() != load_integer(type.data(), 4, Endian::Big)) return false;
  chunk_left_ = length;
  chunk_crc_ = crc_of(type);
  return true;
}

std::uint32_t PngData::read_word() {
  std::uint8_t bytes[4];
  if (reader_.read_some(bytes, 4) != 4) refuse("it ends too soon");
  return load_integer(bytes, 4, Endian::Big);
}

PngRows::PngRows(const ReadContext& input, std::int64_t first_chunk, int height,
                 std::size_t row_bytes, std::size_t pixel_bytes)
    : data_(input, first_chunk),
      inflater_(sizeof(inflate_state)),
      threads_(input.settings.threads),
      row_bytes_(row_bytes),
      pixel_bytes_(pixel_bytes),
      stride_(row_bytes + kPngRowSlack),
      batch_rows_(std::min(height, round_up<int>(ceil_div(kPngBatchBytes, stride_), 4))),
      rows_to_inflate_(height),
      rows_((batch_rows_ + 1) * stride_) {
  const int method = data_.next(1)[0];
  const int flags = data_.next(1)[0];
  if ((method & 0x8f) != 8 || (flags & 0x20) != 0 || (method << 8 | flags) % 31 != 0) {
    data_.refuse("its compressed data is damaged");
  }
  isal_inflate_init(inflater_.as<inflate_state>());
  inflater_.as<inflate_state>()->crc_flag = ISAL_ZLIB_NO_HDR_VER;
  std::fill_n(row(-1), stride_, 0);
  inflate(inflated_);
}

const std::uint8_t* PngRows::next() {
  if (next_row_ == filtered_.rows) advance();
  return row(next_row_++);
}

void PngRows::advance() {
  if (next_row_ > 0) std::copy_n(row(next_row_ - 1), row_bytes_, row(-1));
  next_row_ = 0;
  std::swap(filtered_, inflated_);
  const FilteredPngRows rows{filtered_.bytes.as<std::uint8_t>(), filtered_.rows, row_bytes_,
                             pixel_bytes_};
  const int tasks = rows_to_inflate_ > 0 ? 2 : 1;
  bool has_known_filters = true;
  parallel_for(tasks, threads_, [&](int task, int /*slot*/) {
    if (task + 1 < tasks) return inflate(inflated_);
    has_known_filters = undo_png_filters(rows, row(0), stride_);
  });
  if (!has_known_filters) data_.refuse("a row has an unknown filter");
}

void PngRows::inflate(Batch& batch) {
  batch.rows = std::min(rows_to_inflate_, batch_rows_);
  const std::size_t bytes = batch.rows * (row_bytes_ + 1);
  batch.bytes.reserve(bytes + kPngRowSlack);
  inflate_state& state = *inflater_.as<inflate_state>();
  state.next_out = batch.bytes.as<std::uint8_t>();
  state.avail_out = bytes;
  for (;;) {
    inflate_some();
    if (state.avail_out == 0) break;
    if (state.block_state == ISAL_BLOCK_FINISH || state.avail_in > 0) {
      data_.refuse("it has too few rows");
    }
    feed();
  }
  rows_to_inflate_ -= batch.rows;
  if (rows_to_inflate_ == 0) finish_stream();
}

// A stream that lacks its checksum, or goes on past the last row, has still given every pixel.
void PngRows::finish_stream() {
  inflate_state& state = *inflater_.as<inflate_state>();
  std::uint8_t excess = 0;
  state.next_out = &excess;
  state.avail_out = 1;
  while (state.block_state != ISAL_BLOCK_FINISH) {
    inflate_some();
    const bool wants_input =
        state.block_state != ISAL_BLOCK_FINISH && state.avail_out > 0 && state.avail_in == 0;
    if (!wants_input || !data_.has_more()) break;
    feed();
  }
  data_.finish_chunk();
}

void PngRows::inflate_some() {
  const int status = isal_inflate(inflater_.as<inflate_state>());
  if (status == ISAL_INCORRECT_CHECKSUM) data_.refuse("its pixels fail their checksum");
  if (status != ISAL_DECOMP_OK) data_.refuse("its compressed data is damaged");
}

void PngRows::feed() {
  const ByteSpan more = data_.next(1 << 20);
  inflate_state& state = *inflater_.as<inflate_state>();
  state.next_in = const_cast<std::uint8_t*>(more.data());
  state.avail_in = more.size();
}

}  // namespace pixwind::codecs
