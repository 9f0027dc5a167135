#include "codecs/common/packing.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include "base/integers.h"
#include "core/bits.h"

namespace pixwind::codecs {
namespace {

static_assert(std::endian::native == std::endian::little);

template <class Sample>
void unpack_any_width(const std::uint8_t* packed, int bits, std::size_t count, Sample* to) {
  std::uint32_t held = 0;
  int held_bits = 0;
  for (std::size_t i = 0; i < count; ++i) {
    for (; held_bits < bits; held_bits += 8) held = held << 8 | *packed++;
    held_bits -= bits;
    to[i] = held >> held_bits & ((1U << bits) - 1);
  }
}

template <class Sample>
void rescale_any_type(Sample* samples, std::size_t count, unsigned from_top, unsigned to_top) {
  if (from_top == to_top) return;
  for (std::size_t i = 0; i < count; ++i) {
    samples[i] = (std::min<unsigned>(samples[i], from_top) * to_top + from_top / 2) / from_top;
  }
}

template <int kChannels, class Index>
void look_up_colours(const Palette::Colour* pixels, const Index* indices, std::size_t count,
                     std::uint8_t* to) {
  for (std::size_t i = 0; i < count; ++i) {
    std::memcpy(to + i * kChannels, pixels[indices[i]].data(), kChannels);
  }
}

template <class Index>
void look_up_colours(int channels, const Palette::Colour* pixels, const Index* indices,
                     std::size_t count, std::uint8_t* to) {
  if (channels == 1) look_up_colours<1>(pixels, indices, count, to);
  if (channels == 2) look_up_colours<2>(pixels, indices, count, to);
  if (channels == 3) look_up_colours<3>(pixels, indices, count, to);
  if (channels == 4) look_up_colours<4>(pixels, indices, count, to);
}

}  // namespace

void unpack_samples(const std::uint8_t* packed, int bits, std::size_t count, std::uint8_t* to) {
  if (bits == 8) {
    std::memcpy(to, packed, count);
  } else {
    unpack_any_width(packed, bits, count, to);
  }
}

void unpack_samples(const std::uint8_t* packed, int bits, std::size_t count, std::uint16_t* to) {
  unpack_any_width(packed, bits, count, to);
}

void rescale_samples(std::uint8_t* samples, std::size_t count, unsigned from_top, unsigned to_top) {
  rescale_any_type(samples, count, from_top, to_top);
}

void rescale_samples(std::uint16_t* samples, std::size_t count, unsigned from_top,
                     unsigned to_top) {
  rescale_any_type(samples, count, from_top, to_top);
}

void copy_bits(const std::uint8_t* from, bool white_is_one, std::size_t count, std::uint8_t* to) {
  const std::uint64_t flip = white_is_one ? 0 : ~std::uint64_t{0};
  const std::size_t bytes = ceil_div(count, 8);
  std::size_t i = 0;
  for (std::uint64_t word = 0; i + 8 <= bytes; i += 8) {
    std::memcpy(&word, from + i, 8);
    word ^= flip;
    std::memcpy(to + i, &word, 8);
  }
  for (; i < bytes; ++i) to[i] = from[i] ^ flip;
  set_spare_bits(reinterpret_cast<std::byte*>(to), static_cast<std::ptrdiff_t>(count));
}

void copy_big_endian(const std::uint8_t* from, std::size_t count, std::uint8_t* to) {
  for (std::size_t i = 0; i < count; ++i) {
    std::uint16_t sample;
    std::memcpy(&sample, from + 2 * i, 2);
    sample = sample << 8 | sample >> 8;
    std::memcpy(to + 2 * i, &sample, 2);
  }
}

void make_finite(float* samples, std::size_t count) {
  constexpr float kLargest = std::numeric_limits<float>::max();
  for (std::size_t i = 0; i < count; ++i) {
    samples[i] = std::isnan(samples[i]) ? 0 : std::clamp(samples[i], -kLargest, kLargest);
  }
}

Palette::Palette(std::vector<Colour> colours, int bits, bool keep_rgb)
    : pixels_(std::move(colours)) {
  pixels_.resize(std::size_t{1} << bits, {0, 0, 0, 255});
  bool gray = !keep_rgb;
  bool opaque = true;
  bool extremes = true;
  for (const auto [red, green, blue, alpha] : pixels_) {
    gray = gray && red == green && red == blue;
    opaque = opaque && alpha == 255;
    extremes = extremes && (red == 0 || red == 255);
  }
  channels_ = (gray ? 1 : 3) + (opaque ? 0 : 1);
  if (bits == 1 && channels_ == 1 && extremes && pixels_[0] != pixels_[1]) depth_ = 1;
  if (gray) {
    for (Colour& pixel : pixels_) pixel[1] = pixel[3];
  }
}

void Palette::expand(const std::uint8_t* indices, std::size_t count, std::uint8_t* to) const {
  look_up_colours(channels_, pixels_.data(), indices, count, to);
}

void Palette::expand(const std::uint16_t* indices, std::size_t count, std::uint8_t* to) const {
  look_up_colours(channels_, pixels_.data(), indices, count, to);
}

}  // namespace pixwind::codecs
