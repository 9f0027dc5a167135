#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "codecs/bmp/format.h"
#include "codecs/bmp/header.h"
#include "codecs/common/packing.h"
#include "codecs/metadata/exif.h"

namespace pixwind::codecs {
namespace {

struct BmpHeader {
  Layout layout;
  bool top_down = false;
  int bits = 0;
  std::int64_t coding = bmp::kRaw;
  std::array<std::uint32_t, 4> masks{};  // of red, green, blue and alpha
  Palette palette;
  std::int64_t data_start = 0;

  bool run_length() const { return coding == bmp::kRle8 || coding == bmp::kRle4; }
  std::int64_t stride() const { return bmp::row_bytes(layout.width, bits); }
};

constexpr std::array<std::uint32_t, 4> kBmpByteMasks = {0xff0000, 0xff00, 0xff, 0xff000000};

class BmpScanner {
 public:
  explicit BmpScanner(const ReadContext& input) : input_(input), reader_(input.file) {
    const Bytes start = reader_.read_vector(bmp::kFileHeaderBytes + 4);
    header.data_start = static_cast<std::int64_t>(load_integer(&start[10], 4, Endian::Little));
    size_ = start[bmp::kFileHeaderBytes];
    if (size_ != bmp::kCoreHeader && (size_ < 16 || size_ > bmp::kVersion5Header)) {
      refuse("its header is of no known kind");
    }
    reader_.read(&fields_[4], size_ - 4);
    read_geometry();
    if (header.bits > 8) read_masks();
    const std::int64_t colours_start = reader_.position();
    read_metadata();
    reader_.seek(colours_start);
    if (header.bits <= 8) read_palette();
    check_pixels();
  }

  BmpHeader header;
  Metadata metadata;

 private:
  /// Fields past the end of a short header are 0.
  std::int64_t field(int at, int size = 4) const {
    return static_cast<std::int64_t>(load_integer(&fields_[at], size, Endian::Little));
  }

  [[noreturn]] void refuse(std::string_view cause) const {
    input_.refuse(fmt::format("cannot decode this BMP: {}", cause));
  }

  void read_geometry() {
    const bool core = size_ == bmp::kCoreHeader;
    const std::int64_t width = core ? field(4, 2) : static_cast<std::int32_t>(field(4));
    const std::int64_t height = core ? field(6, 2) : static_cast<std::int32_t>(field(8));
    input_.check_size(width, std::abs(height));
    header.layout = {static_cast<int>(width), static_cast<int>(std::abs(height)), 3,
                     SampleType::U8};
    header.top_down = height < 0;
    const int bits = header.bits = static_cast<int>(field(core ? 10 : 14, 2));
    const std::int64_t coding = header.coding = field(16);
    const bool masked = coding == bmp::kMasks || coding == bmp::kMasksWithAlpha;
    if (!(coding == bmp::kRaw && (bits == 24 || (bits <= 32 && std::has_single_bit(0U + bits)))) &&
        !(coding == bmp::kRle8 && bits == 8) && !(coding == bmp::kRle4 && bits == 4) &&
        !(masked && (bits == 16 || bits == 32))) {
      input_.refuse(fmt::format("pixwind does not read BMP files of {} bits with compression {}",
                                bits, coding));
    }
  }

  void read_masks() {
    if (header.coding == bmp::kRaw) {
      header.masks =
          header.bits == 16 ? std::array<std::uint32_t, 4>{0x7c00, 0x3e0, 0x1f} : kBmpByteMasks;
      if (header.bits == 24) header.masks[3] = 0;
    } else {
      if (size_ == bmp::kInfoHeader)
        reader_.read(&fields_[40], header.coding == bmp::kMasks ? 12 : 16);
      for (int c = 0; c < 4; ++c) header.masks[c] = field(40 + 4 * c);
    }
  }

  void read_palette() {
    const int entry_bytes = size_ == bmp::kCoreHeader ? 3 : 4;
    const std::int64_t most = std::int64_t{1} << header.bits;
    const std::int64_t count = std::min({field(32) != 0 ? field(32) : most, most,
                                         (header.data_start - reader_.position()) / entry_bytes});
    if (count < 1) refuse("its palette is missing");
    const Bytes entries = reader_.read_vector(count * entry_bytes);
    std::vector<Palette::Colour> colours;
    for (std::size_t at = 0; at < entries.size(); at += entry_bytes) {
      colours.push_back({entries[at + 2], entries[at + 1], entries[at], 255});
    }
    metadata.origin.palette = colours;
    header.palette = {std::move(colours), header.bits, !metadata.icc.empty()};
    header.layout.channels = header.palette.channels();
    header.layout.type = header.palette.type();
    metadata.palette_class = true;
  }

  void read_metadata() {
    const auto per_centimetre = [&](int at) {
      return static_cast<std::int32_t>(field(at)) / 100.0;
    };
    set_resolution(metadata,
                   {per_centimetre(24), per_centimetre(28), ResolutionUnit::PerCentimetre});
    if (field(56) != bmp::kEmbeddedProfile) return;
    input_.check_metadata(field(116));
    reader_.seek(bmp::kFileHeaderBytes + field(112));
    if (field(116) <= reader_.remaining()) {
      metadata.icc = reader_.read_vector(field(116));
    } else {
      input_.warn("its ICC profile is cut short, and was ignored");
    }
  }

