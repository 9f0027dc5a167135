#include <algorithm>
#include <map>

#include "backends/reference/jpeg.h"
#include "jpeg/dct.h"

namespace pixwind::reference {
namespace {

using jpeg::kBlockSamples;
using jpeg::kBlockSide;

/// The bytes between two markers, without their stuffing.
using Interval = std::vector<std::uint8_t>;

// Nothing unless the restart markers count from 0 to 7 over and over, and an EOI marker follows.
std::optional<std::vector<Interval>> split_at_markers(const std::vector<std::uint8_t>& scan) {
  constexpr int kRestart = 0xd0;
  constexpr int kEndOfImage = 0xd9;
  std::vector<Interval> intervals(1);
  for (std::size_t at = 0; at + 1 < scan.size();) {
    const std::uint8_t byte = scan[at++];
    if (byte != 0xff || scan[at] == 0) {
      intervals.back().push_back(byte);
      at += byte == 0xff ? 1 : 0;
      continue;
    }
    while (at + 1 < scan.size() && scan[at] == 0xff) ++at;  // fill bytes may precede a marker
    const std::size_t marker = scan[at++];
    if (marker == kEndOfImage) return intervals;
    if (marker != kRestart + (intervals.size() - 1) % 8) break;
    intervals.emplace_back();
  }
  return std::nullopt;
}

/// Takes symbols and values from an interval. After a flaw it gives zeros.
class SymbolReader {
 public:
  using Codes = std::map<std::pair<int, int>, int>;  ///< From length and bits to the symbol.

  static Codes codes_of(const jpeg::HuffmanTable& table) {
    Codes codes;
    table.for_each_code([&](int symbol, jpeg::HuffmanCode code) {
      codes[{code.length, code.bits}] = symbol;
    });
    return codes;
  }

  explicit SymbolReader(const Interval& bytes) : bytes_(bytes) {}

  int symbol(const Codes& codes) {
    int bits = 0;
    for (int length = 1; length <= jpeg::kLongestCodeBits; ++length) {
      bits = 2 * bits + bit();
      if (const auto found = codes.find({length, bits}); found != codes.end()) return found->second;
    }
    is_flawed_ = true;
    return 0;
  }

  /// A negative value is stored as its ones' complement.
  int value(int size) {
    int stored = 0;
    for (int i = 0; i < size; ++i) stored = 2 * stored + bit();
    return 2 * stored >= 1 << size ? stored : stored - (1 << size) + 1;
  }

  /// Whether there was no flaw, and only the padding of the last byte is left.
  bool ended_well() const { return !is_flawed_ && ceil_div(position_, 8) == bytes_.size(); }

 private:
  int bit() {
    is_flawed_ = is_flawed_ || position_ >= 8 * bytes_.size();
    if (is_flawed_) return 0;
    const std::size_t at = position_++;
    return bytes_[at / 8] >> (7 - at % 8) & 1;
  }

  const Interval& bytes_;
  std::size_t position_ = 0;
  bool is_flawed_ = false;
};

// False if a run of zeros leaves the block.
bool read_ac(SymbolReader& reader, const SymbolReader::Codes& codes, jpeg::Block& block) {
  for (int position = 1; position < kBlockSamples; ++position) {
    const int symbol = reader.symbol(codes);
    if (symbol % 16 == 0 && symbol != jpeg::kSixteenZeros) break;
    position += symbol / 16;
    if (position >= kBlockSamples) return false;
    block[position] = static_cast<std::int16_t>(reader.value(symbol % 16));
  }
  return true;
}

/// A component's samples, padded to whole MCUs.
struct DecodedPlane : jpeg::Plane {
  std::size_t stride;
  std::vector<std::uint8_t> samples;

  int at(int x, int y) const {
    return samples[std::clamp(y, 0, height - 1) * stride + std::clamp(x, 0, width - 1)];
  }

