#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

#include "backends/reference/jpeg.h"
#include "jpeg/dct.h"

namespace pixwind::reference {
namespace {

using jpeg::kBlockSamples;
using jpeg::kBlockSide;
using Line = std::array<int, kBlockSide>;

// JFIF's formula, in 16-bit fixed point. Pixels beyond the picture repeat its edge.
int component_at(const ImageView& pixels, int component, int x, int y) {
  const Layout& layout = pixels.layout;
  const auto* pixel =
      reinterpret_cast<const std::uint8_t*>(pixels.row(std::min(y, layout.height - 1))) +
      std::min(x, layout.width - 1) * layout.channels;
  if (layout.channels == 1) return *pixel;
  constexpr int kCentre = (128 << 16) + 32767;
  const int red = pixel[0];
  const int green = pixel[1];
  const int blue = pixel[2];
  if (component == 0) return (19595 * red + 38470 * green + 7471 * blue + 32768) >> 16;
  if (component == 1) return (-11059 * red - 21709 * green + 32768 * blue + kCentre) >> 16;
  return (32768 * red - 27439 * green - 5329 * blue + kCentre) >> 16;
}

// A chroma sample is the mean of its pixels. Where they lie side by side, the rounding alternates
// from column to column. Below the picture, the last row of such means is repeated.
int sample_at(const jpeg::Geometry& geometry, const ImageView& pixels, int component, int x,
              int y) {
  if (component == 0) return component_at(pixels, 0, x, y);
  const jpeg::Factors& luma = geometry.factors[0];
  y = std::min(y, (geometry.height - 1) / luma.down);
  int sum = luma.across == 2 ? luma.down - 1 + x % 2 : luma.down - 1;
  for (int i = 0; i < luma.blocks(); ++i) {
    sum += component_at(pixels, component, x * luma.across + i % luma.across,
                        y * luma.down + i / luma.across);
  }
  return sum / luma.blocks();
}

Line accurate_dct(const Line& in, int shift) {
  const auto matrix = jpeg::DctMatrix::of_side(kBlockSide);
  Line out;
  for (int u = 0; u < kBlockSide; ++u) {
    std::int64_t sum = 1 << (shift - 1);
    for (int x = 0; x < kBlockSide; ++x) sum += std::int64_t{matrix.weight(x, u)} * in[x];
    out[u] = static_cast<int>(sum >> shift);
  }
  return out;
}

// The flow graph of Arai, Agui and Nakajima, with its five factors in 8-bit fixed point and each
// product rounded down.
Line fast_dct(const Line& in, bool& overflows) {
  const auto times = [&](int value, int factor) {
    overflows = overflows || value < -jpeg::kFastDctRange || value >= jpeg::kFastDctRange;
    return value * factor >> 8;
  };
  std::array<int, 4> sum;
  std::array<int, 4> difference;
  for (int i = 0; i < 4; ++i) {
    sum[i] = in[i] + in[7 - i];
    difference[i] = in[i] - in[7 - i];
  }
  const int outer = sum[0] - sum[3];
  const int even = times(outer + sum[1] - sum[2], 181);

  const int low = difference[3] + difference[2];
  const int high = difference[1] + difference[0];
  const int shared = times(low - high, 98);
  const int low_turned = times(low, 139) + shared;
  const int high_turned = times(high, 334) + shared;
  const int middle = times(difference[2] + difference[1], 181);
  return {sum[0] + sum[3] + sum[1] + sum[2],
          difference[0] + middle + high_turned,
          outer + even,
          difference[0] - middle - low_turned,
          sum[0] + sum[3] - sum[1] - sum[2],
          difference[0] - middle + low_turned,
          outer - even,
          difference[0] + middle - high_turned};
}

jpeg::Block transform_block(const jpeg::Encoding& encoding, const ImageView& pixels,
                            const jpeg::BlockPlace& place, bool& overflows) {
  const auto transform = [&](const Line& line, int shift) {
    return encoding.is_fast_dct ? fast_dct(line, overflows) : accurate_dct(line, shift);
  };
  std::array<Line, kBlockSide> columns;  // of the transformed rows
  for (int y = 0; y < kBlockSide; ++y) {
    Line row;
    for (int x = 0; x < kBlockSide; ++x) {
      row[x] = sample_at(encoding.geometry, pixels, place.component, kBlockSide * place.column + x,
                         kBlockSide * place.row + y) -
               128;
    }
    row = transform(row, 11);
    for (int u = 0; u < kBlockSide; ++u) columns[u][y] = row[u];
  }
  for (Line& column : columns) column = transform(column, 15);

  const auto divisors =
      jpeg::divisors_of(encoding.quantisers[place.component > 0 ? 1 : 0], encoding.is_fast_dct);
  jpeg::Block block;
  for (int position = 0; position < kBlockSamples; ++position) {
    const int index = jpeg::kZigzag[position];
    const int value = columns[index % kBlockSide][index / kBlockSide];
    const int magnitude = (std::abs(value) + divisors[index] / 2) / divisors[index];
    block[position] = static_cast<std::int16_t>(value < 0 ? -magnitude : magnitude);
  }
  return block;
}

/// One symbol of a scan, with the value that follows its code.
struct Token {
  int pair;  ///< Of tables: 0 for luma, and 1 for chroma.
  bool is_dc;
  int symbol;
  int value;
};

std::vector<Token> tokens_of(const jpeg::Geometry& geometry,
                             const std::vector<jpeg::Block>& blocks) {
  const auto size_of = [](int value) {
    return static_cast<int>(std::bit_width<unsigned>(std::abs(value)));
  };
  std::vector<Token> tokens;
  std::array<int, jpeg::kMostComponents> last_dc{};
  for (int i = 0; i < geometry.blocks(); ++i) {
    const int component = geometry.place_of(i).component;
    const int pair = std::min(component, 1);
    const int step = blocks[i][0] - std::exchange(last_dc[component], blocks[i][0]);
    tokens.push_back({pair, true, size_of(step), step});
    int zeros = 0;
    for (const int value : std::span(blocks[i]).subspan(1)) {
      if (value == 0) {
        ++zeros;
        continue;
      }
      for (; zeros >= 16; zeros -= 16) tokens.push_back({pair, false, jpeg::kSixteenZeros, 0});
      tokens.push_back({pair, false, 16 * std::exchange(zeros, 0) + size_of(value), value});
    }
    if (zeros > 0) tokens.push_back({pair, false, jpeg::kEndOfBlock, 0});
  }
  return tokens;
}

std::vector<std::uint8_t> bytes_of(const std::vector<Token>& tokens,
                                   const jpeg::EncodingTables& tables) {
  std::vector<std::uint8_t> bytes;
  unsigned pending = 1;  // the bits after its highest 1
  const auto put = [&](int bits, int length) {
    while (length-- > 0) {
      pending = 2 * pending + (bits >> length & 1);
      if (pending < 0x100) continue;
      bytes.push_back(std::exchange(pending, 1) & 0xff);
      if (bytes.back() == 0xff) bytes.push_back(0);
    }
  };
  const std::array dc{tables[0].dc.codes(), tables[1].dc.codes()};
  const std::array ac{tables[0].ac.codes(), tables[1].ac.codes()};
  for (const Token& token : tokens) {
    const jpeg::HuffmanCode code = (token.is_dc ? dc : ac)[token.pair][token.symbol];
    put(code.bits, code.length);
    put(token.value < 0 ? token.value - 1 : token.value, token.symbol % 16);
  }
  while (pending != 1) put(1, 1);
  return bytes;
}

}  // namespace

std::optional<std::vector<jpeg::Block>> transform_blocks(const jpeg::Encoding& encoding,
                                                         const ImageView& pixels) {
  const jpeg::Geometry& geometry = encoding.geometry;
  std::vector<jpeg::Block> blocks(geometry.blocks());
  bool overflows = false;
  for (int i = 0; i < geometry.blocks(); ++i) {
    const jpeg::BlockPlace place = geometry.place_of(i);
    // A luma block wholly outside the picture only fills its MCU, and repeats the DC before it.
    if (place.component == 0 && (kBlockSide * place.column >= geometry.width ||
                                 kBlockSide * place.row >= geometry.height)) {
      blocks[i][0] = blocks[i - 1][0];
    } else {
      blocks[i] = transform_block(encoding, pixels, place, overflows);
    }
  }
  if (overflows) return std::nullopt;
  return blocks;
}

std::optional<jpeg::CodedScan> encode_jpeg(const jpeg::Encoding& encoding,
                                           const ImageView& pixels) {
  const std::optional<std::vector<jpeg::Block>> blocks = transform_blocks(encoding, pixels);
  if (!blocks) return std::nullopt;
  const std::vector<Token> tokens = tokens_of(encoding.geometry, *blocks);
  jpeg::SymbolCounts counts;
  for (const Token& token : tokens) {
    jpeg::SymbolCounts::Pair& pair = counts.pairs[token.pair];
    ++(token.is_dc ? pair.dc : pair.ac)[token.symbol];
  }
  jpeg::CodedScan scan{encoding.tables_for(counts)};
  scan.copy_from(bytes_of(tokens, scan.tables));
  return scan;
}

}  // namespace pixwind::reference
