#include "base/text.h"
#include "ops/arguments/arguments.h"
#include "ops/files/picture_type.h"
#include "ops/job/option.h"
#include "ops/quantize/reduce.h"

namespace pixwind::ops {
namespace {

constexpr std::array<std::string_view, 4> kDitherNames{"Undefined", "None", "Riemersma",
                                                       "FloydSteinberg"};

// Where -quantize keeps its argument.
constexpr std::string_view kQuantizeSpaceKey = "quantize:colorspace";

Action choose_dither(codecs::Dither dither) {
  return set([dither](Settings& settings) { settings.files.dither = dither; });
}

Action parse_colours(Words words) {
  return [most = parse_integer(words[0], 1, 65536)](Job& job) {
    job.for_each([most, &job](Picture& picture, const Settings& settings) {
      if (settings.defines().text(kQuantizeSpaceKey) == "Gray") {
        picture.set_computed(with_channels(picture.node, picture.layout().has_alpha() ? 2 : 1));
        picture.in_stored_space = false;
      }
      reduce_colours(picture, most, settings, job);
    });
  };
}

Action parse_quantize_space(Words words) {
  constexpr std::array<std::string_view, 9> kSpaces{"Gray",  "sRGB", "RGB", "Transparent", "Lab",
                                                    "Oklab", "YUV",  "YIQ", "YCbCr"};
  return set([space = kSpaces[parse_keyword(words[0], kSpaces, "colour space")]](
                 Settings& settings) { settings.files.defines.set(kQuantizeSpaceKey, space); });
}

}  // namespace

void declare_palettes(Options& options) {
  options.push_back({
      .name = "-colors",
      .arguments = "COUNT",
      .summary = "Reduce each picture to at most this many colours",
      .details =
          "-dither says how the error is spread. A PNG of up to 256 colours then gets a palette.",
      .differences =
          "The colours are pixwind's own choice, of 8 bits a channel, and never more than 4096.",
      .calls =
          [] {
            return Calls{{"{count}", {integer("count", "The most colours")}}};
          },
      .parse = parse_colours,
  });
  options.push_back({
      .name = "-quantize",
      .arguments = "SPACE",
      .kind = Kind::Setting,
      .summary = "With Gray, make -colors choose grays",
      .differences = "With any other space, colours are compared as they are stored.",
      .parse = parse_quantize_space,
  });
  options.push_back({
      .name = "-remap",
      .arguments = "FILE",
      .summary = "Give each pixel the nearest colour of another picture",
      .details = "-dither says how the error is spread. Alpha is kept, unless FILE has some.",
      .differences =
          "The colour is the nearest one, where ImageMagick searches only a part of the palette.",
      .parse = [](Words words) { return std::bind_front(remap_to_colours_of, words[0]); },
  });
  options.push_back({
      .name = "+remap",
      .summary = "Give all pictures one palette of at most 256 colours",
      .details = "It holds the pictures in memory.",
      .call_name = "share_palette",
      .parse = [](Words) { return share_palette; },
  });
  options.push_back({
      .name = "-monochrome",
      .summary = "Make the picture black and white",
      .details =
          "It normalises the gray and thresholds it at half, as ImageMagick 7 does. For a dither,\n"
          "use -colorspace Gray -posterize 2, or -ordered-dither.",
      .parse = [](Words) { return [](Job& job) {
                             convert_to_type({"Bilevel", 1, true}, job);
                           }; },
  });
  options.push_back({
      .name = "-dither",
      .arguments = "METHOD",
      .kind = Kind::Setting,
      .summary = "Choose how -colors, -remap, -posterize, GIF and PNG8 spread their error",
      .details =
          fmt::format("METHOD is one of {}.\n-define dither:diffusion-amount=50% weakens it.",
                      join(kDitherNames, ", ")),
      .differences =
          "Where pixwind chooses the colours, the default is a light Floyd-Steinberg, which makes "
          "smaller files; elsewhere it is Riemersma.\n"
          "The dots of a dither do not fall exactly where ImageMagick's do, and alpha is not "
          "dithered.",
      .choices = {kDitherNames.begin(), kDitherNames.end()},
      .parse =
          [](Words words) {
            return choose_dither(
                static_cast<codecs::Dither>(parse_keyword(words[0], kDitherNames, "method")));
          },
  });
  options.push_back({
      .name = "+dither",
      .kind = Kind::Setting,
      .summary = "The same as -dither None",
      .parse = [](Words) { return choose_dither(codecs::Dither::None); },
  });
}

}  // namespace pixwind::ops
