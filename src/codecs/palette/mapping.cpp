#include <utility>

#include <bit>

#include "codecs/palette/mapping.h"

#include <cstring>

#include "base/fail.h"
#include "base/integers.h"
#include "base/text.h"
#include "codecs/palette/quantiser.h"
#include "codecs/palette/search.h"
#include "core/parallel.h"
#include "core/rect.h"
#include "core/watch.h"

namespace pixwind::codecs {
namespace {

// The share of the error that the light dither passes on, and how much worse than the nearest
// colour a neighbour's may be, as a ratio of squared distances. bench/palettes.py chose them: they
// keep both the error and the size of a GIF below ImageMagick's.
constexpr float kLightDiffusion = 0.4F;
constexpr float kRepeatRatio = 2.5F;

// Rows are dithered in bands of about this many pixels, each on a thread. The bands do not depend
// on the number of threads, and the light dither leaves no seam that shows.
constexpr int kDitherBandPixels = 1 << 20;

using PaletteIndex = std::uint16_t;

Int4 premultiplied_at(const ImageView& picture, int x, int y) {
  const int channels = picture.layout.channels;
  return lanes_of(premultiplied(rgba_at(as_u8(picture.row(y)) + x * channels, channels)));
}

/// A colour with an error added, rounded. Its alpha, and a transparent colour, stay as they are.
Int4 with_error(Int4 colour, Float4 error) {
  if (colour[3] == 0) return colour;
  const Float4 sum = __builtin_convertvector(colour, Float4) + error * Float4{1, 1, 1, 0} + 0.5F;
  return clamped_to_bytes(__builtin_convertvector(sum, Int4));
}

/// Floyd and Steinberg's diffusion, with every other row from right to left.
void diffuse_by_rows(const ImageView& picture, PaletteSearch& search, float diffusion,
                     float repeat_ratio, PaletteIndex* indices) {
  const int width = picture.layout.width;
  std::vector<Float4> errors(width + 2);  // for the row below, with a spare one at each end
  for (int y = 0; y < picture.layout.height; ++y, indices += width) {
    check_cancelled();
    const int step = y % 2 == 0 ? 1 : -1;
    Float4 ahead{};
    Float4 below{};
    Float4 below_behind{};
    int index = -1;
    int x = step > 0 ? 0 : width - 1;
    for (int left = width; left > 0; --left, x += step) {
      const Int4 wanted = with_error(premultiplied_at(picture, x, y), errors[x + 1] + ahead);
      const int nearest = search.nearest(wanted);
      const auto distance = [&](int to) {
        return static_cast<float>(squared_length(wanted - search.entry(to)));
      };
      const bool repeats = index >= 0 && search.entry(index)[3] == search.entry(nearest)[3] &&
                           distance(index) < repeat_ratio * distance(nearest);
      index = repeats ? index : nearest;
      indices[x] = index;
      const Float4 error =
          __builtin_convertvector(wanted - search.entry(index), Float4) * (diffusion / 16);
      ahead = 7 * error;
      errors[x + 1 - step] = below_behind + 3 * error;
      below_behind = below + 5 * error;
      below = error;
    }
    errors[x + 1 - step] = below_behind;
  }
}

/// Riemersma's dither: each pixel on a Hilbert curve takes in the errors of the 16 before it.
class HilbertDither {
 public:
  HilbertDither(const ImageView& picture, PaletteSearch& search, float diffusion,
                PaletteIndex* indices)
      : picture_(picture), search_(search), indices_(indices) {
    constexpr float kStep = 0.8312379F;  // the 15th root of 1/16
    float weight = diffusion / kMemory;
    for (float& each : weights_) each = std::exchange(weight, weight * kStep);
    const int longer = std::max(picture.layout.width, picture.layout.height);
    const int side = static_cast<int>(std::bit_ceil(static_cast<unsigned>(longer)));
    walk(0, 0, side, {1, 0}, {0, 1});
  }

 private:
  static constexpr int kMemory = 16;

  struct Direction {
    int x;
    int y;
  };

  /// Walks the square that starts at (x, y), ends `side` - 1 steps `along` and reaches out
  /// `across`.
  void walk(int x, int y, int side, Direction along, Direction across) {
    const int far_x = x + (side - 1) * (along.x + across.x);
    const int far_y = y + (side - 1) * (along.y + across.y);
    if (std::min(x, far_x) >= picture_.layout.width ||
        std::min(y, far_y) >= picture_.layout.height) {
      return;
    }
    if (side == 1) return visit(x, y);
    if (side == 256) check_cancelled();
    const int half = side / 2;
    const auto quarter = [&](int forward, int out, Direction next_along, Direction next_across) {
      walk(x + forward * along.x + out * across.x, y + forward * along.y + out * across.y, half,
           next_along, next_across);
    };
    quarter(0, 0, across, along);
    quarter(0, half, along, across);
    quarter(half, half, along, across);
    quarter(side - 1, half - 1, {-across.x, -across.y}, {-along.x, -along.y});
  }

