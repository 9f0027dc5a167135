#include <fmt/core.h>
#include <png.h>

#include <new>

#include "base/integers.h"
#include "codecs/common/packing.h"
#include "codecs/common/trap.h"
#include "codecs/png/chunks.h"
#include "codecs/png/format.h"
#include "codecs/png/rows.h"
#include "core/buffer.h"

namespace pixwind::codecs {
namespace {

/// A libpng reader that stands at the first row. It gives whole samples, or a palette's indices.
class PngFile {
 public:
  PngFile(const ReadContext& input, bool has_profile) : input_(input), reader_(input.file) {
    call([&] {
      handles_.png = png_create_read_struct(
          PNG_LIBPNG_VER_STRING, this,
          [](png_structp png, png_const_charp message) { of(png).trap_.escape(message); },
          [](png_structp, png_const_charp) {});  // it warns only of what leaves the pixels whole
      handles_.info = png_create_info_struct(handles_.png);
    });
    if (handles_.info == nullptr) throw std::bad_alloc();
    call([&] {
      png_set_read_fn(png(), this, [](png_structp png, png_bytep to, std::size_t bytes) {
        of(png).trap_.shield([&] { of(png).reader_.read(to, bytes); });
      });
      png_set_user_limits(png(), PNG_UINT_31_MAX, PNG_UINT_31_MAX);
      png_set_keep_unknown_chunks(png(), PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
      png_read_info(png(), info());
    });
    input.check_size(png_get_image_width(png(), info()), png_get_image_height(png(), info()));
    layout.width = static_cast<int>(png_get_image_width(png(), info()));
    layout.height = static_cast<int>(png_get_image_height(png(), info()));
    first_data_chunk = reader_.position() - 8;
    depth = stored_bits = png_get_bit_depth(png(), info());
    layout.type = depth == 16 ? SampleType::U16 : SampleType::U8;
    interlaced = png_get_interlace_type(png(), info()) != PNG_INTERLACE_NONE;
    if (png_get_color_type(png(), info()) == PNG_COLOR_TYPE_PALETTE) {
      palette = read_palette(has_profile);
      layout.channels = palette->channels();
      depth = palette->depth();
    } else {
      keyed = png_get_valid(png(), info(), PNG_INFO_tRNS) != 0;
      layout.channels = png_get_channels(png(), info()) + (keyed ? 1 : 0);
    }
    if (depth == 1 && layout.channels == 1) layout.type = SampleType::Bit;
    if (interlaced) input.check_memory(decoded_row_bytes() * layout.height);
  }

  /// Returns the number of passes.
  int start() {
    int passes = 1;
    call([&] {
      if (is_bilevel()) {
        // Its rows are taken as they are stored.
      } else if (palette) {
        png_set_packing(png());
      } else {
        png_set_expand(png());
        png_set_swap(png());
      }
      passes = png_set_interlace_handling(png());
      png_read_update_info(png(), info());
    });
    input_.check_unchanged(std::cmp_equal(png_get_rowbytes(png(), info()), decoded_row_bytes()));
    return passes;
  }

  void read_row(std::byte* to) {
    call([&] { png_read_row(png(), as_u8(to), nullptr); });
  }

  bool is_bilevel() const { return layout.type == SampleType::Bit; }

  std::ptrdiff_t decoded_row_bytes() const {
    return palette && !is_bilevel() ? layout.width : layout.row_bytes();
  }

  Layout layout;
  int depth = 8;
  int stored_bits = 8;
  bool interlaced = false;
  bool keyed = false;  // one colour stands for "transparent"
  std::int64_t first_data_chunk = 0;
  std::optional<Palette> palette;
  std::vector<Palette::Colour> palette_entries;

 private:
  struct Handles {
    Handles() = default;
    Handles(const Handles&) = delete;
    Handles& operator=(const Handles&) = delete;
    ~Handles() { png_destroy_read_struct(&png, &info, nullptr); }

    png_structp png = nullptr;
    png_infop info = nullptr;
  };

  static PngFile& of(png_structp png) { return *static_cast<PngFile*>(png_get_error_ptr(png)); }
  png_structp png() const { return handles_.png; }
  png_infop info() const { return handles_.info; }

  template <class Calls>
  void call(const Calls& calls) {
    if (!trap_.run(calls))
      input_.refuse(fmt::format("cannot decode this PNG: {}", trap_.message()));
  }

  Palette read_palette(bool has_profile) {
    png_colorp entries = nullptr;
    png_bytep alphas = nullptr;
    int count = 0;
    int alpha_count = 0;
    png_get_PLTE(png(), info(), &entries, &count);
    png_get_tRNS(png(), info(), &alphas, &alpha_count, nullptr);
    std::vector<Palette::Colour> colours(count);
    for (int i = 0; i < count; ++i) {
      colours[i] = {entries[i].red, entries[i].green, entries[i].blue,
                    i < alpha_count ? alphas[i] : png_byte{255}};
    }
    palette_entries = colours;
    return {std::move(colours), depth, has_profile};
  }

  const ReadContext& input_;
  io::Reader reader_;
  Trap trap_;
  Handles handles_;
};

/// Decodes the usual file, which has neither interlace nor a colour key.
class PlainPngDecoder final : public Decoder {
 public:
  PlainPngDecoder(const ReadContext& input, const Layout& layout, int bits,
                  std::optional<Palette> palette, std::int64_t first_data_chunk)
      : input_(input),
        first_data_chunk_(first_data_chunk),
        end_row_(layout.height),
        bits_(bits),
        samples_(std::size_t{1} * layout.width * (palette ? 1 : layout.channels)),
        palette_(std::move(palette)),
        rows_(input, first_data_chunk, layout.height, ceil_div(samples_ * bits, 8),
              palette_ ? 1 : layout.pixel_bytes()),
        indices_(palette_ ? samples_ : 0) {}

