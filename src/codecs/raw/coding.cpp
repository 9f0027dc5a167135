#include <algorithm>
#include <bit>
#include <cmath>

#include <limits>

#include <utility>

#include "base/fail.h"
#include "base/text.h"
#include "codecs/common/packing.h"
#include "codecs/raw/format.h"

namespace pixwind::codecs {
namespace {

constexpr double kLargestWord = 4294967295.0;

void exchange_red_and_blue(std::uint8_t* row, const Layout& layout) {
  const int bytes = sample_bytes(layout.type);
  for (int x = 0; x < layout.width; ++x, row += layout.pixel_bytes())
    std::swap_ranges(row, row + bytes, row + 2 * bytes);
}

void reverse_bits_of_bytes(Bytes& bytes) {
  for (std::uint8_t& byte : bytes) {
    byte = byte >> 4 | byte << 4;
    byte = (byte & 0xcc) >> 2 | (byte & 0x33) << 2;
    byte = (byte & 0xaa) >> 1 | (byte & 0x55) << 1;
  }
}

template <class Sample>
void unpack_integers(const RawCoding& coding, const Bytes& stored, std::size_t count, Sample* to) {
  if (coding.bits == 16) {
    for (std::size_t i = 0; i < count; ++i) to[i] = load_integer(&stored[2 * i], 2, coding.endian);
    return;
  }
  unpack_samples(stored.data(), coding.bits, count, to);
  if (coding.bits != 8)
    rescale_samples(to, count, (1U << coding.bits) - 1, std::numeric_limits<Sample>::max());
}

/// Appends them from the high bit of each byte on, if they are not whole bytes.
template <class Sample>
void pack_integers(const RawCoding& coding, std::span<const Sample> samples, Bytes& stored) {
  constexpr std::uint32_t kTop = std::numeric_limits<Sample>::max();
  std::uint32_t waiting = 0;
  int waiting_bits = 0;
  std::uint8_t* to = stored.data();
  for (const std::uint32_t sample : samples) {
    if (coding.bits == 16) {
      store_integer(std::exchange(to, to + 2), 2, coding.endian, sample);
      continue;
    }
    waiting = waiting << coding.bits | (sample * ((1U << coding.bits) - 1) + kTop / 2) / kTop;
    for (waiting_bits += coding.bits; waiting_bits >= 8; waiting_bits -= 8)
      *to++ = waiting >> (waiting_bits - 8);
  }
  if (waiting_bits > 0) *to = waiting << (8 - waiting_bits);
}

}  // namespace

RawCoding::RawCoding(FileFormat format, int depth, const FileSettings& settings)
    : channels(format == FileFormat::Rgb || format == FileFormat::Bgr     ? 3
               : format == FileFormat::Rgba || format == FileFormat::Bgra ? 4
                                                                          : 1),
      bits(format == FileFormat::Mono ? 1 : depth),
      blue_first(format == FileFormat::Bgr || format == FileFormat::Bgra),
      low_bit_first(format == FileFormat::Mono),
      endian(settings.big_endian.value_or(false) ? Endian::Big : Endian::Little) {
  const std::string kind = to_lower(settings.defines.text("quantum:format").value_or("unsigned"));
  floats = kind == "floating-point" && bits == 32;
  if (kind != "unsigned" && !floats) {
    fail_usage(
        "-define quantum:format: raw samples are unsigned, or floating-point with -depth 32");
  }
  if (settings.interlace && channels > 1)
    fail_usage("-interlace: raw samples are only taken pixel by pixel");
}

Layout RawCoding::layout(int width, int height) const {
  return {width, height, channels,
          bits == 1 && channels == 1 ? SampleType::Bit
          : bits <= 8                ? SampleType::U8
          : bits <= 16               ? SampleType::U16
                                     : SampleType::F32};
}

void RawCoding::unpack(Bytes& stored, int width, std::byte* to) const {
  const Layout row = layout(width, 1);
  const std::size_t count = std::size_t{1} * width * channels;
  if (low_bit_first) reverse_bits_of_bytes(stored);
  if (row.type == SampleType::Bit) {
    copy_bits(stored.data(), !low_bit_first || endian == Endian::Big, count, as_u8(to));
  } else if (row.type == SampleType::U8) {
    unpack_integers(*this, stored, count, as_u8(to));
  } else if (row.type == SampleType::U16) {
    unpack_integers(*this, stored, count, reinterpret_cast<std::uint16_t*>(to));
  } else {
    auto* const values = reinterpret_cast<float*>(to);
    for (std::size_t i = 0; i < count; ++i) {
      const auto word = static_cast<std::uint32_t>(load_integer(&stored[4 * i], 4, endian));
      values[i] = floats ? std::bit_cast<float>(word) : static_cast<float>(word / kLargestWord);
    }
    make_finite(values, count);
  }
  if (blue_first) exchange_red_and_blue(as_u8(to), row);
}

void RawCoding::pack(const std::byte* from, int width, Bytes& stored) const {
  const Layout row = layout(width, 1);
  const std::size_t count = std::size_t{1} * width * channels;
  Bytes samples(as_u8(from), as_u8(from) + row.row_bytes());
  if (blue_first) exchange_red_and_blue(samples.data(), row);
  stored.resize(row_bytes(width));
  if (row.type == SampleType::Bit) {
    copy_bits(samples.data(), !low_bit_first || endian == Endian::Big, count, stored.data());
  } else if (bits == 8) {
    stored.swap(samples);
  } else if (row.type == SampleType::U8) {
    pack_integers<std::uint8_t>(*this, samples, stored);
  } else if (row.type == SampleType::U16) {
    pack_integers<std::uint16_t>(
        *this, {reinterpret_cast<const std::uint16_t*>(samples.data()), count}, stored);
  } else {
    for (std::size_t i = 0; i < count; ++i) {
      const float value = reinterpret_cast<const float*>(samples.data())[i];
      store_integer(&stored[4 * i], 4, endian,
                    floats ? std::bit_cast<std::uint32_t>(value)
                           : std::llround(std::clamp<double>(value, 0, 1) * kLargestWord));
    }
  }
  if (low_bit_first) reverse_bits_of_bytes(stored);
}

}  // namespace pixwind::codecs
