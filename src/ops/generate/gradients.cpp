// Pictures that pass from one colour to another: gradient:, radial-gradient: and plasma:.

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/text.h"
#include "core/watch.h"
#include "ops/draw/path.h"
#include "ops/generate/generators.h"
#include "ops/geometry/framing.h"
#include "ops/job/seeds.h"
#include "ops/tone/tone.h"
#include "plan/random.h"

namespace pixwind::ops {
namespace {

using draw::Position;

/// How far a pixel lies on the way from one colour to the other, from 0 to 1.
using Ramp = std::function<plan::Value(const plan::Position&)>;

// "red-blue". A hyphen inside parentheses is a sign.
std::pair<Colour, Colour> parse_ends(std::string_view text) {
  std::size_t hyphen = 0;
  for (int depth = 0; hyphen < text.size() && (text[hyphen] != '-' || depth > 0); ++hyphen) {
    depth += text[hyphen] == '(' ? 1 : text[hyphen] == ')' ? -1 : 0;
  }
  const Colour start = hyphen == 0 ? kWhiteColour : parse_colour(text.substr(0, hyphen));
  return {start, hyphen + 1 < text.size() ? parse_colour(text.substr(hyphen + 1))
                                          : Colour{.channels = start.channels < 3 ? 1 : 3}};
}

// Each colour counts by its alpha.
Picture blend_along(Size size, const Ramp& ramp, std::string_view colours) {
  const std::pair<Colour, Colour> ends = parse_ends(colours);
  const Colour& start = ends.first;
  const Colour& stop = ends.second;
  const int channels = channels_for({1, 1, channels_for({1, 1, start.channels}, start)}, stop);
  const plan::NodePtr blended =
      plan::generate(size.width, size.height, [&](const plan::Position& at) {
        const plan::Value t = clamp(ramp(at), 0, 1);
        const plan::Value alpha = fma(t, stop.alpha - start.alpha, start.alpha);
        const plan::Value share =
            start.alpha == stop.alpha ? t : if_less(0, alpha, t * stop.alpha / alpha, t);
        plan::Pixel pixel{fma(share, stop.red - start.red, start.red),
                          fma(share, stop.green - start.green, start.green),
                          fma(share, stop.blue - start.blue, start.blue)};
        pixel.resize(channels < 3 ? 1 : 3);
        if (channels % 2 == 0) pixel.push_back(alpha);
        return pixel;
      });
  return picture_of(blended, 16);
}

std::optional<std::vector<double>> defined_numbers(const Defines& defines, std::string_view key,
                                                   std::size_t count) {
  const std::optional<std::string_view> text = defines.text(key);
  if (!text) return std::nullopt;
  std::vector<double> numbers = parse_list(*text);
  if (numbers.size() != count) fail_usage("{} takes {} numbers", key, count);
  return numbers;
}

// Where a linear gradient starts and stops. `last` is the pixel at the bottom right.
std::pair<Position, Position> gradient_vector(const Defines& defines, Position last) {
  if (const auto angle = defines.number("gradient:angle", -1e6, 1e6)) {
    const Position way{std::sin(draw::radians(*angle)), -std::cos(draw::radians(*angle))};
    const Position span = way * (std::abs(last.x * way.x) + std::abs(last.y * way.y));
    return {(last - span) * 0.5, (last + span) * 0.5};
  }
  if (const auto direction = defines.text("gradient:direction")) {
    const Gravity gravity = parse_gravity(*direction);
    const Position stop{last.x * static_cast<int>(gravity.across) / 2,
                        last.y * static_cast<int>(gravity.down) / 2};
    return {last - stop, stop};
  }
  if (const auto n = defined_numbers(defines, "gradient:vector", 4)) {
    return {{(*n)[0], (*n)[1]}, {(*n)[2], (*n)[3]}};
  }
  return {{}, last.y > 0 ? Position{0, last.y} : last};
}

Position gradient_radii(const Defines& defines, Position last) {
  if (const auto n = defined_numbers(defines, "gradient:radii", 2)) return {(*n)[0], (*n)[1]};
  constexpr std::array<std::string_view, 5> kExtents{"Circle", "Maximum", "Minimum", "Diagonal",
                                                     "Ellipse"};
  const double longer = std::max(last.x, last.y);
  const double shorter = std::min(last.x, last.y);
  const double diagonal = std::hypot(last.x, last.y);
  const std::array<Position, 5> diameters{
      {{longer, longer}, {longer, longer}, {shorter, shorter}, {diagonal, diagonal}, last}};
  return diameters[parse_keyword(defines.text("gradient:extent").value_or("Circle"), kExtents,
                                 "gradient:extent")] *
         0.5;
}

// Midpoint displacement: each pixel is the mean of the corners of the square or the side that it
// halves, plus noise that shrinks with that square. `grid` has the sides 2ⁿ + 1, or less where it
// is cut off, and then the corners beyond it are left out.
void displace_midpoints(const MutableImageView& grid, std::uint32_t seed, double corner_noise) {
  const int width = grid.layout.width;
  const int height = grid.layout.height;
  const auto sample = [&](int x, int y, int c) -> float& {
    return reinterpret_cast<float*>(grid.row(y))[std::ptrdiff_t{3} * x + c];
  };
  const auto noise = [&](int x, int y, int c) {
    return plan::random_unit({seed, static_cast<std::uint32_t>(y)}, 3 * x + c) - 0.5;
  };
  for (int c = 0; c < 3; ++c) sample(0, 0, c) = static_cast<float>(corner_noise * noise(0, 0, c));
  int depth = 1;
  for (int step = static_cast<int>(std::bit_ceil<unsigned>(std::max(width, height))) / 2; step > 0;
       step /= 2, ++depth) {
    const double amplitude = depth <= 2 ? corner_noise : 1.0 / depth;
    for (int y = 0; y < height; y += step) {
      check_cancelled();
      for (int x = 0; x < width; x += step) {
        const int dx = x & step;
        const int dy = y & step;
        const int right = x + dx < width ? x + dx : x - dx;
        const int below = y + dy < height ? y + dy : y - dy;
        for (int c = 0; c < 3 && dx + dy > 0; ++c) {
          const float sum = sample(x - dx, y - dy, c) + sample(right, y - dy, c) +
                            sample(x - dx, below, c) + sample(right, below, c);
          sample(x, y, c) = static_cast<float>(sum / 4 + amplitude * noise(x, y, c));
        }
      }
    }
  }
}

}  // namespace

Picture make_linear_gradient(const std::string& colours, Job& job) {
  const Size size = canvas_size(job.settings);
  const auto [start, stop] =
      gradient_vector(job.settings.defines(), {size.width - 1.0, size.height - 1.0});
  const Position way = stop - start;
  const Position slope = way * (1 / std::max(way.x * way.x + way.y * way.y, 1e-12));
  const auto ramp = [slope, from = start](const plan::Position& p) {
    return (p.x - from.x) * slope.x + (p.y - from.y) * slope.y;
  };
  return blend_along(size, ramp, colours);
}

Picture make_radial_gradient(const std::string& colours, Job& job) {
  const Defines& defines = job.settings.defines();
  const Size size = canvas_size(job.settings);
  const Position last{size.width - 1.0, size.height - 1.0};
  const auto given = defined_numbers(defines, "gradient:center", 2);
  const Position centre = given ? Position{(*given)[0], (*given)[1]} : last * 0.5;
  const Position radii = gradient_radii(defines, last);
  const double angle = defines.number("gradient:angle", -1e6, 1e6).value_or(0);
  const draw::Transform to_circle =
      draw::Transform{safe_inverse(radii.x), 0, 0, safe_inverse(radii.y)} *
      draw::Transform::turn(-angle, -angle) * draw::Transform::shift(centre * -1);
  const auto ramp = [&t = to_circle](const plan::Position& p) {
    const plan::Value x = p.x * t.sx + p.y * t.ry + t.tx;
    const plan::Value y = p.x * t.rx + p.y * t.sy + t.ty;
    return sqrt(x * x + y * y);
  };
  return blend_along(size, ramp, colours);
}

Picture make_plasma(const std::string& colours, Job& job) {
  const bool is_fractal = equal_ignoring_case(colours, "fractal");
  const Picture base = make_linear_gradient(is_fractal ? "gray50-gray50" : colours, job);
  const Layout layout{base.layout().width, base.layout().height, 3, SampleType::F32};
  job.settings.limits().check_memory(layout.row_bytes() * layout.height, "the plasma");
  const Band offsets = Band::allocate(layout, {0, layout.height});
  displace_midpoints(offsets.view,
                     plan::scramble(job.settings.seed ? *job.settings.seed : fresh_seed()),
                     is_fractal ? 0.7 : 0.3);
  const plan::NodePtr coloured =
      with_channels(base.node, common_channels(base.layout().channels, 3));
  const auto add = [](std::span<const plan::Pixel> in) {
    plan::Pixel pixel = in[0];
    for (int c = 0; c < 3; ++c) pixel[c] = clamp(in[0][c] + in[1][c], 0, plan::kWhite);
    return pixel;
  };
  return picture_of(plan::point({coloured, plan::input(offsets)}, add), 16);
}

}  // namespace pixwind::ops
