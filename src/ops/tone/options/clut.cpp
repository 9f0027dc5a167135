// Colour look-up tables (CLUTs) that are pictures.

#include "ops/distort/sampling.h"
#include "ops/tone/adjustments.h"
#include "ops/tone/histograms.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

using plan::NodePtr;
using plan::Pixel;
using plan::Value;

void require_table(std::span<const Picture> pictures) {
  if (pictures.size() != 2)
    fail_usage("needs a picture and then a table, but the list has {}", pictures.size());
}

// The table is read along its diagonal, so that it may be a row or a column.
Picture apply_clut(const Job& job, std::vector<Picture>& pictures, const Settings& settings) {
  require_table(pictures);
  Picture& picture = pictures[0];
  const NodePtr& table = pictures[1].node;
  if (table->layout.channels >= 3) make_colour(picture);
  const Layout layout = picture.layout();

  const bool by_level = plan::has_whole_levels(layout.type);
  const int entries = by_level ? 256 : 65536;
  const bool is_stepped =
      settings.interpolation != nullptr && settings.interpolation->name == "Integer";
  const NodePtr places = plan::generate(entries, 1, [&](const plan::Position& at) {
    const auto along = [&](int side) {
      return at.x * (is_stepped ? side : side - 1) / (entries - 1);
    };
    return Pixel{along(table->layout.width), along(table->layout.height)};
  });
  const NodePtr colours = with_channels(
      interpolated(table, places, settings.border(), settings.interpolation), layout.channels);
  const Band band =
      job.evaluator().fetch(plan::levels_as(colours, SampleType::F32), "reading the table");

  picture.set_computed(map_selected(picture, [&](Value level, int c) {
    auto lut = std::make_shared<std::vector<float>>(entries);
    for (int i = 0; i < entries; ++i) {
      (*lut)[i] = plan::load_sample(band.view.row(0), SampleType::F32, i * layout.channels + c);
    }
    return lookup(lut, by_level ? level : Histograms::raw_bin(level));
  }));
  return std::move(picture);
}

// A Hald picture of level L is a cube with L² colours a side, in L³ rows of L³ pixels. Red runs
// along the rows, so a Gather interpolates it, and four Gathers give the corners in green and blue.
Picture apply_hald_clut(const Job& /*job*/, std::vector<Picture>& pictures,
                        const Settings& settings) {
  require_table(pictures);
  Picture& picture = pictures[0];
  const Size size = size_of(pictures[1]);
  int level = 2;
  while (level < 16 && level * level * level < size.width) ++level;
  if (size.width != level * level * level || size.height != size.width) {
    fail_usage("a Hald table is a square of 8, 27, 64 or up to 4096 pixels a side, not {}x{}",
               size.width, size.height);
  }
  make_colour(picture);
  const int side = level * level;
  const auto in_cube = [&](Value sample) {
    const Value place = clamp(sample * ((side - 1) / double{plan::kWhite}), 0, side - 1);
    return settings.interpolation != nullptr && settings.interpolation->snap != nullptr
               ? min(settings.interpolation->snap(place), side - 1)
               : place;
  };
  const auto cell_of = [&](Value sample) { return min(floor(in_cube(sample)), side - 2); };

  const NodePtr table = with_channels(pictures[1].node, 3);
  std::vector inputs{picture.node};
  for (const int blue : {0, 1}) {
    for (const int green : {0, 1}) {
      inputs.push_back(
          plan::gather(table, {}, plan::point(picture.node, [&](const Pixel& p) {
                         const Value line = fma(cell_of(p[2]) + blue, side, cell_of(p[1]) + green);
                         const Value row = floor((line + 0.5) / level);
                         return Pixel{fma(fma(row, -level, line), side, in_cube(p[0])), row};
                       })));
    }
  }
  const Selection selection = picture.selection();
  picture.set_computed(plan::point(inputs, [&](std::span<const Pixel> in) {
    const auto mix = [&](Value a, Value b, Value sample) {
      return fma(in_cube(sample) - cell_of(sample), b - a, a);
    };
    Pixel out = in[0];
    for (int c = 0; c < 3; ++c) {
      if (selection[c])
        out[c] =
            mix(mix(in[1][c], in[2][c], in[0][1]), mix(in[3][c], in[4][c], in[0][1]), in[0][2]);
    }
    return out;
  }));
  return std::move(picture);
}

}  // namespace

void declare_clut(Options& options) {
  options.push_back({
      .name = "-clut",
      .summary = "Map each channel of the first picture through the second, a row or a column",
      .details = "-interpolate says how the table is read. Alpha is mapped too, unless -channel "
                 "RGB is set.",
      .differences = "A list of more than two pictures is refused.",
      .parse = [](Words) { return merge_all(apply_clut); },
  });
  options.push_back({
      .name = "-hald-clut",
      .summary = "Map the colours of the first picture through the second, a Hald colour cube",
      .differences =
          "The picture keeps its own alpha, or none, where ImageMagick gives it the table's.",
      .parse = [](Words) { return merge_all(apply_hald_clut); },
  });
}

}  // namespace pixwind::ops
