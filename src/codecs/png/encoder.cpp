#include "codecs/png/encoder.h"

#include <algorithm>
#include "base/integers.h"
#include "codecs/common/packing.h"
#include "codecs/png/chunks.h"
#include "codecs/png/compressor.h"

namespace pixwind::codecs {
namespace {

/// The pixels of a pass: from (x, y) on, at these steps.
struct PngGrid {
  int x;
  int y;
  int x_step;
  int y_step;
};

constexpr PngGrid kEveryPixel{0, 0, 1, 1};
constexpr PngGrid kAdam7[] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                              {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};

class PngEncoder final : public RowSink {
 public:
  PngEncoder(const WriteContext& to, const Layout& layout, const PngForm& form)
      : to_(to),
        layout_(layout),
        numbered_(form.bits != 0),
        bits_(numbered_ ? form.bits : sample_bits(layout.type)),
        compressor_(to) {
    write_header(form);
    if (!to.settings.interlace) begin(kEveryPixel, true);
  }

  /// An interlaced picture comes all at once.
  void write(const ImageView& rows) override {
    if (!to_.settings.interlace) return add_rows(rows, kEveryPixel);
    std::vector<PngGrid> grids;
    std::ranges::copy_if(kAdam7, std::back_inserter(grids), [&](const PngGrid& grid) {
      return grid.x < layout_.width && grid.y < layout_.height;
    });
    for (const PngGrid& grid : grids) {
      begin(grid, &grid == &grids.back());
      add_rows(rows, grid);
    }
  }

  void finish() override {
    Bytes end;
    append_png_chunk(end, "IEND", {});
    to_.file.write(end);
  }

 private:
  void write_header(const PngForm& form) {
    constexpr std::uint8_t kColourTypes[] = {0, 4, 2, 6};
    Bytes bytes(kPngSignature.begin(), kPngSignature.end());
    const std::size_t start = begin_png_chunk(bytes, "IHDR");
    append_integer(bytes, 4, Endian::Big, layout_.width);
    append_integer(bytes, 4, Endian::Big, layout_.height);
    bytes.push_back(bits_);
    bytes.push_back(!form.palette.empty() ? 3 : kColourTypes[layout_.channels - 1]);
    append_integer(bytes, 2, Endian::Big, 0);  // deflate, and filters by row
    bytes.push_back(to_.settings.interlace ? 1 : 0);
    end_png_chunk(bytes, start);
    append_png_metadata(bytes, to_.picture.metadata);

    Bytes entries;
    Bytes alphas;
    for (const Rgba& colour : form.palette) {
      append(entries, ByteSpan(colour).first(3));
      alphas.push_back(colour[3]);
    }
    while (!alphas.empty() && alphas.back() == 255) alphas.pop_back();
    for (const std::uint16_t sample : form.transparent)
      append_integer(alphas, 2, Endian::Big, sample);
    if (!entries.empty()) append_png_chunk(bytes, "PLTE", entries);
    if (!alphas.empty()) append_png_chunk(bytes, "tRNS", alphas);
    to_.file.write(bytes);
  }

  void begin(const PngGrid& grid, bool is_last) {
    columns_ = ceil_div(layout_.width - grid.x, grid.x_step);
    row_bytes_ = ceil_div(columns_ * layout_.channels * bits_, 8);
    const std::size_t pixel_bytes = numbered_ || bits_ < 8 ? 0 : layout_.pixel_bytes();
    compressor_.begin(
        {ceil_div(layout_.height - grid.y, grid.y_step), row_bytes_, pixel_bytes, is_last});
  }

  void add_rows(const ImageView& rows, const PngGrid& grid) {
    for (int y = grid.y; y < rows.layout.height; y += grid.y_step) {
      std::uint8_t* const packed = compressor_.row();
      bits_ < 8 ? pack_bits(rows.row(y), grid, packed) : pack_bytes(rows.row(y), grid, packed);
      compressor_.add_row();
    }
  }

  void pack_bits(const std::byte* row, const PngGrid& grid, std::uint8_t* to) const {
    if (!numbered_ && grid.x_step == 1) return copy_bits(as_u8(row), true, columns_, to);
    std::fill_n(to, row_bytes_, 0);
    for (int x = grid.x, bit = 0; x < layout_.width; x += grid.x_step, bit += bits_) {
      const int value = numbered_ ? as_u8(row)[x] : static_cast<int>(is_white(row, x));
      to[bit / 8] |= value << (8 - bits_ - bit % 8);
    }
  }

  void pack_bytes(const std::byte* row, const PngGrid& grid, std::uint8_t* to) const {
    const std::size_t run = grid.x_step == 1 ? row_bytes_ : layout_.pixel_bytes();
    for (std::size_t i = 0; i * run < row_bytes_; ++i) {
      std::memcpy(to + i * run, row + (grid.x + i * grid.x_step) * run, run);
    }
    if (bits_ == 16) copy_big_endian(to, row_bytes_ / 2, to);
  }

  const WriteContext& to_;
  const Layout layout_;
  const bool numbered_;
  int bits_;
  PngCompressor compressor_;
  std::size_t columns_ = 0;  // these two of the pass
  std::size_t row_bytes_ = 0;
};

}  // namespace

std::unique_ptr<RowSink> make_png_encoder(const WriteContext& to, const Layout& layout,
                                          const PngForm& form) {
  return std::make_unique<PngEncoder>(to, layout, form);
}

}  // namespace pixwind::codecs
