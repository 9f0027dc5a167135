#include <algorithm>
#include <cmath>
#include <limits>

#include "codecs/tiff/page.h"

namespace pixwind::codecs {
namespace {

using Model = TiffColours::Model;

/// A float of 16 or 24 bits, whose exponent has 5 or 7.
float decode_small_float(std::uint64_t value, int bits) {
  const int exponent_bits = bits == 16 ? 5 : 7;
  const int fraction_bits = bits - 1 - exponent_bits;
  const int top = (1 << exponent_bits) - 1;
  const int exponent = static_cast<int>(value >> fraction_bits) & top;
  const int fraction = static_cast<int>(value) & ((1 << fraction_bits) - 1);
  const float magnitude =
      exponent == top
          ? (fraction == 0 ? INFINITY : NAN)
          : std::ldexp(static_cast<float>(fraction + (exponent > 0 ? 1 << fraction_bits : 0)),
                       std::max(exponent, 1) - top / 2 - fraction_bits);
  return value >> (bits - 1) != 0 ? -magnitude : magnitude;
}

/// Floats of any size, and integers of more than 16 bits. libtiff has put samples of whole bytes
/// into the machine's order; the others are packed from the high bit.
void unpack_to_floats(const std::uint8_t* packed, int bits, bool floats, std::size_t count,
                      float* to) {
  if (floats && bits == 32) {
    std::memcpy(to, packed, 4 * count);
  } else if (floats && bits == 64) {
    constexpr double kLargest = std::numeric_limits<float>::max();
    for (std::size_t i = 0; i < count; ++i) {
      double value;
      std::memcpy(&value, packed + 8 * i, 8);
      to[i] = static_cast<float>(std::clamp(value, -kLargest, kLargest));
    }
  } else {
    const std::uint64_t top = (std::uint64_t{1} << bits) - 1;
    for (std::size_t i = 0, bit = 0; i < count; ++i, bit += bits) {
      const int size = static_cast<int>((bit % 8 + bits + 7) / 8);
      const std::uint64_t value =
          load_integer(packed + bit / 8, size, bits % 8 == 0 ? Endian::Little : Endian::Big) >>
              (8 * size - bit % 8 - bits) &
          top;
      to[i] = floats ? decode_small_float(value, bits)
                     : static_cast<float>(static_cast<double>(value) / static_cast<double>(top));
    }
  }
  if (floats) make_finite(to, count);
}

/// `Sample` is the narrowest type that holds a stored sample.
template <class Sample>
class TiffDecoder final : public Decoder {
 public:
  TiffDecoder(const ReadContext& input, const TiffStorage& storage, TiffColours colours,
              const Layout& layout)
      : storage_(storage), colours_(std::move(colours)), rows_(open_tiff_rows(input, storage)) {
    for (int sample = 0; sample < colours_.colour_samples(); ++sample) kept_.push_back(sample);
    if (colours_.alpha_sample >= 0) kept_.push_back(colours_.alpha_sample);
    if (colours_.model == Model::Cmyk && !colours_.keeps_inks) {
      converter_ = SrgbConverter::from_cmyk(colours_.cmyk_profile, layout.type, layout.has_alpha());
      if (!colours_.cmyk_profile.empty() && !converter_->uses_profile()) {
        input.warn("its CMYK profile is damaged, and was ignored");
      }
    } else if (colours_.model >= Model::Lab) {
      converter_ = SrgbConverter::from_lab(layout.type, layout.has_alpha());
    }
    if (converter_ || colours_.model == Model::Palette)
      pixels_.resize(kept_.size() * storage.width);
  }

  void use_only(const Rect& used) override { rows_->use_only(used); }

  void read(int y, const MutableImageView& rows) override {
    for (int i = 0; i < rows.layout.height; ++i) {
      const std::uint8_t* const stored = rows_->row(y + i);
      if (rows_->is_used(y + i)) convert(stored, rows.row(i));
    }
  }

 private:
  static constexpr bool kFloat = std::is_same_v<Sample, float>;
  static constexpr Sample kWhite = kFloat ? 1 : std::numeric_limits<Sample>::max();

  /// TIFF's a and b are signed, with 256 steps to a unit in 16 bits. ICC's are offset, with 257.
  static Sample unsigned_chroma(std::uint32_t stored) {
    constexpr auto kTop = static_cast<std::uint32_t>(kWhite);
    const std::uint32_t offset = stored ^ (kTop / 2 + 1);
    return std::min(offset + (offset >> 8), kTop);
  }

