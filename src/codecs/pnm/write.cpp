#include <fmt/core.h>

#include <algorithm>

#include "base/integers.h"
#include "base/text.h"
#include "codecs/common/packing.h"
#include "codecs/pnm/format.h"

namespace pixwind::codecs {
namespace {

class PnmEncoder final : public RowSink {
 public:
  explicit PnmEncoder(const WriteContext& to)
      : to_(to),
        layout_(to.picture.layout),
        bits_(layout_.type == SampleType::Bit),
        top_((1U << std::clamp(to.picture.depth, 1, 16)) - 1),
        plain_(to.settings.compression == Compression::None && to.format != FileFormat::Pam &&
               to.format != FileFormat::Pfm),
        row_(ceil_div(std::size_t{1} * layout_.width * layout_.pixel_bytes(), 2)) {
    if (to.format == FileFormat::Pfm) to.file.allow_random_access();
    to.file.write(header());
    data_start_ = to.file.size();
  }

  void write(const ImageView& rows) override {
    const bool as_they_are = top_ == 255 && !plain_ && !bits_ && to_.format != FileFormat::Pfm;
    if (as_they_are && rows.stride_bytes == layout_.row_bytes()) {
      return to_.file.write(ByteSpan(as_u8(rows.data), rows.stride_bytes * rows.layout.height));
    }
    auto* const bytes = reinterpret_cast<std::uint8_t*>(row_.data());
    const std::size_t count = std::size_t{1} * layout_.width * layout_.channels;
    for (int y = 0; y < rows.layout.height; ++y) {
      const ByteSpan row(as_u8(rows.row(y)), layout_.row_bytes());
      if (to_.format == FileFormat::Pfm) {  // whose rows run from the bottom
        to_.file.write_at(data_start_ + (layout_.height - ++rows_written_) * std::ssize(row), row);
      } else if (bits_ && plain_) {
        for (int x = 0; x < layout_.width; ++x) bytes[x] = is_white(rows.row(y), x) ? 0 : 1;
        write_decimal(bytes, count);
      } else if (bits_) {
        copy_bits(row.data(), false, count, bytes);
        to_.file.write({bytes, ceil_div(count, 8)});
      } else if (as_they_are) {
        to_.file.write(row);
      } else {
        std::ranges::copy(row, bytes);
        if (layout_.type == SampleType::U8) {
          write_integers(bytes, count, 255);
        } else {
          write_integers(row_.data(), count, 65535);
        }
      }
    }
  }

  void finish() override {}

 private:
  std::string header() const {
    const auto [width, height, channels, type] = layout_;
    if (to_.format == FileFormat::Pfm) {
      return fmt::format("P{}\n{} {}\n-1.0\n", channels == 1 ? 'f' : 'F', width, height);
    }
    std::string comment;
    for (const std::string_view line : split(to_.picture.metadata.comment, "\r\n")) {
      comment += fmt::format("#{}\n", line);
    }
    if (to_.format == FileFormat::Pam) {
      return fmt::format("P7\n{}WIDTH {}\nHEIGHT {}\nDEPTH {}\nMAXVAL {}\nTUPLTYPE {}{}\nENDHDR\n",
                         comment, width, height, channels, top_, channels < 3 ? "GRAYSCALE" : "RGB",
                         layout_.has_alpha() ? "_ALPHA" : "");
    }
    const int kind = (bits_ ? 1 : channels == 1 ? 2 : 3) + (plain_ ? 0 : 3);
    return fmt::format("P{}\n{}{} {}\n{}", kind, comment, width, height,
                       bits_ ? "" : fmt::format("{}\n", top_));
  }

  template <class Sample>
  void write_integers(Sample* samples, std::size_t count, unsigned full_range) {
    rescale_samples(samples, count, full_range, top_);
    if (plain_) return write_decimal(samples, count);
    auto* const bytes = reinterpret_cast<std::uint8_t*>(samples);
    if (sizeof(Sample) == 2) copy_big_endian(bytes, count, bytes);
    to_.file.write({bytes, count * sizeof(Sample)});
  }

  template <class Sample>
  void write_decimal(const Sample* samples, std::size_t count) {
    constexpr std::size_t kSamplesInLine = 11;  // a line may have 70 characters
    std::string text;
    for (std::size_t i = 1; i <= count; ++i) {
      text += std::to_string(samples[i - 1]);
      text += i % kSamplesInLine == 0 || i == count ? '\n' : ' ';
    }
    to_.file.write(text);
  }

  const WriteContext& to_;
  const Layout layout_;
  const bool bits_;
  const unsigned top_;
  const bool plain_;
  std::vector<std::uint16_t> row_;
  std::int64_t data_start_ = 0;
  int rows_written_ = 0;
};

}  // namespace

std::unique_ptr<RowSink> write_pnm(const WriteContext& to) {
  return std::make_unique<PnmEncoder>(to);
}

}  // namespace pixwind::codecs
