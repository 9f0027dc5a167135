#include <algorithm>
#include <cstring>

#include "codecs/tga/format.h"

namespace pixwind::codecs {
namespace {

/// Writes the rows from the top, as they come.
class TgaEncoder final : public RowSink {
 public:
  explicit TgaEncoder(const WriteContext& to)
      : to_(to),
        channels_(to.picture.layout.channels),
        has_runs_(to.settings.compression.value_or(to.picture.metadata.origin.compression) ==
                  Compression::Rle) {
    constexpr std::size_t kLongestComment = 255;
    const std::string& comment = to.picture.metadata.comment;
    if (comment.size() > kLongestComment)
      to.warn("a TGA holds only the first 255 bytes of a comment");
    const Layout& layout = to.picture.layout;
    Bytes header(TgaHeader::kBytes);
    header[0] = std::min(comment.size(), kLongestComment);
    header[2] = (channels_ == 1 ? TgaHeader::kGray : TgaHeader::kColour) |
                (has_runs_ ? TgaHeader::kRuns : 0);
    store_integer(&header[12], 2, Endian::Little, layout.width);
    store_integer(&header[14], 2, Endian::Little, layout.height);
    header[16] = 8 * channels_;
    header[17] = TgaHeader::kFromTop | (layout.has_alpha() ? 8 : 0);
    append(header, bytes_of(comment).first(header[0]));
    to.file.write(header);
  }

  void write(const ImageView& rows) override {
    for (int y = 0; y < rows.layout.height; ++y) {
      row_.assign(as_u8(rows.row(y)), as_u8(rows.row(y)) + rows.layout.row_bytes());
      for (std::size_t at = 0; channels_ > 1 && at < row_.size(); at += channels_)
        std::swap(row_[at], row_[at + 2]);
      has_runs_ ? write_packets(rows.layout.width) : to_.file.write(row_);
    }
  }

  void finish() override {}

 private:
  /// A packet is up to 128 pixels that are all the same, or up to 128 as they are.
  void write_packets(int width) {
    const auto repeats_at = [&](int x) {
      return x + 1 < width &&
             std::memcmp(&row_[x * channels_], &row_[(x + 1) * channels_], channels_) == 0;
    };
    for (int x = 0, count = 0; x < width; x += count) {
      const bool repeats = repeats_at(x);
      count = 1;
      while (count < 128 && x + count < width &&
             (repeats ? repeats_at(x + count - 1) : !repeats_at(x + count)))
        ++count;
      to_.file.write(std::array{static_cast<std::uint8_t>((repeats ? 128 : 0) + count - 1)});
      to_.file.write(ByteSpan(row_).subspan(x * channels_, (repeats ? 1 : count) * channels_));
    }
  }

  const WriteContext& to_;
  const int channels_;
  const bool has_runs_;
  Bytes row_;
};

}  // namespace

std::unique_ptr<RowSink> write_tga(const WriteContext& to) {
  return std::make_unique<TgaEncoder>(to);
}

}  // namespace pixwind::codecs