  void convert(const std::uint8_t* stored, std::byte* to) {
    const int width = storage_.width;
    const std::span pixels(pixels_.empty() ? reinterpret_cast<Sample*>(to) : pixels_.data(),
                           kept_.size() * width);
    gather(stored, pixels.data());
    if constexpr (!kFloat) {
      if (colours_.model == Model::Palette)
        return colours_.palette.expand(pixels.data(), width, as_u8(to));
      rescale_samples(pixels.data(), pixels.size(), (1U << storage_.bits) - 1, kWhite);
      for (std::size_t i = 0; colours_.model == Model::Lab && i < pixels.size();
           i += kept_.size()) {
        pixels[i + 1] = unsigned_chroma(pixels[i + 1]);
        pixels[i + 2] = unsigned_chroma(pixels[i + 2]);
      }
    }
    if (colours_.premultiplied) divide_by_alpha(pixels);
    if (colours_.model == Model::InverseGray) {
      for (std::size_t i = 0; i < pixels.size(); i += kept_.size()) pixels[i] = kWhite - pixels[i];
    }
    if (colours_.keeps_inks) {
      for (Sample& ink : pixels) ink = kWhite - ink;
    }
    if (converter_)
      converter_->convert(reinterpret_cast<const std::byte*>(pixels.data()), to, width);
  }

  /// Interleaves the colour and alpha samples, and drops any others.
  void gather(const std::uint8_t* stored, Sample* to) {
    const std::size_t width = storage_.width;
    const std::size_t channels = kept_.size();
    const std::size_t in_plane = storage_.samples / storage_.planes;
    if (in_plane == channels && storage_.planes == 1) return unpack(stored, width * channels, to);
    plane_.resize(width * in_plane);
    for (std::size_t c = 0; c < channels; ++c) {
      if (c == 0 || storage_.planes > 1) {
        unpack(stored + kept_[c] / in_plane * storage_.plane_row_bytes(storage_.width),
               plane_.size(), plane_.data());
      }
      const Sample* from = plane_.data() + kept_[c] % in_plane;
      for (std::size_t x = 0; x < width; ++x) to[x * channels + c] = from[x * in_plane];
    }
  }

  void unpack(const std::uint8_t* packed, std::size_t count, Sample* to) const {
    if constexpr (kFloat) {
      unpack_to_floats(packed, storage_.bits, colours_.floats, count, to);
    } else if (storage_.bits == 8 * sizeof(Sample)) {
      std::memcpy(to, packed, count * sizeof(Sample));
    } else {
      unpack_samples(packed, storage_.bits, count, to);
    }
  }

  void divide_by_alpha(std::span<Sample> pixels) const {
    const std::size_t colours = kept_.size() - 1;
    for (std::size_t i = 0; i < pixels.size(); i += colours + 1) {
      const Sample alpha = pixels[i + colours];
      if (alpha == 0 || alpha == kWhite) continue;
      for (Sample& colour : pixels.subspan(i, colours)) {
        if constexpr (kFloat) {
          colour /= alpha;
        } else {
          colour =
              std::min<std::uint32_t>((std::uint32_t{colour} * kWhite + alpha / 2) / alpha, kWhite);
        }
      }
    }
    if constexpr (kFloat) make_finite(pixels.data(), pixels.size());
  }

  const TiffStorage storage_;
  const TiffColours colours_;
  const std::unique_ptr<TiffRows> rows_;
  std::vector<int> kept_;  // the places in a stored pixel of the samples that are used
  std::optional<SrgbConverter> converter_;
  std::vector<Sample> plane_;
  std::vector<Sample> pixels_;  // only if they are not yet the picture's
};

class BilevelTiffDecoder final : public Decoder {
 public:
  BilevelTiffDecoder(const ReadContext& input, const TiffStorage& storage,
                     const TiffColours& colours)
      : white_is_one_(colours.model == Model::Palette ? colours.palette.white_is_one()
                                                      : colours.model == Model::Gray),
        rows_(open_tiff_rows(input, storage)) {}

  void use_only(const Rect& used) override { rows_->use_only(used); }

  void read(int y, const MutableImageView& rows) override {
    for (int i = 0; i < rows.layout.height; ++i) {
      copy_bits(rows_->row(y + i), white_is_one_, rows.layout.width, as_u8(rows.row(i)));
    }
  }

 private:
  const bool white_is_one_;
  const std::unique_ptr<TiffRows> rows_;
};

}  // namespace

std::unique_ptr<Decoder> make_tiff_decoder(const ReadContext& input, const TiffStorage& storage,
                                           const TiffColours& colours, const Layout& layout) {
  if (layout.type == SampleType::Bit) {
    return std::make_unique<BilevelTiffDecoder>(input, storage, colours);
  }
  if (layout.type == SampleType::F32) {
    return std::make_unique<TiffDecoder<float>>(input, storage, colours, layout);
  }
  if (storage.bits > 8) {
    return std::make_unique<TiffDecoder<std::uint16_t>>(input, storage, colours, layout);
  }
  return std::make_unique<TiffDecoder<std::uint8_t>>(input, storage, colours, layout);
}

}  // namespace pixwind::codecs