  void check_pixels() {
    if (header.data_start < reader_.position()) refuse("its pixels start inside its header");
    reader_.seek(header.data_start);
    const auto [width, height, channels, type] = header.layout;
    if (header.run_length()) return input_.check_memory(std::int64_t{width} * height);
    reader_.require(header.stride() * height);
    if (header.coding == bmp::kRaw && header.bits == 32 && !spare_bytes_are_used())
      header.masks[3] = 0;
    if (header.masks[3] != 0) header.layout.channels = 4;
  }

  /// The fourth byte of a plain 32-bit pixel is alpha in some files, and 0 throughout in the rest.
  bool spare_bytes_are_used() {
    Bytes row(header.stride());
    for (int y = 0; y < header.layout.height; ++y) {
      reader_.read(row.data(), row.size());
      for (std::size_t at = 3; at < row.size(); at += 4) {
        if (row[at] != 0) return true;
      }
    }
    return false;
  }

  const ReadContext& input_;
  io::Reader reader_;
  int size_ = 0;
  std::array<std::uint8_t, bmp::kVersion5Header> fields_{};
};

/// An index for each pixel, in the file's order of rows. Pixels that the codes skip are 0.
Bytes decode_bmp_runs(io::Reader& reader, const BmpHeader& header) {
  const std::int64_t width = header.layout.width;
  const std::int64_t height = header.layout.height;
  Bytes indices(width * height);
  std::int64_t x = 0;
  std::int64_t y = 0;
  const auto next = [&] {
    reader.require(1);
    return reader.get();
  };
  const auto put = [&](int byte, int i) {
    if (x < width)
      indices[y * width + x] = header.bits == 8 ? byte : i % 2 == 0 ? byte >> 4 : byte & 15;
    ++x;
  };
  while (y < height && !(y == height - 1 && x >= width)) {
    const int count = next();
    const int code = next();
    if (count > 0) {
      for (int i = 0; i < count; ++i) put(code, i);
    } else if (code == 0) {  // the row ends
      x = 0;
      ++y;
    } else if (code == 1) {  // the picture ends
      break;
    } else if (code == 2) {  // a jump
      x += next();
      y += next();
    } else {  // as many literal pixels, padded to 16 bits
      for (int i = 0, byte = 0; i < code; ++i) {
        if (header.bits == 8 || i % 2 == 0) byte = next();
        put(byte, i);
      }
      reader.skip((code * header.bits + 7) / 8 % 2);
    }
  }
  return indices;
}

class BmpDecoder final : public Decoder {
 public:
  BmpDecoder(const ReadContext& input, BmpHeader header)
      : header_(std::move(header)), reader_(input.file) {
    reader_.seek(header_.data_start);
    indices_ =
        header_.run_length() ? decode_bmp_runs(reader_, header_) : Bytes(header_.layout.width);
    if (!header_.run_length()) stored_.resize(header_.stride());
  }

  void read(int y, const MutableImageView& rows) override {
    const int width = header_.layout.width;
    const int count = rows.layout.height;
    // The band is read forwards, and so from its last row in a file that starts at the bottom.
    const std::int64_t first = header_.top_down ? y : header_.layout.height - y - count;
    reader_.seek(header_.data_start + first * header_.stride());
    for (int i = 0; i < count; ++i) {
      std::uint8_t* const to = as_u8(rows.row(header_.top_down ? i : count - 1 - i));
      if (header_.run_length()) {
        header_.palette.expand(&indices_[(first + i) * width], width, to);
        continue;
      }
      reader_.read(stored_.data(), stored_.size());
      if (header_.layout.type == SampleType::Bit) {
        copy_bits(stored_.data(), header_.palette.white_is_one(), width, to);
      } else if (header_.bits <= 8) {
        unpack_samples(stored_.data(), header_.bits, width, indices_.data());
        header_.palette.expand(indices_.data(), width, to);
      } else {
        for (int c = 0; c < header_.layout.channels; ++c) extract(header_.masks[c], to + c);
      }
    }
  }

 private:
  void extract(std::uint32_t mask, std::uint8_t* to) const {
    const int size = header_.bits / 8;
    const std::size_t width = header_.layout.width;
    const std::size_t step = header_.layout.channels;
    const std::uint8_t* const from = stored_.data();
    const int shift = mask != 0 ? std::countr_zero(mask) : 0;
    const std::uint64_t top = std::max(mask >> shift, 1U);
    if (top == 255 && shift % 8 == 0 && shift / 8 < size) {
      for (std::size_t x = 0; x < width; ++x) to[x * step] = from[x * size + shift / 8];
      return;
    }
    for (std::size_t x = 0; x < width; ++x) {
      const std::uint64_t value =
          (load_integer(from + x * size, size, Endian::Little) & mask) >> shift;
      to[x * step] = (value * 255 + top / 2) / top;
    }
  }

  const BmpHeader header_;
  io::Reader reader_;
  Bytes stored_;
  Bytes indices_;  // of one row, or of all of a run-length picture
};

}  // namespace

std::vector<Page> scan_bmp(const SharedReadContext& input) {
  BmpScanner scanner(*input);
  const BmpHeader& header = scanner.header;
  Origin& origin = scanner.metadata.origin;
  origin.format = FileFormat::Bmp;
  origin.colour_space = header.layout.channels == 1 ? ColourSpace::Gray : ColourSpace::Rgb;
  origin.compression = header.run_length() ? Compression::Rle : Compression::None;
  return {{{header.layout, header.palette.depth(), std::move(scanner.metadata)},
           [input, header](const PictureInfo&) {
             return std::make_unique<BmpDecoder>(*input, header);
           }}};
}

}  // namespace pixwind::codecs
