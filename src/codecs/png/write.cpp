#include <algorithm>

#include "base/integers.h"
#include "codecs/common/packing.h"
#include "codecs/palette/mapping.h"
#include "codecs/png/chunks.h"
#include "codecs/png/compressor.h"
#include "codecs/png/format.h"

namespace pixwind::codecs {
namespace {

// A picture is held to see whether it still has few colours only up to this size.
constexpr std::int64_t kLargestPaletteTrial = 32 << 20;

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

/// Writes a file from the picture's rows, or from those of its indices into `colours`.
class PngEncoder final : public RowSink {
 public:
  PngEncoder(const WriteContext& to, const Layout& layout, std::span<const Palette::Colour> colours)
      : to_(to),
        layout_(layout),
        indexed_(!colours.empty()),
        bits_(sample_bits(layout.type)),
        compressor_(to) {
    while (indexed_ && bits_ > 1 && colours.size() <= 1U << bits_ / 2) bits_ /= 2;
    write_header(colours);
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
  void write_header(std::span<const Palette::Colour> colours) {
    constexpr std::uint8_t kColourTypes[] = {0, 4, 2, 6};
    Bytes bytes(kPngSignature.begin(), kPngSignature.end());
    const std::size_t start = begin_png_chunk(bytes, "IHDR");
    append_integer(bytes, 4, Endian::Big, layout_.width);
    append_integer(bytes, 4, Endian::Big, layout_.height);
    bytes.push_back(bits_);
    bytes.push_back(indexed_ ? 3 : kColourTypes[layout_.channels - 1]);
    append_integer(bytes, 2, Endian::Big, 0);  // deflate, and filters by row
    bytes.push_back(to_.settings.interlace ? 1 : 0);
    end_png_chunk(bytes, start);
    append_png_metadata(bytes, to_.picture.metadata);

    Bytes entries;
    Bytes alphas;
    for (const Palette::Colour& colour : colours) {
      append(entries, ByteSpan(colour).first(3));
      alphas.push_back(colour[3]);
    }
    while (!alphas.empty() && alphas.back() == 255) alphas.pop_back();
    if (!entries.empty()) append_png_chunk(bytes, "PLTE", entries);
    if (!alphas.empty()) append_png_chunk(bytes, "tRNS", alphas);
    to_.file.write(bytes);
  }

  void begin(const PngGrid& grid, bool is_last) {
    columns_ = ceil_div(layout_.width - grid.x, grid.x_step);
    row_bytes_ = ceil_div(columns_ * layout_.channels * bits_, 8);
    const std::size_t pixel_bytes = indexed_ || bits_ < 8 ? 0 : layout_.pixel_bytes();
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
    if (!indexed_ && grid.x_step == 1) return copy_bits(as_u8(row), true, columns_, to);
    std::fill_n(to, row_bytes_, 0);
    for (int x = grid.x, bit = 0; x < layout_.width; x += grid.x_step, bit += bits_) {
      const int value = indexed_ ? as_u8(row)[x] : static_cast<int>(is_white(row, x));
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
  const bool indexed_;
  int bits_;
  PngCompressor compressor_;
  std::size_t columns_ = 0;  // these two of the pass
  std::size_t row_bytes_ = 0;
};

enum class PngPalette { No, IfExact, Always };

PngPalette palette_wanted(const WriteContext& to) {
  const Layout& layout = to.picture.layout;
  if (is_png8(to.variant, to.settings)) return PngPalette::Always;
  if (layout.channels < 3 || layout.type != SampleType::U8 || to.variant.size() > 3) {
    return PngPalette::No;
  }
  const std::int64_t bytes = layout.row_bytes() * layout.height;
  const std::optional<double> type = to.settings.defines.number("png:color-type", 0, 6);
  const bool tries =
      type ? *type == 3 : to.picture.metadata.palette_class && bytes <= kLargestPaletteTrial;
  return tries && bytes <= to.settings.limits.memory_bytes / 8 ? PngPalette::IfExact
                                                               : PngPalette::No;
}

void write_whole_png(const WriteContext& to, PngPalette wanted, const MutableImageView& picture) {
  std::optional<IndexedPicture> indexed;
  if (wanted == PngPalette::Always)
    indexed = index_roughly(picture, MappingOptions::of(to.settings));
  if (wanted == PngPalette::IfExact) {
    indexed = index_exactly(picture);
    // A palette of grays, or of opaque colours, would be read back with fewer channels.
    if (indexed && Palette(indexed->colours, 8, false).channels() != picture.layout.channels)
      indexed.reset();
  }
  const Layout of_indices{picture.layout.width, picture.layout.height, 1, SampleType::U8};
  const ImageView rows =
      indexed ? ImageView(indexed->indices.data(), of_indices) : ImageView(picture);
  PngEncoder encoder(to, rows.layout, indexed ? indexed->colours : std::vector<Palette::Colour>{});
  encoder.write(rows);
  encoder.finish();
}

}  // namespace

std::unique_ptr<RowSink> write_png(const WriteContext& to) {
  const PngPalette wanted = palette_wanted(to);
  if (wanted == PngPalette::No && !to.settings.interlace) {
    return std::make_unique<PngEncoder>(to, to.picture.layout, std::span<const Palette::Colour>{});
  }
  return hold_picture(to, 2, [&to, wanted](const MutableImageView& picture) {
    write_whole_png(to, wanted, picture);
  });
}

}  // namespace pixwind::codecs
