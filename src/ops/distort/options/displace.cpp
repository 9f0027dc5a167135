// The effects that move each pixel by a formula, and interpolate.

#include <cmath>
#include <numbers>

#include "ops/compose/compose.h"
#include "ops/distort/sampling.h"
#include "ops/filter/gaussian.h"
#include "ops/geometry/framing.h"
#include "ops/job/option.h"
#include "ops/tone/tone.h"
#include "plan/functions.h"
#include "plan/random.h"

namespace pixwind::ops {
namespace {

using plan::Pixel;
using plan::Position;
using plan::Value;

void displace(Picture& picture, Size size, const Border& border, const Interpolation* method,
              const std::function<Pixel(const Position&)>& source) {
  picture.set_computed(
      interpolated(picture.node, plan::generate(size.width, size.height, source), border, method));
}

void take_alpha_of(const Colour& colour, Picture& picture) {
  Colour gray = colour;
  gray.red = gray.green = gray.blue;
  picture.node = with_channels(picture.node, channels_for(picture.layout(), gray));
}

// Changes the ellipse that touches the picture's sides. `move` sees it as a circle of radius 1.
void displace_in_ellipse(Picture& picture, const Settings& settings,
                         const std::function<Position(const Position& at, Value radius)>& move) {
  take_alpha_of(settings.background, picture);
  const Size size = size_of(picture);
  const double half_width = size.width / 2.0;
  const double half_height = size.height / 2.0;
  displace(picture, size, settings.border(), settings.interpolation, [&](const Position& at) {
    const Position unit{(at.x - half_width) / half_width, (at.y - half_height) / half_height};
    const Value radius = plan::hypot(unit.x, unit.y);
    const Position moved = move(unit, radius);
    return Pixel{if_less(radius, 1, fma(moved.x, half_width, half_width), at.x),
                 if_less(radius, 1, fma(moved.y, half_height, half_height), at.y)};
  });
}

double only_number(const std::string& word, std::string_view form, double most) {
  return in_range(parse_numbers(word, form, 2).get(0, 0), -most, most, form);
}

Action parse_swirl(Words words) {
  const double turns = only_number(words[0], "an angle in degrees", 1e6) / 360;
  return each_picture([=](Picture& picture, const Settings& settings) {
    displace_in_ellipse(picture, settings, [&](const Position& at, Value radius) {
      const Value angle = (1 - radius) * (1 - radius) * turns;
      const Value sin = sin_turns(angle);
      const Value cos = cos_turns(angle);
      return Position{cos * at.x - sin * at.y, fma(sin, at.x, cos * at.y)};
    });
  });
}

Action parse_implode(Words words) {
  const double amount = only_number(words[0], "an amount such as 0.5", 1e6);
  return each_picture([=](Picture& picture, const Settings& settings) {
    displace_in_ellipse(picture, settings, [&](const Position& at, Value radius) {
      const Value factor = pow(sin_turns(radius * 0.25), -amount);
      return Position{at.x * factor, at.y * factor};
    });
  });
}

Action parse_wave(Words words) {
  const Numbers n = parse_numbers(words[0], "AMPLITUDExLENGTH, such as 10x100", 2);
  const double amplitude = in_range(n.get(0, 0), -1e6, 1e6, "the amplitude");
  const double length = n.get(1, 1);
  return each_picture([=](Picture& picture, const Settings& settings) {
    take_alpha_of(settings.background, picture);
    const Size from = size_of(picture);
    const Size size = checked_size(
        {from.width, static_cast<std::int64_t>(from.height + 2 * std::fabs(amplitude))},
        settings.limits());
    displace(picture, size, {Beyond::Fill, Beyond::Fill, settings.background},
             settings.interpolation, [&](const Position& at) {
               const Value height = length == 0 ? 0 : sin_turns(at.x / length);
               return Pixel{at.x, at.y - fma(height, amplitude, std::fabs(amplitude))};
             });
    picture.page = rescaled_page(picture.page, from, size);
  });
}

Action parse_spread(Words words) {
  const Gaussian reach{Gaussian::from(parse_numbers(words[0], "a radius in pixels", 2)).radius,
                       0.5};
  const double width = 2 * reach.half_width_rounded_up(1) + 1;
  return each_picture([=](Picture& picture, const Settings& settings) {
    const std::uint32_t key = next_noise_layer(picture, settings);
    displace(picture, size_of(picture), settings.border(), settings.interpolation,
             [&](const Position& at) {
               return Pixel{fma(random(plan::scramble(key), at.x) - 0.5, width, at.x),
                            fma(random(plan::scramble(key + 1), at.x) - 0.5, width, at.y)};
             });
  });
}

// As in ImageMagick, the rows slide first and then the columns, each with its own interpolation.
void shear(Picture& picture, double across, double down, const Settings& settings) {
  const Size from = size_of(picture);
  const double width = from.width;
  const double height = from.height;
  const Border border{Beyond::Fill, Beyond::Fill, settings.background};
  const int channels = channels_for(picture.layout(), settings.background);
  if (composes_over(settings)) lay_over(picture, settings.background);
  picture.node = with_channels(picture.node, channels);

  // The box around the slid corners, as offsets from the picture's own corner.
  const double half_width = (width + std::fabs(across) * height) / 2;
  const double half_height =
      std::fabs(down * width / 2) + std::fabs((1 + down * across) * height / 2);
  const double left = std::ceil(width / 2 - half_width - 0.5);
  const double top = std::ceil(height / 2 - half_height - 0.5);
  settings.limits().check_size(2 * half_width, 2 * half_height, "the result");
  const Size size = checked_size({std::llround(2 * half_width), std::llround(2 * half_height)},
                                 settings.limits());

  displace(picture, {size.width, from.height}, border, nullptr, [&](const Position& at) {
    return Pixel{fma(at.y - height / 2, -across, at.x + left), at.y};
  });
  if (down != 0) {
    const double level_column = std::floor((width - size.width) / 2) - left + size.width / 2.0;
    displace(picture, size, border, nullptr, [&](const Position& at) {
      return Pixel{at.x, fma(at.x - level_column, -down, at.y + top)};
    });
  }
  picture.page.width = picture.page.height = 0;
}

Action parse_shear(Words words) {
  const Numbers n = parse_numbers(words[0], "XxY in degrees, such as 20x0", 2);
  const auto slope = [](double degrees) {
    if (degrees != 0 && std::fmod(degrees, 90) == 0)
      fail_usage("an angle may not be a multiple of 90");
    return std::tan(std::fmod(degrees, 360) * std::numbers::pi / 180);
  };
  const double across = -slope(n.get(0, 0));
  const double down = slope(n.get(1, n.get(0, 0)));
  return each_picture([=](Picture& picture, const Settings& settings) {
    if (across != 0 || down != 0) shear(picture, across, down, settings);
  });
}

}  // namespace

void declare_displace(Options& options) {
  options.push_back({
      .name = "-swirl",
      .arguments = "DEGREES",
      .summary = "Twist the picture about its centre",
      .calls =
          [] {
            return Calls{{"{degrees}", {real("degrees", "How far the centre turns")}}};
          },
      .parse = parse_swirl,
  });
  options.push_back({
      .name = "-implode",
      .arguments = "AMOUNT",
      .summary = "Pull the picture toward its centre, or with a negative amount push it out",
      .calls =
          [] {
            return Calls{{"{amount}", {real("amount", "Such as 0.5")}}};
          },
      .parse = parse_implode,
  });
  options.push_back({
      .name = "-wave",
      .arguments = "AMPLITUDExLENGTH",
      .summary = "Slide the columns along a sine wave",
      .details = "The picture grows by twice the amplitude, and -background fills the gaps.",
      .calls =
          [] {
            return Calls{
                {"{amplitude}x{length}",
                 {real("amplitude", "In pixels"), real("length", "Of one wave, in pixels")}}};
          },
      .parse = parse_wave,
  });
  options.push_back({
      .name = "-spread",
      .arguments = "RADIUS",
      .summary = "Take each pixel from a random place nearby",
      .differences = "The places are as random as ImageMagick's, but not the same.",
      .calls =
          [] {
            return Calls{{"{radius}", {real("radius", "In pixels")}}};
          },
      .parse = parse_spread,
  });
  options.push_back({
      .name = "-shear",
      .arguments = "XxY",
      .summary = "Slant the picture by angles in degrees, first across and then down",
      .details = "One angle stands for both. The picture grows, and is laid on -background.",
      .differences =
          "A -background with alpha gives the picture alpha, where ImageMagick drops it.",
      .calls =
          [] {
            return Calls{
                {"{across}x{down}", {real("across", "In degrees"), real("down", "In degrees", 0)}}};
          },
      .parse = parse_shear,
  });
}

}  // namespace pixwind::ops