  /// The value at a pixel of the picture. The rounding alternates, so that it has no bias.
  int upsampled(int x, int y) const {
    const int column = doubles_across ? x / 2 : x;
    const int row = doubles_down ? y / 2 : y;
    if (!interpolates) return at(column, row);
    const int next_column = column + (x % 2 == 0 ? -1 : 1);
    const int next_row = row + (y % 2 == 0 ? -1 : 1);
    const auto down = [&](int c) { return 3 * at(c, row) + at(c, next_row); };
    if (doubles_across && doubles_down)
      return (3 * down(column) + down(next_column) + 8 - x % 2) / 16;
    if (doubles_across) return (3 * at(column, row) + at(next_column, row) + 1 + x % 2) / 4;
    return doubles_down ? (down(column) + 1 + y % 2) / 4 : at(column, row);
  }
};

std::int64_t rounded_shift(std::int64_t value, int bits) {
  return (value + (1 << (bits - 1))) >> bits;
}

// False if the block is past the bounds of jpeg/dct.h.
bool inverse_dct(const jpeg::Block& block, const jpeg::Quantiser& quantiser,
                 const jpeg::BlockPlace& place, DecodedPlane& plane) {
  std::array<std::int64_t, kBlockSamples> values;
  double energy = 0;
  for (int position = 0; position < kBlockSamples; ++position) {
    const int index = jpeg::kZigzag[position];
    values[index] = std::int64_t{block[position]} * quantiser[index];
    energy += static_cast<double>(values[index] * values[index]);
  }
  if (energy > jpeg::kLargestBlockNorm * jpeg::kLargestBlockNorm) return false;

  const int side = plane.block_side;
  const auto matrix = jpeg::DctMatrix::of_side(side);
  for (int y = 0; y < side; ++y) {
    std::array<std::int64_t, kBlockSide> row{};
    for (int u = 0; u < kBlockSide; ++u) {
      for (int v = 0; v < kBlockSide; ++v)
        row[u] += matrix.weight(y, v) * values[kBlockSide * v + u];
      row[u] = rounded_shift(row[u], 11 + matrix.extra_bits);
    }
    for (int x = 0; x < side; ++x) {
      std::int64_t sample = 0;
      for (int u = 0; u < kBlockSide; ++u) sample += matrix.weight(x, u) * row[u];
      sample = rounded_shift(sample, 18 + matrix.extra_bits);
      if (sample < -jpeg::kIdctRange || sample >= jpeg::kIdctRange) return false;
      plane.samples[(place.row * side + y) * plane.stride + place.column * side + x] =
          std::clamp<std::int64_t>(sample + 128, 0, 255);
    }
  }
  return true;
}

// JFIF's formula, in 16-bit fixed point.
std::array<int, 3> rgb_of(int luma, int blue_difference, int red_difference) {
  const int cb = blue_difference - 128;
  const int cr = red_difference - 128;
  return {luma + ((91881 * cr + 32768) >> 16), luma + ((-22554 * cb - 46802 * cr + 32768) >> 16),
          luma + ((116130 * cb + 32768) >> 16)};
}

}  // namespace

std::optional<std::vector<jpeg::Block>> decode_blocks(const jpeg::Frame& frame) {
  std::vector<std::uint8_t> scan(frame.scan_bytes);
  frame.read_scan(scan.data());
  const std::optional<std::vector<Interval>> intervals = split_at_markers(scan);
  if (!intervals || std::ssize(*intervals) != frame.intervals()) return std::nullopt;

  const jpeg::Geometry& geometry = frame.geometry;
  std::array<SymbolReader::Codes, jpeg::kMostComponents> dc_codes;
  std::array<SymbolReader::Codes, jpeg::kMostComponents> ac_codes;
  for (int c = 0; c < geometry.components; ++c) {
    dc_codes[c] = SymbolReader::codes_of(frame.tables[c].dc);
    ac_codes[c] = SymbolReader::codes_of(frame.tables[c].ac);
  }

  std::vector<jpeg::Block> blocks(geometry.blocks());
  int next = 0;
  for (const Interval& interval : *intervals) {
    SymbolReader reader(interval);
    std::array<std::int16_t, jpeg::kMostComponents> last_dc{};
    const int end =
        std::min(next + frame.interval_mcus() * geometry.mcu_blocks(), geometry.blocks());
    for (; next < end; ++next) {
      const int c = geometry.place_of(next).component;
      last_dc[c] = static_cast<std::int16_t>(last_dc[c] + reader.value(reader.symbol(dc_codes[c])));
      blocks[next][0] = last_dc[c];
      if (!read_ac(reader, ac_codes[c], blocks[next])) return std::nullopt;
    }
    if (!reader.ended_well()) return std::nullopt;
  }
  return blocks;
}

bool decode_jpeg(const jpeg::Frame& frame, const MutableImageView& pixels) {
  const std::optional<std::vector<jpeg::Block>> blocks = decode_blocks(frame);
  if (!blocks) return false;

  const jpeg::Geometry& geometry = frame.geometry;
  std::vector<DecodedPlane> planes;
  for (int c = 0; c < geometry.components; ++c) {
    DecodedPlane& plane = planes.emplace_back(DecodedPlane{frame.plane(c)});
    plane.stride = geometry.mcu_columns() * geometry.factors[c].across * plane.block_side;
    plane.samples.resize(plane.stride * geometry.mcu_rows() * geometry.factors[c].down *
                         plane.block_side);
  }
  for (int i = 0; i < geometry.blocks(); ++i) {
    const jpeg::BlockPlace place = geometry.place_of(i);
    if (!inverse_dct((*blocks)[i], frame.quantisers[place.component], place,
                     planes[place.component])) {
      return false;
    }
  }

  for (int y = 0; y < pixels.layout.height; ++y) {
    std::byte* to = pixels.row(y);
    for (int x = 0; x < pixels.layout.width; ++x) {
      const int luma = planes[0].at(x, y);
      if (geometry.components == 1) {
        *to++ = static_cast<std::byte>(luma);
        continue;
      }
      for (const int level : rgb_of(luma, planes[1].upsampled(x, y), planes[2].upsampled(x, y))) {
        *to++ = static_cast<std::byte>(std::clamp(level, 0, 255));
      }
    }
  }
  return true;
}

}  // namespace pixwind::reference