  /// Checksums find damage in the rows after the last one used, at a twentieth of their cost.
  void use_only(const Rect& used) override {
    if (used.y.end < end_row_ - end_row_ / 8 && PngData(input_, first_data_chunk_).is_sound()) {
      end_row_ = used.y.end;
    }
  }

  void read(int y, const MutableImageView& rows) override {
    for (int i = 0; i < std::min(rows.layout.height, end_row_ - y); ++i) {
      const std::uint8_t* const packed = rows_.next();
      std::uint8_t* const to = as_u8(rows.row(i));
      if (rows.layout.type == SampleType::Bit) {
        copy_bits(packed, !palette_ || palette_->white_is_one(), samples_, to);
      } else if (palette_) {
        unpack_samples(packed, bits_, samples_, indices_.data());
        palette_->expand(indices_.data(), samples_, to);
      } else if (bits_ == 16) {
        copy_big_endian(packed, samples_, to);
      } else {
        unpack_samples(packed, bits_, samples_, to);
        rescale_samples(to, samples_, (1U << bits_) - 1, 255);
      }
    }
  }

 private:
  const ReadContext& input_;
  const std::int64_t first_data_chunk_;
  int end_row_;
  const int bits_;
  const std::size_t samples_;  // of a stored row
  const std::optional<Palette> palette_;
  PngRows rows_;
  Bytes indices_;
};

class LibpngDecoder final : public Decoder {
 public:
  LibpngDecoder(const ReadContext& input, const PictureInfo& info)
      : file_(input, !info.metadata.icc.empty()), stride_(file_.decoded_row_bytes()) {
    input.check_unchanged(file_.layout == info.layout);
    const int passes = file_.start();
    held_ = Buffer(stride_ * (file_.interlaced ? info.layout.height : 1));
    for (int pass = 0; file_.interlaced && pass < passes; ++pass) {
      for (int y = 0; y < info.layout.height; ++y) file_.read_row(held_.data() + y * stride_);
    }
  }

  void read(int y, const MutableImageView& rows) override {
    for (int i = 0; i < rows.layout.height; ++i) {
      std::byte* decoded = file_.palette ? held_.data() : rows.row(i);
      if (file_.interlaced) {
        decoded = held_.data() + (y + i) * stride_;
      } else {
        file_.read_row(decoded);
      }
      if (file_.is_bilevel()) {
        copy_bits(as_u8(decoded), !file_.palette || file_.palette->white_is_one(),
                  rows.layout.width, as_u8(rows.row(i)));
      } else if (file_.palette) {
        file_.palette->expand(as_u8(decoded), rows.layout.width, as_u8(rows.row(i)));
      } else if (file_.interlaced) {
        std::memcpy(rows.row(i), decoded, stride_);
      }
    }
  }

 private:
  PngFile file_;
  const std::ptrdiff_t stride_;
  Buffer held_;  // one row, or all of an interlaced picture
};

}  // namespace

std::vector<Page> scan_png(const SharedReadContext& input) {
  Metadata metadata = read_png_metadata(*input);
  const PngFile file(*input, !metadata.icc.empty());
  const bool gray = file.layout.colour_channels() == 1;
  metadata.palette_class =
      file.palette || (gray && file.depth <= 8 && (file.keyed || !file.layout.has_alpha()));
  metadata.origin = {FileFormat::Png, gray ? ColourSpace::Gray : ColourSpace::Rgb,
                     Compression::Zip};
  metadata.origin.palette = file.palette_entries;
  metadata.origin.background = kPngFormat.describe(input->file).front().background;
  Page page{{file.layout, file.depth, std::move(metadata)}};
  if (file.interlaced || file.keyed) {
    page.start = [input](const PictureInfo& info) {
      return std::make_unique<LibpngDecoder>(*input, info);
    };
  } else {
    page.start = [input, bits = file.stored_bits, palette = file.palette,
                  start = file.first_data_chunk](const PictureInfo& info) {
      return std::make_unique<PlainPngDecoder>(*input, info.layout, bits, palette, start);
    };
  }
  return {std::move(page)};
}

}  // namespace pixwind::codecs
