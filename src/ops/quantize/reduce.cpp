#include "ops/quantize/reduce.h"

#include <algorithm>
#include <limits>

#include "codecs/animation/writing.h"
#include "codecs/palette/mapping.h"
#include "codecs/palette/quantiser.h"
#include "ops/animation/sequence.h"
#include "ops/files/inputs.h"

namespace pixwind::ops {
namespace {

using codecs::Rgba;

Band colour_bytes(const Picture& picture, bool with_alpha, const Job& job) {
  return host_pixels(picture, with_alpha ? 4 : 3, SampleType::U8, job, "map colours to a palette");
}

void adopt_palette_pixels(Picture& picture, const plan::NodePtr& pixels, bool is_gray) {
  const int channels = (is_gray ? 1 : 3) + (pixels->layout.has_alpha() ? 1 : 0);
  picture.node = plan::levels_as(with_channels(pixels, channels), SampleType::U8);
  picture.depth = 8;
  picture.metadata.palette_class = true;
  picture.metadata.origin.palette.clear();
}

/// The picture in the colours of `palette`, as RGB or RGBA. If they are all opaque, it keeps its
/// alpha.
plan::NodePtr in_colours_of(Picture& picture, std::span<const Rgba> palette,
                            const codecs::MappingOptions& options, const Job& job) {
  const bool maps_alpha =
      std::ranges::any_of(palette, [](Rgba colour) { return colour[3] != 255; });
  const bool keeps_alpha = picture.layout().has_alpha() && !maps_alpha;
  if (keeps_alpha) picture.node = job.evaluator().hold(picture.node);
  const Band pixels = colour_bytes(picture, picture.layout().has_alpha() && maps_alpha, job);
  codecs::recolour(pixels.view, palette, options);
  if (!keeps_alpha) return plan::input(pixels);
  return plan::point({plan::input(pixels), picture.node}, [](std::span<const plan::Pixel> in) {
    return plan::Pixel{in[0][0], in[0][1], in[0][2], in[1].back()};
  });
}

void remap_each(Job& job, std::vector<Rgba> palette, bool fitted) {
  const bool is_gray =
      std::ranges::all_of(palette, [](Rgba c) { return c[0] == c[1] && c[1] == c[2]; });
  job.for_each([=, &job, palette = std::move(palette)](Picture& picture, const Settings& settings) {
    codecs::MappingOptions options = codecs::MappingOptions::of(settings.files);
    options.fitted = fitted;
    const bool stays_gray = is_gray && picture.layout().colour_channels() == 1;
    adopt_palette_pixels(picture, in_colours_of(picture, palette, options, job), stays_gray);
    if (palette.size() <= codecs::kByteIndexColours) picture.metadata.origin.palette = palette;
  });
}

/// Counts the colours of the list's first pictures, up to about `most_pixels`. It holds those.
codecs::Quantiser count_colours(Job& job, std::int64_t most_pixels) {
  codecs::Quantiser quantiser;
  for (int i = 0; i < job.size() && most_pixels > 0; ++i) {
    Picture& picture = job.peek(i);
    const Layout layout = picture.layout();
    const Band pixels = colour_bytes(picture, layout.has_alpha(), job);
    quantiser.add(pixels.view);
    picture.node = with_channels(plan::input(pixels), layout.channels);
    most_pixels -= std::int64_t{layout.width} * layout.height;
  }
  return quantiser;
}

/// Whether a palette has kept a picture's holes, and done its other pixels no more harm than 256
/// colours of its own do to a photograph.
bool looks_alike(const ImageView& before, const ImageView& after) {
  constexpr std::int64_t kMostSquaredError = 3 * 7 * 7;  // the Kodak photographs have 3 to 7 levels
  const int channels = before.layout.channels;
  std::int64_t allowance = 0;
  for (int y = 0; y < before.layout.height; ++y) {
    for (int x = 0; x < before.layout.width; ++x) {
      const Rgba a = codecs::rgba_at(codecs::as_u8(before.row(y)) + x * channels, channels);
      const Rgba b = codecs::rgba_at(codecs::as_u8(after.row(y)) + x * channels, channels);
      if ((a[3] == 0) != (b[3] == 0) && (a[3] == 0 || a[3] >= 128)) return false;
      if (a[3] == 0) continue;
      allowance += kMostSquaredError;
      for (int c = 0; c < 4; ++c) allowance -= (a[c] - b[c]) * (a[c] - b[c]);
    }
  }
  return allowance >= 0;
}

}  // namespace

void reduce_colours(Picture& picture, int most, const Settings& settings, const Job& job) {
  if (picture.layout().type == SampleType::Bit && most > 1) return;
  const Layout layout = picture.layout();
  const Band pixels = colour_bytes(picture, layout.has_alpha(), job);
  if (!codecs::distinct_colours(pixels.view, most)) {
    codecs::Quantiser quantiser;
    quantiser.add(pixels.view);
    codecs::MappingOptions options = codecs::MappingOptions::of(settings.files);
    options.fitted = true;
    codecs::recolour(pixels.view, quantiser.palette(most), options);
  }
  adopt_palette_pixels(picture, plan::input(pixels), layout.colour_channels() == 1);
}

void share_palette(Job& job) {
  remap_each(job,
             count_colours(job, std::numeric_limits<std::int64_t>::max())
                 .palette(codecs::kByteIndexColours),
             true);
}

void offer_shared_palette(Job& job) {
  constexpr std::int64_t kSampledPixels = 2'000'000;
  const codecs::Quantiser sample = count_colours(job, kSampledPixels);
  const bool is_exact = sample.has_at_most(codecs::kByteIndexColours);
  job.for_each([=, &job, palette = sample.palette(codecs::kByteIndexColours)](
                   Picture& picture, const Settings& settings) {
    if (!is_exact) {
      picture.node = job.evaluator().hold(picture.node);
      const Band before = colour_bytes(picture, picture.layout().has_alpha(), job);
      const Band after = codecs::copy_of(before.view);
      codecs::MappingOptions options = codecs::MappingOptions::of(settings.files);
      options.fitted = true;
      codecs::recolour(after.view, palette, options);
      if (!looks_alike(before.view, after.view)) return;
      adopt_palette_pixels(picture, plan::input(after), picture.layout().colour_channels() == 1);
    }
    picture.metadata.origin.palette = palette;
  });
}

void remap_to_colours_of(const std::string& name, Job& job) {
  const int count = job.size();
  const std::string subject = job.subject;
  read_input(name, job);
  job.subject = subject;
  const Picture& model = job.peek(count);
  codecs::Quantiser quantiser;
  quantiser.add(colour_bytes(model, model.layout().has_alpha(), job).view);
  job.list().resize(count);
  remap_each(job, quantiser.palette(codecs::kMostPaletteColours), false);
}

void dither_to_levels(Picture& picture, int levels, const Settings& settings, const Job& job) {
  constexpr int kMostDitheredLevels = 16;  // as in ImageMagick
  if (settings.files.dither == codecs::Dither::None || levels > kMostDitheredLevels) return;
  std::vector<Rgba> palette;
  for (int i = 0; i < levels * levels * levels; ++i) {
    const auto level = [&](int step) {
      return static_cast<std::uint8_t>((510 * (i / step % levels) + levels - 1) /
                                       (2 * (levels - 1)));
    };
    palette.push_back({level(1), level(levels), level(levels * levels), 255});
  }
  if (!picture.selection().all()) picture.node = job.evaluator().hold(picture.node);
  const plan::NodePtr dithered =
      in_colours_of(picture, palette, codecs::MappingOptions::of(settings.files), job);
  picture.node = mix_channels(picture.selection(),
                              with_channels(dithered, picture.layout().channels), picture.node);
}

}  // namespace pixwind::ops
