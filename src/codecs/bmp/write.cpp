#include <algorithm>

#include "base/fail.h"
#include "codecs/bmp/format.h"
#include "codecs/bmp/header.h"
#include "codecs/common/kept_palette.h"
#include "codecs/common/packing.h"
#include "codecs/metadata/exif.h"

namespace pixwind::codecs {
namespace {

class BmpEncoder final : public RowSink {
 public:
  /// With a palette, the rows are of indices.
  BmpEncoder(const WriteContext& to, const Layout& layout, std::vector<Rgba> palette)
      : to_(to),
        layout_(layout),
        palette_(std::move(palette)),
        bits_(palette_.empty()        ? sample_bits(layout.type) * layout.channels
              : palette_.size() <= 2  ? 1
              : palette_.size() <= 16 ? 4
                                      : 8),
        stride_(bmp::row_bytes(layout_.width, bits_)) {
    // A gray picture is written with a palette, which is RGB and would not suit its profile.
    if (to.picture.layout.channels >= 3) profile_ = to.picture.metadata.icc;
    to.file.allow_random_access();
    const Bytes bytes = header();
    data_start_ = to.file.size() + std::ssize(bytes);
    to.file.write(bytes);
  }

  /// The file's rows run from the bottom, so each band is turned over and put before the last.
  void write(const ImageView& rows) override {
    const int band_rows = static_cast<int>(kBandBytes / stride_) + 1;
    for (int top = 0; top < rows.layout.height; top += band_rows) {
      const int count = std::min(band_rows, rows.layout.height - top);
      band_.resize(count * stride_);
      for (int y = 0; y < count; ++y)
        pack(as_u8(rows.row(top + y)), &band_[(count - 1 - y) * stride_]);
      rows_written_ += count;
      to_.file.write_at(data_start_ + (layout_.height - rows_written_) * stride_, band_);
    }
  }

  void finish() override { to_.file.write(profile_); }

 private:
  static constexpr std::int64_t kBandBytes = 256 << 10;

  void pack(const std::uint8_t* row, std::uint8_t* to) const {
    if (layout_.type == SampleType::Bit) return copy_bits(row, true, layout_.width, to);
    if (bits_ < 8) {
      std::fill_n(to, stride_, 0);
      for (int x = 0, bit = 0; x < layout_.width; ++x, bit += bits_)
        to[bit / 8] |= row[x] << (8 - bits_ - bit % 8);
      return;
    }
    const std::ptrdiff_t bytes = layout_.row_bytes();
    const int step = layout_.channels;
    std::copy_n(row, bytes, to);
    for (std::ptrdiff_t at = 0; step >= 3 && at < bytes; at += step) std::swap(to[at], to[at + 2]);
  }

  Bytes header() const {
    const bool alpha = layout_.has_alpha();
    const int size = alpha || !profile_.empty() ? bmp::kVersion5Header : bmp::kInfoHeader;
    const int colours = bits_ <= 8 ? 1 << bits_ : 0;
    const std::int64_t start = bmp::kFileHeaderBytes + size + 4 * colours;
    const std::int64_t end = start + stride_ * layout_.height;
    if (end + profile_.size() > 0xffffffff) {
      fail(ErrorCode::Limit, "{}: a BMP file holds at most 4 GiB", to_.file.name());
    }
    const std::optional<Resolution>& given = to_.picture.metadata.resolution;
    const Resolution resolution =
        given && given->unit != ResolutionUnit::None ? per_metre(*given) : Resolution{};

    Bytes bytes{'B', 'M'};
    const auto put = [&](std::initializer_list<std::int64_t> values) {
      for (const std::int64_t value : values) append_integer(bytes, 4, Endian::Little, value);
    };
    const std::int64_t file_bytes = end + std::ssize(profile_);
    constexpr int kReserved = 0;
    constexpr int kPlanes = 1;
    constexpr int kAllColoursMatter = 0;
    put({file_bytes, kReserved, start});
    put({size, layout_.width, layout_.height, kPlanes | bits_ << 16,
         alpha ? bmp::kMasks : bmp::kRaw, end - start});
    put({static_cast<std::int64_t>(resolution.x), static_cast<std::int64_t>(resolution.y), colours,
         kAllColoursMatter});
    if (size == bmp::kVersion5Header) {
      constexpr int kPerceptual = 4;
      put({0xff0000, 0xff00, 0xff, alpha ? 0xff000000 : 0,
           profile_.empty() ? bmp::kSrgb : bmp::kEmbeddedProfile});
      bytes.resize(bytes.size() + 48);  // primaries and gammas, which neither of those uses
      put({kPerceptual, profile_.empty() ? 0 : end - bmp::kFileHeaderBytes, std::ssize(profile_),
           0});
    }
    for (const Rgba& colour : palette_) put({colour[0] << 16 | colour[1] << 8 | colour[2]});
    for (int i = 0; i < colours && palette_.empty(); ++i) put({i * 255 / (colours - 1) * 0x010101});
    bytes.resize(start);  // the palette's unused entries
    return bytes;
  }

  const WriteContext& to_;
  const Layout layout_;
  const std::vector<Rgba> palette_;
  const int bits_;
  const std::int64_t stride_;
  ByteSpan profile_;
  std::int64_t data_start_ = 0;
  Bytes band_;
  int rows_written_ = 0;
};

}  // namespace

std::unique_ptr<RowSink> write_bmp(const WriteContext& to) {
  if (!may_keep_palette(to) || to.picture.layout.has_alpha())
    return std::make_unique<BmpEncoder>(to, to.picture.layout, std::vector<Rgba>());
  return hold_picture(to, 2, [&to](const ImageView& picture) {
    const std::optional<IndexedPicture> indexed =
        index_as_stored(picture, to.picture.metadata.origin);
    const Layout layout{picture.layout.width, picture.layout.height, 1, SampleType::U8};
    const ImageView rows = indexed ? ImageView(indexed->indices.data(), layout) : picture;
    BmpEncoder encoder(to, rows.layout, indexed ? indexed->colours : std::vector<Rgba>());
    encoder.write(rows);
    encoder.finish();
  });
}

}  // namespace pixwind::codecs