  void visit(int x, int y) {
    Float4 error{};
    for (int i = 0; i < kMemory; ++i) error += weights_[i] * errors_[(oldest_ + i) % kMemory];
    const Int4 wanted = with_error(premultiplied_at(picture_, x, y), error);
    const int index = search_.nearest(wanted);
    indices_[std::size_t{1} * y * picture_.layout.width + x] = index;
    errors_[oldest_++ % kMemory] = __builtin_convertvector(wanted - search_.entry(index), Float4);
  }

  const ImageView picture_;
  PaletteSearch& search_;
  PaletteIndex* const indices_;
  std::array<float, kMemory> weights_{};  // from the oldest error to the newest
  std::array<Float4, kMemory> errors_{};
  unsigned oldest_ = 0;
};

/// Calls `take(rows, indices)` for each band of rows, on several threads.
void map_bands(const ImageView& picture, std::span<const Rgba> palette,
               const MappingOptions& options,
               const std::function<void(Span, std::span<const PaletteIndex>)>& take) {
  const bool is_light = options.fitted && options.dither == Dither::Default;
  const bool by_rows = is_light || options.dither == Dither::None;
  const int height = picture.layout.height;
  const int band_rows = by_rows ? ceil_div(kDitherBandPixels, picture.layout.width) : height;
  const float diffusion = options.dither == Dither::None ? 0
                                                         : static_cast<float>(options.diffusion) *
                                                               (is_light ? kLightDiffusion : 1);
  parallel_for(ceil_div(height, band_rows), options.threads, [&](int band, int /*slot*/) {
    const Span rows{band * band_rows, std::min((band + 1) * band_rows, height)};
    const ImageView part = picture.rows(rows.begin, rows.size());
    PaletteSearch search(palette);
    std::vector<PaletteIndex> indices(std::size_t{1} * picture.layout.width * rows.size());
    if (by_rows || options.dither == Dither::FloydSteinberg) {
      diffuse_by_rows(part, search, diffusion, options.fitted && by_rows ? kRepeatRatio : 0,
                      indices.data());
    } else {
      HilbertDither(part, search, diffusion, indices.data());
    }
    take(rows, indices);
  });
}

}  // namespace

MappingOptions MappingOptions::of(const FileSettings& settings) {
  std::string_view text = settings.defines.text("dither:diffusion-amount").value_or("1");
  const std::optional<double> number = take_number(text);
  const double amount = number.value_or(-1) / (text == "%" ? 100 : 1);
  if (amount < 0 || amount > 1 || !(text.empty() || text == "%")) {
    fail_usage("-define dither:diffusion-amount: expected 0% to 100%");
  }
  return {.dither = settings.dither, .diffusion = amount, .threads = settings.threads};
}

void recolour(const MutableImageView& picture, std::span<const Rgba> palette,
              const MappingOptions& options) {
  const int channels = picture.layout.channels;
  map_bands(picture, palette, options, [&](Span rows, std::span<const PaletteIndex> indices) {
    const PaletteIndex* index = indices.data();
    for (int y = rows.begin; y < rows.end; ++y) {
      std::uint8_t* pixel = as_u8(picture.row(y));
      for (int x = 0; x < picture.layout.width; ++x, pixel += channels) {
        const Rgba& colour = palette[*index++];
        std::memcpy(pixel, colour.data(), 3);
        if (channels == 4) pixel[3] = colour[3];
      }
    }
  });
}

IndexedPicture index_roughly(const MutableImageView& picture, MappingOptions options) {
  const std::size_t width = picture.layout.width;
  for (int y = 0; y < picture.layout.height && picture.layout.has_alpha(); ++y) {
    for (Rgba& pixel : std::span(reinterpret_cast<Rgba*>(picture.row(y)), width)) {
      pixel = pixel[3] < 128 ? Rgba{} : Rgba{pixel[0], pixel[1], pixel[2], 255};
    }
  }
  if (std::optional<IndexedPicture> exact = index_exactly(picture)) return std::move(*exact);

  Quantiser quantiser;
  quantiser.add(picture);
  IndexedPicture result{quantiser.palette(kByteIndexColours), Bytes(width * picture.layout.height)};
  options.fitted = true;
  map_bands(picture, result.colours, options,
            [&](Span rows, std::span<const PaletteIndex> indices) {
              std::ranges::copy(indices, &result.indices[rows.begin * width]);
            });
  return result;
}

}  // namespace pixwind::codecs
