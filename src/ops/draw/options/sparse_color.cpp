// -sparse-color fills a picture from a few coloured points.

#include <array>
#include <cctype>

#include "base/text.h"
#include "ops/distort/least_squares.h"
#include "ops/tone/adjustments.h"
#include "ops/tone/tone.h"
#include "plan/functions.h"

namespace pixwind::ops {
namespace {

using plan::Pixel;
using plan::Position;
using plan::Value;

constexpr std::size_t kMostSpots = 1000;

struct Spot {
  double x = 0;
  double y = 0;
  Colour colour;
};

enum class Spreading { Barycentric, Bilinear, Shepards, Inverse, Voronoi, Manhattan };

constexpr std::array<std::string_view, 6> kSpreadingNames{"Barycentric", "Bilinear", "Shepards",
                                                          "Inverse",     "Voronoi",  "Manhattan"};

// Commas and blanks part the words, except inside the parentheses of a colour.
std::vector<std::string> words_of_spots(std::string_view text) {
  std::vector<std::string> words(1);
  int depth = 0;
  for (const char c : text) {
    depth += c == '(' ? 1 : c == ')' ? -1 : 0;
    if (depth > 0 || (c != ',' && std::isspace(static_cast<unsigned char>(c)) == 0)) {
      words.back() += c;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

std::vector<Spot> parse_spots(std::string_view text) {
  const std::vector<std::string> words = words_of_spots(text);
  if (words.empty() || words.size() % 3 != 0)
    fail_usage("expected X,Y and a colour for each point, such as '0,0 red 99,0 blue'");
  if (words.size() > 3 * kMostSpots)
    fail(ErrorCode::Limit, "it takes at most {} points", kMostSpots);
  std::vector<Spot> spots;
  for (std::size_t i = 0; i < words.size(); i += 3) {
    spots.push_back({parse_number(words[i], -1e7, 1e7), parse_number(words[i + 1], -1e7, 1e7),
                     parse_colour(words[i + 2])});
  }
  return spots;
}

// The plane that fits the points best, or with `twists` the surface that has a term in x · y too.
Pixel fitted_colours(std::vector<Spot> spots, bool twists, const Layout& layout,
                     const Position& at) {
  if (spots.size() == 1) spots.push_back({spots[0].x + 1, spots[0].y, spots[0].colour});
  if (spots.size() == 2) {  // the colours then change only along the line between them
    spots.push_back({spots[0].x - (spots[1].y - spots[0].y), spots[0].y + (spots[1].x - spots[0].x),
                     spots[0].colour});
  }
  twists = twists && spots.size() > 3;
  Pixel result;
  for (int c = 0; c < layout.channels; ++c) {
    LeastSquares fit;
    for (const Spot& spot : spots) {
      std::vector terms{1.0, spot.x, spot.y};
      if (twists) terms.push_back(spot.x * spot.y);
      fit.add(std::move(terms), spot.colour.samples(layout)[c]);
    }
    const std::vector<double> k = fit.solve();
    result.push_back(fma(fma(at.y, twists ? k[3] : 0, k[1]), at.x, fma(at.y, k[2], k[0])));
  }
  return result;
}

Value squared_distance(const Spot& spot, const Position& at) {
  return fma(at.x - spot.x, at.x - spot.x, (at.y - spot.y) * (at.y - spot.y));
}

Pixel weighed_colours(const std::vector<Spot>& spots, double power, const Layout& layout,
                      const Position& at) {
  Pixel sums(layout.channels);
  Value total;
  for (const Spot& spot : spots) {
    const Value square = squared_distance(spot, at);
    const Value weight = 1 / max(power == 2 ? square : pow(max(square, 1), power / 2), 1);
    for (int c = 0; c < layout.channels; ++c)
      sums[c] = fma(weight, spot.colour.samples(layout)[c], sums[c]);
    total = total + weight;
  }
  for (Value& sum : sums) sum = sum / total;
  return sums;
}

// Of points that are equally near, the first counts.
Pixel nearest_colour(const std::vector<Spot>& spots, bool by_blocks, const Layout& layout,
                     const Position& at) {
  Pixel result(layout.channels);
  Value least = 1e30;
  for (const Spot& spot : spots) {
    const Value distance =
        by_blocks ? abs(at.x - spot.x) + abs(at.y - spot.y) : squared_distance(spot, at);
    for (int c = 0; c < layout.channels; ++c)
      result[c] = if_less(distance, least, spot.colour.samples(layout)[c], result[c]);
    least = min(distance, least);
  }
  return result;
}

Action parse_sparse_color(Words words) {
  const auto how = static_cast<Spreading>(parse_keyword(words[0], kSpreadingNames, "method"));
  return each_picture(
      [how, spots = parse_spots(words[1])](Picture& picture, const Settings& settings) {
        const double power = how == Spreading::Shepards
                                 ? settings.defines().number("shepards:power", 1e-6, 8).value_or(2)
                                 : 1;
        make_colour(picture);
        const Layout layout = picture.layout();
        const Selection selection = picture.selection();
        picture.set_computed(plan::point(picture.node, [&](Pixel pixel) {
          const Position at = position_of(pixel[0]);
          const Pixel made = how <= Spreading::Bilinear
                                 ? fitted_colours(spots, how == Spreading::Bilinear, layout, at)
                             : how <= Spreading::Inverse
                                 ? weighed_colours(spots, power, layout, at)
                                 : nearest_colour(spots, how == Spreading::Manhattan, layout, at);
          for (int c = 0; c < layout.channels; ++c) {
            if (selection[c]) pixel[c] = clamp(made[c], 0, plan::kWhite);
          }
          return pixel;
        }));
      });
}

}  // namespace

void declare_sparse_color(Options& options) {
  options.push_back({
      .name = "-sparse-color",
      .arguments = "METHOD POINTS",
      .summary = "Fill the picture with the colours between some points",
      .details =
          fmt::format("METHOD is one of {}.\nPOINTS has X,Y and a colour for each of at most {}, "
                      "such as '0,0 red 99,0 blue'.",
                      join(kSpreadingNames, ", "), kMostSpots),
      .differences = "A colour cannot be given as bare numbers, and three or more points on one "
                     "line are refused where a plane is fitted.\nA CMYK picture gets the colours "
                     "that are named, where ImageMagick takes them for inks.",
      .choices = {kSpreadingNames.begin(), kSpreadingNames.end()},
      .parse = parse_sparse_color,
  });
}

}  // namespace pixwind::ops
