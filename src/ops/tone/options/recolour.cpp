// The operators that change colours toward others.

#include <algorithm>

#include "ops/filter/kernel.h"
#include "ops/geometry/framing.h"
#include "ops/tone/adjustments.h"
#include "ops/tone/stretch.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

using plan::Pixel;
using plan::Value;

// `like` where a pixel is within the fuzz of the colour, and `unlike` elsewhere.
Value if_like(const Pixel& pixel, const Colour& colour, double fuzz, Value like, Value unlike) {
  Pixel own = pixel.size() < 3 ? Pixel(3, pixel[0]) : Pixel(pixel.begin(), pixel.begin() + 3);
  own.push_back(pixel.size() % 2 == 0 ? pixel.back() : plan::kWhite);
  const Value distance =
      squared_distance(own, {colour.red, colour.green, colour.blue, colour.alpha});
  return if_less(squared_fuzz(fuzz), distance, unlike, like);
}

void widen_for(const Colour& colour, Picture& picture) {
  if (!colour.is_gray()) make_colour(picture);
  picture.node = with_channels(picture.node, channels_for(picture.layout(), colour));
}

Action parse_transparent(bool inverse, Words words) {
  return each_picture([=, colour = parse_colour(words[0])](Picture& picture,
                                                           const Settings& settings) {
    const plan::NodePtr in = with_channels(picture.node, picture.layout().colour_channels() + 1);
    picture.set_computed(plan::point(in, [&](Pixel pixel) {
      const Value alpha = pixel.back();
      pixel.back() =
          if_like(pixel, colour, settings.fuzz, inverse ? alpha : 0, inverse ? 0 : alpha);
      return pixel;
    }));
  });
}

Action parse_opaque(bool inverse, Words words) {
  return each_picture(
      [=, colour = parse_colour(words[0])](Picture& picture, const Settings& settings) {
        widen_for(settings.fill, picture);
        widen_for(colour, picture);
        const auto fill = settings.fill.samples(picture.layout());
        const Selection selection = picture.selection();
        picture.set_computed(plan::point(picture.node, [&](const Pixel& in) {
          Pixel out = in;
          for (int c = 0; c < selection.count; ++c) {
            if (!selection[c]) continue;
            out[c] = if_like(in, colour, settings.fuzz, inverse ? in[c] : fill[c],
                             inverse ? fill[c] : in[c]);
          }
          return out;
        }));
      });
}

// As shares of 1, in the places of a colour's channels. Green and blue are red's if left out.
Colour parse_percentages(const std::string& text) {
  const Numbers n = parse_numbers(text, "a percentage, or RED,GREEN,BLUE", 4);
  const auto share = [&](int place, double fallback) {
    return in_range(n.get(place, fallback), -1e6, 1e6, "a percentage") / 100;
  };
  return {share(0, 0), share(1, n.get(0, 0)), share(2, n.get(0, 0)), share(3, 0)};
}

Action parse_colorize(Words words) {
  return each_picture(
      [shares = parse_percentages(words[0])](Picture& picture, const Settings& settings) {
        if (!shares.is_gray() || picture.mask.is_explicit) make_colour(picture);
        widen_for(settings.fill, picture);
        const auto share = shares.samples(picture.layout());
        const auto fill = settings.fill.samples(picture.layout());
        picture.set_computed(map_selected(picture, [&](Value level, int c) {
          return fma(level, 1.0 - share[c], 1.0 * fill[c] * share[c]);
        }));
      });
}

// The midtones move most, and black and white not at all.
Action parse_tint(Words words) {
  return each_picture(
      [shares = parse_percentages(words[0])](Picture& picture, const Settings& settings) {
        const Colour& fill = settings.fill;
        if (!fill.is_gray()) make_colour(picture);
        const Value gray = luma({fill.red, fill.green, fill.blue});
        const Pixel pull{shares.red * fill.red - gray, shares.green * fill.green - gray,
                         shares.blue * fill.blue - gray};
        picture.set_computed(map_colours(picture.node, [&](Pixel colours) {
          for (std::size_t c = 0; c < colours.size(); ++c) {
            const Value x = to_unit(colours[c]);
            colours[c] = fma(x * (1 - x), pull[c] * 4, colours[c]);
          }
          return colours;
        }));
      });
}

double parse_threshold_level(const std::string& text) {
  const Numbers n = parse_numbers(text, "a threshold such as 80%", 1);
  return n.as_quantum(in_range(n.get(0, 0), -1e9, 1e9, "the threshold")) / plan::kU16PerLevel;
}

Action parse_sepia_tone(Words words) {
  return each_picture(
      [level = parse_threshold_level(words[0])](Picture& picture, plan::Evaluator& evaluator) {
        make_colour(picture);
        picture.set_computed(map_colours(picture.node, [&](const Pixel& colours) {
          const Value gray = luma(colours);
          return Pixel{min(gray + (plan::kWhite - level), plan::kWhite),
                       max(min(gray + (plan::kWhite - level * 7 / 6), plan::kWhite), level / 7),
                       max(gray - level / 6, level / 7)};
        }));
        stretch_contrast(picture, evaluator, {});
        step_contrast(picture, 1);
      });
}

Action parse_solarize(Words words) {
  return each_picture(
      [threshold = parse_threshold_level(words[0])](Picture& picture, const Settings&) {
        if (picture.mask.is_explicit) make_colour(picture);
        picture.set_recoloured(map_selected(picture, [&](Value level, int) {
          return if_less(threshold, level, plan::kWhite - level, level);
        }));
      });
}

