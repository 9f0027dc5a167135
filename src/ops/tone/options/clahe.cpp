// Zuiderveld's contrast limited adaptive histogram equalization (CLAHE), on the lightness of Lab.

#include <algorithm>
#include <cmath>

#include "core/parallel.h"
#include "ops/distort/sampling.h"
#include "ops/tone/colour_models.h"
#include "ops/tone/histograms.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

using plan::NodePtr;
using plan::Pixel;
using plan::Value;

/// How the tiles cover one axis. They overhang both ends alike.
struct TileAxis {
  TileAxis(int length, int wanted)
      : side(std::max(wanted != 0 ? wanted : length / 8, 2)),
        count(ceil_div(length, side)),
        overhang((count * side - length) / 2) {}

  /// The tiles whose centres lie before and after a position, and how far it is toward the second.
  std::array<Value, 3> around(Value position) const {
    const int first_centre = side / 2 - overhang;
    const Value along = position - first_centre;
    const Value before = floor((along + 0.5) / side);
    return {max(before, 0), min(before + 1, count - 1), fma(before, -side, along) / side};
  }

  int side;
  int count;
  int overhang;
};

// What lies above the limit is shared out among the bins, as ImageMagick does it.
void clip_histogram(std::vector<std::int64_t>& counts, std::int64_t limit) {
  const auto bins = std::ssize(counts);
  std::int64_t excess = 0;
  for (const std::int64_t count : counts) excess += std::max<std::int64_t>(count - limit, 0);
  const std::int64_t share = excess / bins;
  for (std::int64_t& count : counts) {
    if (count <= limit) excess -= count + share > limit ? count + share - limit : share;
    count = std::min(count + share, limit);
  }
  for (std::int64_t before = excess + 1; excess > 0 && excess < before;) {
    before = excess;
    const std::int64_t stride = std::max<std::int64_t>(bins / excess, 1);
    for (std::int64_t bin = 0; bin < bins && excess > 0; bin += stride) {
      if (counts[bin] >= limit) continue;
      ++counts[bin];
      --excess;
    }
  }
}

// For each tile in turn, the new lightness of each bin. `binned` holds the pixels' bins.
std::vector<float> tile_curves(const ImageView& binned, const TileAxis& across,
                               const TileAxis& down, int bins, double clip, int threads) {
  const double area = 1.0 * across.side * down.side;
  const auto limit = static_cast<std::int64_t>(std::max(clip * area / bins, 1.0));
  std::vector<float> curves(static_cast<std::size_t>(across.count) * down.count * bins);
  parallel_for(across.count * down.count, threads, [&](int tile, int) {
    std::vector<std::int64_t> counts(bins);
    for (int y = 0; y < down.side; ++y) {
      const std::byte* row =
          binned.row(tile / across.count * down.side + y) + tile % across.count * across.side;
      for (int x = 0; x < across.side; ++x) ++counts[std::to_integer<int>(row[x])];
    }
    clip_histogram(counts, limit);
    double sum = 0;
    for (int bin = 0; bin < bins; ++bin) {
      sum += static_cast<double>(counts[bin]);
      curves[tile * bins + bin] = static_cast<float>(
          std::min(std::floor(kQuantumRange / area * sum), kQuantumRange) / plan::kU16PerLevel);
    }
  });
  return curves;
}

