#include "codecs/tiff/page_writer.h"

#include <tiff.h>
#include <algorithm>
#include "base/integers.h"
#include "codecs/common/packing.h"
#include "core/parallel.h"

namespace pixwind::codecs {

TiffField tiff_number(int tag, TiffType type, std::uint64_t value, int copies) {
  return tiff_numbers(tag, type, std::vector<std::uint64_t>(copies, value));
}

TiffPageWriter::TiffPageWriter(const WriteContext& to, const Layout& layout,
                               std::span<const Rgba> palette, WrittenTiffPage& page)
    : to_(to),
      layout_(layout),
      coding_(to, layout, !palette.empty()),
      page_(page),
      threads_(coding_.compression == Compression::None ? 1 : to.settings.threads),
      blocks_across_(ceil_div(layout.width, coding_.layout.width)),
      // Four strips for each thread even out their work. A row of tiles has enough by itself.
      batch_rows_(static_cast<int>(std::min<std::int64_t>(
          std::int64_t{coding_.layout.height} * (threads_ > 1 && !coding_.tiled ? 4 * threads_ : 1),
          layout.height))) {
  to.settings.limits.check_memory(batch_rows_ * layout.row_bytes(), to.file.name());
  batch_ = Buffer(batch_rows_ * layout.row_bytes());
  describe(palette);
}

void TiffPageWriter::describe(std::span<const Rgba> palette) {
  TiffDirectory& fields = page_.fields;
  const auto add_short = [&](int tag, int value, int copies = 1) {
    fields.push_back(tiff_number(tag, TiffType::Short, value, copies));
  };
  const auto add_long = [&](int tag, int value) {
    fields.push_back(tiff_number(tag, TiffType::Long, value));
  };
  page_.tiled = coding_.tiled;
  add_long(TIFFTAG_IMAGEWIDTH, layout_.width);
  add_long(TIFFTAG_IMAGELENGTH, layout_.height);
  add_long(coding_.tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, coding_.layout.height);
  if (coding_.tiled) add_long(TIFFTAG_TILEWIDTH, coding_.layout.width);
  add_short(TIFFTAG_BITSPERSAMPLE, coding_.bits, layout_.channels);
  add_short(TIFFTAG_SAMPLESPERPIXEL, layout_.channels);
  add_short(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  add_short(TIFFTAG_COMPRESSION, coding_.scheme);
  add_short(TIFFTAG_PHOTOMETRIC, coding_.photometric);
  if (coding_.low_bit_first) add_short(TIFFTAG_FILLORDER, FILLORDER_LSB2MSB);
  if (coding_.differenced) add_short(TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);
  if (layout_.has_alpha() && !to_.picture.cmyk)
    add_short(TIFFTAG_EXTRASAMPLES, EXTRASAMPLE_UNASSALPHA);
  if (coding_.bits == 32) add_short(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP, layout_.channels);
  if (coding_.photometric == PHOTOMETRIC_YCBCR) {
    add_short(TIFFTAG_YCBCRSUBSAMPLING, 2, 2);
    fields.push_back(tiff_numbers(TIFFTAG_REFERENCEBLACKWHITE, TiffType::Rational,
                                  {0, 1, 255, 1, 128, 1, 255, 1, 128, 1, 255, 1}));
  }
  if (palette.empty()) return;
  std::vector<std::uint64_t> map(3 *
                                 kByteIndexColours);  // all the reds, greens and blues, in 16 bits
  for (std::size_t i = 0; i < 3 * palette.size(); ++i)
    map[i % 3 * kByteIndexColours + i / 3] = palette[i / 3][i % 3] * 257;
  fields.push_back(tiff_numbers(TIFFTAG_COLORMAP, TiffType::Short, map));
}

void TiffPageWriter::write(const ImageView& rows) {
  const std::size_t row_bytes = layout_.row_bytes();
  const bool inverts =
      coding_.photometric == PHOTOMETRIC_MINISWHITE || coding_.photometric == PHOTOMETRIC_SEPARATED;
  for (int y = 0; y < rows.layout.height; ++y) {
    const std::uint8_t* const row = as_u8(rows.row(y));
    std::uint8_t* const packed = batch_.as<std::uint8_t>() + rows_waiting_++ * row_bytes;
    if (coding_.bits == 1) {
      copy_bits(row, !inverts, layout_.width, packed);
    } else if (inverts) {
      std::transform(row, row + row_bytes, packed, std::bit_not());
    } else {
      std::memcpy(packed, row, row_bytes);
    }
    if (rows_waiting_ == batch_rows_) write_batch();
  }
}

/// A strip's rows lie in the batch. A tile's are copied into `tile`, and are whole even at the
/// page's edges, where the last pixel and row are repeated so that JPEG finds no edge to ring at.
std::span<std::uint8_t> TiffPageWriter::rows_of_block(int index, Bytes& tile) const {
  const std::size_t stride = layout_.row_bytes();
  const std::size_t width = coding_.layout.row_bytes();
  const int height = coding_.layout.height;
  if (!coding_.tiled)
    return {batch_.as<std::uint8_t>() + index * stride * height,
            std::min(height, rows_waiting_ - index * height) * stride};
  tile.resize(width * height);
  const std::size_t inside = std::min(width, stride - index * width);
  const std::size_t step = ceil_div(coding_.bits * layout_.channels, 8);
  for (int y = 0; y < height; ++y) {
    std::uint8_t* const row = &tile[y * width];
    std::memcpy(row,
                batch_.as<std::uint8_t>() + std::min(y, rows_waiting_ - 1) * stride + index * width,
                inside);
    for (std::size_t x = inside; x < width; ++x) row[x] = row[x - step];
  }
  return tile;
}

void TiffPageWriter::write_batch() {
  const int count = ceil_div(rows_waiting_, coding_.layout.height) * blocks_across_;
  const bool as_they_are =
      coding_.compression == Compression::None && !coding_.tiled && !coding_.low_bit_first;
  blocks_.resize(count);
  std::vector<Bytes> tiles(threads_);
  parallel_for(as_they_are ? 0 : count, threads_, [&](int index, int slot) {
    coding_.encode(rows_of_block(index, tiles[slot]), blocks_[index]);
  });
  for (int index = 0; index < count; ++index) {
    const ByteSpan block = as_they_are ? rows_of_block(index, tiles[0]) : std::span(blocks_[index]);
    page_.offsets.push_back(to_.file.size());
    page_.sizes.push_back(block.size());
    to_.file.write(block);
  }
  rows_waiting_ = 0;
}

}  // namespace pixwind::codecs