Action parse_blue_shift(Words words) {
  return each_picture(
      [factor = parse_number(words[0], -1e6, 1e6)](Picture& picture, const Settings&) {
        picture.set_computed(map_colours(picture.node, [&](Pixel p) {
          const Value least = min(min(p[0], p[p.size() / 2]), p.back());
          const Value most = max(max(p[0], p[p.size() / 2]), p.back());
          for (Value& level : p) level = fma(level, 0.25, fma(least, 0.25, most * 0.5) * factor);
          return p;
        }));
      });
}

// Rows and columns are red, green, blue, black, alpha and an offset.
void apply_colour_matrix(const Kernel& given, Picture& picture) {
  constexpr int kAlpha = 4;
  constexpr int kOffset = 5;
  const auto element = [&](int row, int column) {
    if (row >= given.height || column >= given.width) return row == column ? 1.0 : 0.0;
    return std::isnan(given.at(column, row)) ? 0 : given.at(column, row);
  };
  make_colour(picture);
  picture.set_computed(plan::point(picture.node, [&](const Pixel& in) {
    const auto place = [](std::size_t channel) {
      return channel == 3 ? kAlpha : static_cast<int>(channel);
    };
    Pixel out;
    for (std::size_t row = 0; row < in.size(); ++row) {
      Value sum = element(place(row), kOffset) * plan::kWhite;
      for (std::size_t c = 0; c < in.size(); ++c) {
        const double factor = element(place(row), place(c));
        if (factor != 0) sum = fma(factor, in[c], sum);
      }
      out.push_back(sum);
    }
    return out;
  }));
}

Action parse_colour_matrix(Words words) {
  return each_picture([matrix = parse_kernels(words[0], {})[0]](Picture& picture, const Settings&) {
    apply_colour_matrix(matrix, picture);
  });
}

}  // namespace

void declare_recolour(Options& options) {
  options.push_back({
      .name = "-transparent",
      .arguments = "COLOUR",
      .summary = "Make the pixels of a colour transparent",
      .details = "-fuzz says how far a pixel may be from it.",
      .parse = std::bind_front(parse_transparent, false),
  });
  options.push_back({
      .name = "+transparent",
      .arguments = "COLOUR",
      .summary = "Make the pixels of all other colours transparent",
      .call_name = "transparent_except",
      .parse = std::bind_front(parse_transparent, true),
  });
  options.push_back({
      .name = "-opaque",
      .arguments = "COLOUR",
      .summary = "Paint the pixels of a colour with -fill",
      .details = "-fuzz says how far a pixel may be from it.",
      .differences = "A gray picture takes the colour of -fill.",
      .parse = std::bind_front(parse_opaque, false),
  });
  options.push_back({
      .name = "+opaque",
      .arguments = "COLOUR",
      .summary = "Paint the pixels of all other colours with -fill",
      .call_name = "opaque_except",
      .parse = std::bind_front(parse_opaque, true),
  });
  options.push_back({
      .name = "-colorize",
      .arguments = "PERCENT",
      .summary = "Blend toward the -fill colour",
      .details = "RED,GREEN,BLUE,ALPHA gives each channel its own percentage.",
      .differences = "ImageMagick ignores the percentage for alpha.\n"
                     "A gray picture stays one where the result is gray.",
      .calls =
          [] {
            return Calls{{"{percent}", {real("percent", "How much of the fill colour to take")}}};
          },
      .parse = parse_colorize,
  });
  options.push_back({
      .name = "-tint",
      .arguments = "PERCENT",
      .summary = "Shift the midtones toward the -fill colour",
      .details = "Black and white stay. RED,GREEN,BLUE gives each channel its own percentage.",
      .calls =
          [] {
            return Calls{{"{percent}", {real("percent", "How much of the fill colour to take")}}};
          },
      .parse = parse_tint,
  });
  options.push_back({
      .name = "-sepia-tone",
      .arguments = "THRESHOLD",
      .summary = "Tone the picture like an old photograph",
      .details = "THRESHOLD is out of 65535, or a percentage; 80% is usual.",
      .differences = "A gray picture is toned too.",
      .calls =
          [] {
            return Calls{{"{percent}%", {real("percent", "80 is usual", 80)}}};
          },
      .parse = parse_sepia_tone,
  });
  options.push_back({
      .name = "-solarize",
      .arguments = "THRESHOLD",
      .summary = "Negate the samples above a threshold",
      .details = "THRESHOLD is out of 65535, or a percentage.",
      .differences = "A gray picture stays one where the result is gray.",
      .calls =
          [] {
            return Calls{{"{percent}%", {real("percent", "The level, as a share of white")}}};
          },
      .parse = parse_solarize,
  });
  options.push_back({
      .name = "-blue-shift",
      .arguments = "FACTOR",
      .summary = "Mute the colours, as moonlight does",
      .calls =
          [] {
            return Calls{{"{factor}", {real("factor", "Of the brightness", 1.5)}}};
          },
      .parse = parse_blue_shift,
  });
  options.push_back({
      .name = "-color-matrix",
      .arguments = "MATRIX",
      .summary = "Mix the channels by a matrix",
      .details = "MATRIX is written as a kernel of -convolve, such as \"3x3: 0 0 1 0 1 0 1 0 0\". "
                 "Its rows and\n"
                 "columns are red, green, blue, black, alpha, and an offset from 0 to 1.",
      .differences = "A gray picture becomes a colour one first.",
      .parse = parse_colour_matrix,
  });
  options.push_back({
      .name = "-recolor",
      .arguments = "MATRIX",
      .summary = "The same as -color-matrix",
      .parse = parse_colour_matrix,
  });
}

}  // namespace pixwind::ops