void apply_clahe(Picture& picture, Size tile, int bins, double clip, const Settings& settings,
                 plan::Evaluator& evaluator) {
  const Layout layout = picture.layout();
  const TileAxis across(layout.width, tile.width);
  const TileAxis down(layout.height, tile.height);
  if (1.0 * across.count * down.count * bins > 0x1p24) {  // an index into their curves is a float
    fail(ErrorCode::Limit, "the tiles have more than 16777216 bins between them; take larger ones");
  }
  settings.limits().check_size(1.0 * across.count * across.side, 1.0 * down.count * down.side,
                               "the tiles");
  const ColourModel* own = picture.space;
  const bool was_linear = picture.linear;
  picture.node = evaluator.hold(picture.node);
  enter_colour_model(picture, colour_model("Lab"));

  const int bin_width = 65535 / bins + 1;
  const auto bin_of = [&](Value lightness) {
    return floor(clamp(Histograms::raw_bin(lightness), 0, 65535) / bin_width);
  };
  const NodePtr binned = plan::levels_as(
      plan::point(picture.node, [&](const Pixel& lab) { return Pixel{bin_of(lab[0])}; }),
      SampleType::U8);
  const Band tiles =
      evaluator.fetch(shifted(binned, -across.overhang, -down.overhang,
                              {across.count * across.side, down.count * down.side}, {}),
                      "counting the tiles' histograms");
  const auto curves = std::make_shared<const std::vector<float>>(
      tile_curves(tiles.view, across, down, bins, clip, settings.files.threads));

  picture.set_computed(map_colours(picture.node, [&](Pixel lab) {
    const plan::Position at = position_of(lab[0]);
    const std::array<Value, 3> columns = across.around(at.x);
    const std::array<Value, 3> rows = down.around(at.y);
    const auto mix = [](Value a, Value b, Value t) { return fma(t, b - a, a); };
    const auto in_row = [&](Value row) {
      const auto in_tile = [&](Value column) {
        return lookup(curves, fma(fma(row, across.count, column), bins, bin_of(lab[0])));
      };
      return mix(in_tile(columns[0]), in_tile(columns[1]), columns[2]);
    };
    lab[0] = mix(in_row(rows[0]), in_row(rows[1]), rows[2]);
    return lab;
  }));
  own != nullptr ? enter_colour_model(picture, *own) : leave_colour_model(picture);
  picture.node = with_channels(picture.node, layout.channels);
  if (was_linear) set_linear(picture, true);
}

Action parse_clahe(Words words) {
  const Numbers n = parse_numbers(words[0], "WxH+BINS+LIMIT, such as 25x25%+128+3", 4);
  const double width = in_range(n.get(0, 0), 0, 1e6, "a tile's width");
  const double height = in_range(n.get(1, width), 0, 1e6, "a tile's height");
  const int given_bins = static_cast<int>(in_range(n.get(2, 0), 0, 1e9, "the number of bins"));
  const double clip = in_range(n.get(3, 0), 0, 1e6, "the limit");
  return each_picture([=](Picture& picture, const Settings& settings, plan::Evaluator& evaluator) {
    const auto side = [&](double given, int length) {
      return static_cast<int>(std::min(std::round(n.has('%') ? given * length / 100 : given), 1e6));
    };
    if (clip == 1) return;
    apply_clahe(picture,
                {side(width, picture.layout().width), side(height, picture.layout().height)},
                given_bins == 0 ? 128 : std::min(given_bins, 256), clip, settings, evaluator);
  });
}

}  // namespace

void declare_clahe(Options& options) {
  options.push_back({
      .name = "-clahe",
      .arguments = "WxH+BINS+LIMIT",
      .summary = "Equalize the lightness in tiles, with a limit on the contrast",
      .details = "WxH is a tile's size, in pixels or in percent. BINS is 128 if 0. LIMIT is how "
                 "many times its\n"
                 "even share a bin may hold; 2 to 4 is usual.",
      .differences =
          "WxH in pixels is the tile's size, where ImageMagick fits the picture's shape into it.",
      .calls =
          [] {
            return Calls{
                {"{width}x{height}+{bins}+{limit}",
                 {integer("width", "Of a tile, in pixels"),
                  integer("height", "Of a tile, in pixels"), integer("bins", "Of a histogram", 128),
                  real("limit", "Of the contrast", 3)}}};
          },
      .parse = parse_clahe,
  });
}

}  // namespace pixwind::ops
