#include <algorithm>

#include "base/integers.h"
#include "codecs/common/whole_picture.h"
#include "codecs/palette/colours.h"
#include "codecs/tga/format.h"
#include "core/watch.h"

namespace pixwind::codecs {
namespace {

Rgba tga_colour(const std::uint8_t* stored, int bits) {
  if (bits > 16)
    return {stored[2], stored[1], stored[0], bits == 32 ? stored[3] : std::uint8_t{255}};
  const auto word = load_integer(stored, 2, Endian::Little);
  const auto level = [&](int shift) {
    return static_cast<std::uint8_t>(((word >> shift & 31) * 255 + 15) / 31);
  };
  return {level(10), level(5), level(0), 255};
}

/// The stored pixels, row by row. A run may go on into the next row.
class TgaRows {
 public:
  TgaRows(io::Reader& reader, const TgaHeader& header)
      : reader_(reader),
        header_(header),
        pixel_bytes_(ceil_div(header.bits, 8)),
        row_(header.bits == 1 ? ceil_div(header.width, 8) : header.width * pixel_bytes_) {}

  const Bytes& next() {
    if (!header_.has_runs) reader_.read(row_.data(), row_.size());
    for (std::size_t at = 0; header_.has_runs && at < row_.size(); at += pixel_bytes_, --left_) {
      const bool starts = left_ == 0;
      if (starts) {
        std::uint8_t packet = 0;
        reader_.read(&packet, 1);
        repeats_ = packet >= 128;
        left_ = packet % 128 + 1;
      }
      if (starts || !repeats_) reader_.read(pixel_.data(), pixel_bytes_);
      std::copy_n(pixel_.begin(), pixel_bytes_, &row_[at]);
    }
    return row_;
  }

 private:
  io::Reader& reader_;
  const TgaHeader header_;
  const int pixel_bytes_;
  Bytes row_;
  Rgba pixel_{};
  int left_ = 0;
  bool repeats_ = false;
};

/// Many writers leave a fourth byte 0, and do not say that it is alpha.
void make_opaque_if_all_clear(const MutableImageView& picture) {
  const int channels = picture.layout.channels;
  for (const bool sets : {false, true}) {
    for (int y = 0; y < picture.layout.height; ++y) {
      for (int x = 0; x < picture.layout.width; ++x) {
        std::uint8_t& alpha = as_u8(picture.row(y))[x * channels + channels - 1];
        if (alpha != 0) return;
        if (sets) alpha = 255;
      }
    }
  }
}

/// Version 2 has an extension area, whose last byte may say that the fourth channel is no alpha.
bool disowns_alpha(const io::InputFile& file) {
  constexpr std::int64_t kFooterBytes = 26;
  constexpr std::int64_t kAttributesType = 494;
  constexpr int kStraightAlpha = 3;
  if (file.size() < TgaHeader::kBytes + kFooterBytes) return false;
  io::Reader reader(file);
  reader.seek(file.size() - kFooterBytes);
  const Bytes footer = reader.read_vector(kFooterBytes);
  const auto extension = static_cast<std::int64_t>(load_integer(footer.data(), 4, Endian::Little));
  if (extension == 0 || !has_at(text_of(footer), 8, "TRUEVISION-XFILE")) return false;
  reader.seek(extension + kAttributesType);
  const int type = reader.get();
  return type >= 0 && type < kStraightAlpha;
}

void decode_tga(const ReadContext& input, const TgaHeader& header, const MutableImageView& to) {
  io::Reader reader(input.file);
  reader.seek(TgaHeader::kBytes + header.comment_bytes);
  const int entry_bytes = ceil_div(header.colour_bits, 8);
  const Bytes palette = reader.read_vector(header.colours * entry_bytes);
  TgaRows rows(reader, header);
  const int pixel_bytes = ceil_div(header.bits, 8);
  const int channels = to.layout.channels;
  const auto colour_at = [&](const Bytes& row, int x) -> Rgba {
    if (header.bits == 1)
      return {static_cast<std::uint8_t>((row[x / 8] << x % 8 & 0x80) != 0 ? 255 : 0)};
    const std::uint8_t* stored = &row[x * pixel_bytes];
    if (header.kind == TgaHeader::kGray) return {stored[0], stored[pixel_bytes - 1]};
    if (header.kind == TgaHeader::kColour) return tga_colour(stored, header.bits);
    const int index =
        static_cast<int>(load_integer(stored, pixel_bytes, Endian::Little)) - header.first_index;
    if (index < 0 || index >= header.colours)
      input.refuse("cannot decode this TGA: an index is not in its palette");
    return tga_colour(&palette[index * entry_bytes], header.colour_bits);
  };
  for (int y = 0; y < header.height; ++y) {
    check_cancelled();
    const Bytes& row = rows.next();
    std::byte* const target =
        to.row((header.descriptor & TgaHeader::kFromTop) != 0 ? y : header.height - 1 - y);
    for (int x = 0; x < header.width; ++x) {
      const int column =
          (header.descriptor & TgaHeader::kFromRight) != 0 ? header.width - 1 - x : x;
      std::memcpy(target + column * channels, colour_at(row, x).data(), channels);
    }
  }
  if (to.layout.has_alpha() && (header.descriptor & TgaHeader::kAlphaBits) == 0)
    make_opaque_if_all_clear(to);
}

}  // namespace

std::vector<Page> scan_tga(const SharedReadContext& input) {
  io::Reader reader(input->file);
  const std::optional<TgaHeader> parsed = TgaHeader::parse(reader.read_vector(TgaHeader::kBytes));
  if (!parsed) input->refuse("cannot decode this TGA: its header is damaged");
  const TgaHeader header = *parsed;
  const bool is_gray = header.kind == TgaHeader::kGray;
  const bool is_indexed = header.kind == TgaHeader::kIndexed;
  const int bits = is_indexed ? header.colour_bits : header.bits;
  const bool has_alpha = bits == (is_gray ? 16 : 32) && !disowns_alpha(input->file);
  const int channels = (is_gray ? 1 : 3) + (has_alpha ? 1 : 0);
  input->check_size(header.width, header.height);
  PictureInfo info{{header.width, header.height, channels}};
  input->check_memory(info.layout.row_bytes() * header.height);
  const Bytes comment = reader.read_vector(header.comment_bytes);
  info.metadata.comment = text_of(comment).substr(0, text_of(comment).find('\0'));
  info.metadata.palette_class = is_indexed || channels == 1;
  info.metadata.origin = {FileFormat::Tga, is_gray ? ColourSpace::Gray : ColourSpace::Rgb,
                          header.has_runs ? Compression::Rle : Compression::None};
  constexpr int kLongestRun = 128;
  reader.require(std::int64_t{header.width} * header.height * header.bits / 8 /
                 (header.has_runs ? kLongestRun : 1));
  return {{std::move(info),
           decoding_whole([=](const MutableImageView& to) { decode_tga(*input, header, to); })}};
}

}  // namespace pixwind::codecs
